// The driver does what clang++ does, and its programs run as they are.
//
// RUN: rm -rf %t && mkdir -p "%t/it's a, földer" && cd "%t/it's a, földer"
// RUN: cp %s "a b.cpp" && echo 'int unused() { return 0; }' > second.cpp
// RUN: lanewise++ "a b.cpp" second.cpp && env -u LD_LIBRARY_PATH ./a.out
// RUN: lanewise++ -c "a b.cpp" second.cpp
// RUN: lanewise++ "a b.o" second.o -o objects && ./objects
// RUN: lanewise++ -S "a b.cpp" -o out.s && lanewise++ out.s && ./a.out
// RUN: lanewise++ -x c++ - < %s && ./a.out
// RUN: lanewise++ -fsyntax-only "a b.cpp"
// RUN: lanewise++ -std=c++20 -O3 -g "a b.cpp" && ./a.out
//
// RUN: lanewise++ -E "a b.cpp" -o out.ii && lanewise++ -E "a b.cpp" | diff - out.ii
// RUN: lanewise++ out.ii && ./a.out
//
// RUN: echo '"a b.cpp" -fsycl-default-sub-group-size 4 -o answered' > arguments
// RUN: lanewise++ @arguments && lanewise inspect answered | grep 'sub_group_size: 4'
//
// A value is not a flag, whatever it looks like.
// RUN: lanewise++ "a b.o" -o -fsycl-link && ./-fsycl-link
//
// Nothing that the cache holds is a dependency.
// RUN: lanewise++ -c "a b.cpp" -MD -MF out.d
// RUN: FileCheck %s --check-prefix=DEPENDS --implicit-check-not=cache/ --implicit-check-not=lanewise-pch < out.d
// DEPENDS: a\ b.o:
// DEPENDS-DAG: a\ b.cpp
// DEPENDS-DAG: sycl/queue.hpp
//
// Without the driver, the first line of -### does the same.
// RUN: lanewise++ -### "a b.cpp" -o stock 2>&1 | grep -e -fplugin= > command
// RUN: not test -e stock && bash command && ./stock
//
// As with icpx, code is optimised unless -g is given.
// RUN: lanewise++ -dM -E second.cpp | FileCheck %s --check-prefix=MACROS --implicit-check-not=__SYCL_DEVICE_ONLY__
// RUN: lanewise++ -g -dM -E second.cpp | not grep __OPTIMIZE__
// MACROS-DAG: #define SYCL_LANGUAGE_VERSION 202012L
// MACROS-DAG: #define __SYCL_SINGLE_SOURCE__ 1
// MACROS-DAG: #define __OPTIMIZE__ 1
#include <sycl/sycl.hpp>

int main() {
  sycl::queue Queue;
  int *Out = sycl::malloc_shared<int>(1, Queue);
  Queue.single_task([=]() [[sycl::device_has()]] { *Out = 42; }).wait();
  return *Out != 42;
}
