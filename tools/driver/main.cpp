#include "tools/driver/Driver.h"

#include "llvm/Support/InitLLVM.h"

int main(int Count, const char **Words) {
  llvm::InitLLVM Process(Count, Words);
  llvm::SmallVector<const char *> Arguments(Words, Words + Count);
  return lanewise::runDriver(Arguments);
}
