// The library holds those of OpenCL C's built-in functions that read well as
// C++. builtins/Library.h says how a call finds its function here.
#pragma once

#include <stdint.h>

namespace opencl {

using half = _Float16;
using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned int;
using ulong = unsigned long;

template <typename T, int Width>
using Vector = T __attribute__((ext_vector_type(Width)));

} // namespace opencl

#define EACH_FLOAT(X) X(half) X(float) X(double)
#define EACH_SIGNED(X) X(char) X(short) X(int) X(long)
#define EACH_INTEGER(X) EACH_SIGNED(X) X(uchar) X(ushort) X(uint) X(ulong)
