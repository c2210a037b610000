// A main with no device code of its own.
#include <cstdio>
#include <exception>

extern "C" int stored();

int main() try {
  std::printf("stored %d\n", stored());
} catch (const std::exception &Error) {
  std::printf("error: %s\n", Error.what());
}
