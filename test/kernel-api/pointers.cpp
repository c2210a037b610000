// multi_ptr and span behave like the pointers that they hold.
// RUN: %cxx %s -o %t && %t

#include <sycl/sycl.hpp>

#include "Inputs/kernel_check.h"

#include <vector>

using Raw = sycl::raw_global_ptr<int>;
static_assert(!std::is_convertible_v<int *, Raw>);
static_assert(std::is_convertible_v<int *, sycl::global_ptr<int>>);
static_assert(
    std::is_convertible_v<Raw, sycl::decorated_global_ptr<const int>>);
static_assert(!std::is_constructible_v<Raw, sycl::raw_global_ptr<const void>>);
static_assert(!std::is_convertible_v<Raw, sycl::raw_local_ptr<int>>);

static void checkMultiPtr() {
  int Values[4] = {10, 11, 12, 13};
  sycl::buffer Buffer(Values, sycl::range(4));
  queue().submit([&](sycl::handler &Handler) {
    const sycl::accessor Data(Buffer, Handler);
    Handler.single_task([=] {
      const sycl::multi_ptr First = Data;
      Raw Next = First + 1;
      const Raw Old = Next++;
      assert(*Old == 11 && Next[-1] == 11 && Next[sycl::id(1)] == 13);
      assert(Next - First == 2 && First < Next && Next != nullptr);
      const sycl::raw_global_ptr<void> Erased = Next;
      sycl::raw_generic_ptr<int> Generic;
      assert(Generic == nullptr);
      Generic = static_cast<Raw>(Erased);
      *static_cast<Raw>(Generic) = 99;
    });
  });
  EXPECT(sycl::host_accessor(Buffer)[2] == 99);
}

static void checkSpan(int One) {
  int Values[5] = {One, 2, 3, 4, 5};
  const sycl::span All(Values);
  static_assert(All.extent == 5 && decltype(All.subspan<2>())::extent == 3);
  const sycl::span<const int> Middle = All.subspan(One, 3);
  assert(Middle.size() == 3 && Middle.front() == 2 && *Middle.rbegin() == 4);
  assert(All.last<2>()[0] == 4 && sycl::as_bytes(Middle).size() == 12);
  assert(sycl::span(Values, 0).empty());
}

int main() {
  checkMultiPtr();
  onHostAndDevice([](int One) { checkSpan(One); });
  std::vector<int> Vector(7);
  EXPECT(sycl::span(Vector).size_bytes() == 7 * sizeof(int));
}
