// The attributes work wherever SYCL writes them, with dependent arguments.
//
// RUN: %cxx -Wextra -pedantic -std=c++17 %s -o %t && %t
// RUN: %cxx -Wextra -pedantic -std=c++23 -O0 %s -o %t && %t
#include <sycl/sycl.hpp>

#include "check.h"

#define SIZED(N) [[sycl::reqd_sub_group_size(N)]]

using Item = sycl::nd_item<1>;

sycl::queue Queue;
uint32_t *const Result = sycl::malloc_shared<uint32_t>(1, Queue);

template <int Dims> void store(uint32_t *Size, sycl::nd_item<Dims> It) {
  *Size = It.get_sub_group().get_max_local_range()[0];
}

template <int Dims = 1, typename Kernel> uint32_t sizeOf(const Kernel &Body) {
  sycl::range<Dims> One;
  for (int D = 0; D < Dims; ++D)
    One[D] = 1;
  Queue.parallel_for(sycl::nd_range<Dims>(One, One), Body).wait();
  return *Result;
}

struct Overloaded {
  uint32_t *Size;
  [[sycl::reqd_sub_group_size(2)]] void operator()(Item It) const {
    store(Size, It);
  }
  void operator() [[sycl::reqd_sub_group_size(4)]] (sycl::nd_item<2> It) const {
    store(Size, It);
  }
  void operator()(sycl::nd_item<3> It) const [[sycl::reqd_sub_group_size(32)]];
};

void Overloaded::operator()(sycl::nd_item<3> It) const { store(Size, It); }

struct Inherited : Overloaded {};

template <int N> struct Dependent {
  uint32_t *Size;
  template <int Dims>
  [[sycl::reqd_sub_group_size(N * Dims)]] void
  operator()(sycl::nd_item<Dims> It) const {
    store(Size, It);
  }

  // Clang parses this body after the class.
  uint32_t launchLambda() const {
    return sizeOf([Size = Size](Item It) SIZED(N) { store(Size, It); });
  }
};

template <int N> uint32_t nestedGeneric(uint32_t *Size) {
  auto Outer = [&](auto Factor) {
    constexpr int Product = N * decltype(Factor)::value;
    return sizeOf([=](auto It) [[sycl::reqd_sub_group_size(Product)]] {
      store(Size, It);
    });
  };
  return Outer(std::integral_constant<int, 2>{});
}

int main() {
  uint32_t *Size = Result;
  EXPECT(sizeOf<1>(Overloaded{Size}) == 2);
  EXPECT(sizeOf<2>(Overloaded{Size}) == 4);
  EXPECT(sizeOf<3>(Overloaded{Size}) == 32);
  EXPECT(sizeOf<2>(Inherited{{Size}}) == 4);
  EXPECT(sizeOf<2>(Dependent<32>{Size}) == 64);
  EXPECT(Dependent<1>{Size}.launchLambda() == 1);
  EXPECT(nestedGeneric<2>(Size) == 4);

  EXPECT(sizeOf([=](Item It) noexcept SIZED(2) -> void { store(Size, It); }) ==
         2);
  EXPECT(sizeOf([=](Item It) [[using sycl: work_group_size_hint(1),
                               reqd_sub_group_size(std::max(1, 4)),
                               vec_type_hint(sycl::vec<float, 4>),
                               device_has()]] { store(Size, It); }) == 4);
  EXPECT(__has_cpp_attribute(sycl::reqd_sub_group_size));
  sycl::free(Size, Queue);
}
