// The path of an image that was loaded from memory never leads to a later file
// of the program's, which a symbolizer would read or wait on.
//
// RUN: %cxx %s -o %t && env SYCL_CACHE_PERSISTENT=0 %t
#include <sycl/sycl.hpp>

#include "check.h"

#include <link.h>
#include <string_view>
#include <unistd.h>

int main() {
  sycl::queue Queue;
  Queue.single_task([] {}).wait();
  for (int Count = 0; Count != 16; ++Count) {
    int Pipe[2];
    EXPECT(pipe(Pipe) == 0);
  }
  int Images = 0;
  dl_iterate_phdr(
      [](dl_phdr_info *Library, size_t, void *Count) {
        if (std::string_view(Library->dlpi_name).rfind("/proc/", 0) == 0) {
          ++*static_cast<int *>(Count);
          EXPECT(access(Library->dlpi_name, F_OK) != 0);
        }
        return 0;
      },
      &Images);
  EXPECT(Images == 1);
}
