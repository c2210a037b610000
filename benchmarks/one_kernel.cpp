// The smallest useful program, for timing a build and a start.
#include <sycl/sycl.hpp>

int main() {
  constexpr int Count = 1024;
  sycl::queue Queue;
  int *Squares = sycl::malloc_shared<int>(Count, Queue);
  Queue.parallel_for(Count, [=](sycl::id<1> I) { Squares[I] = I * I; }).wait();
  int Wrong = 0;
  for (int I = 0; I < Count; ++I)
    Wrong += Squares[I] != I * I;
  sycl::free(Squares, Queue);
  return Wrong != 0;
}
