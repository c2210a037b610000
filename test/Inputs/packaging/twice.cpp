#include <sycl/sycl.hpp>

#ifndef FACTOR
#define FACTOR 2
#endif

SYCL_EXTERNAL int twice(int Value) { return FACTOR * Value; }
