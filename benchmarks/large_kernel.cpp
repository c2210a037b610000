// One kernel of STEPS different steps, each with a branch, at size 64.
#include <sycl/sycl.hpp>

#include <utility>

#ifndef STEPS
#define STEPS 200
#endif

template <unsigned Step> unsigned mix(unsigned X, const unsigned *Table) {
  if (X & 1U << Step % 32)
    X += Table[Step] * X >> 7;
  return (X ^ X >> 13) * (2 * Step + 3);
}

template <unsigned... Steps>
unsigned mixAll(unsigned X, const unsigned *Table,
                std::integer_sequence<unsigned, Steps...>) {
  [[maybe_unused]] const unsigned InOrder[] = {X = mix<Steps>(X, Table)...};
  return X;
}

int main() {
  constexpr auto Steps = std::make_integer_sequence<unsigned, STEPS>();
  sycl::queue Queue;
  auto *Table = sycl::malloc_shared<unsigned>(STEPS, Queue);
  auto *Out = sycl::malloc_shared<unsigned>(256, Queue);
  for (unsigned I = 0; I < STEPS; ++I)
    Table[I] = I * I;
  Queue
      .parallel_for(sycl::nd_range<1>(256, 64),
                    [=](sycl::nd_item<1> It) [[sycl::reqd_sub_group_size(64)]] {
                      const unsigned I = It.get_global_id(0);
                      Out[I] = mixAll(I, Table, Steps);
                    })
      .wait();
  return Out[255] != mixAll(255, Table, Steps);
}
