// Under fast math, pow takes a short cut that a base of any sign must survive.
// RUN: %cxx -ffast-math %s -o %t && %t
#include <sycl/sycl.hpp>

#include "check.h"

#include <cmath>

int main() {
  constexpr int Count = 512;
  sycl::queue Queue;
  float *Out = sycl::malloc_shared<float>(Count, Queue);
  auto Base = [](int I) { return (I - 100) * 0.25F; };
  auto Exponent = [](int I) { return I < 100 ? I % 5 : I % 7 * 0.6F; };
  Queue
      .parallel_for(
          Count,
          [=](sycl::id<1> I) { Out[I] = sycl::pow(Base(I), Exponent(I)); })
      .wait();
  for (int I = 0; I != Count; ++I) {
    double Expected = std::pow(double(Base(I)), double(Exponent(I)));
    EXPECT(std::fabs(Out[I] - Expected) <= 1e-5 * std::fabs(Expected));
  }
  sycl::free(Out, Queue);
}
