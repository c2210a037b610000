// Each kind of accessor reaches the right elements.
// RUN: %cxx %s -o %t && %t
// RUN: %cxx -std=c++17 -Wextra -pedantic -fsyntax-only %s
#include <CL/sycl.hpp>

#include "check.h"

#include <numeric>
#include <unordered_set>

using sycl::access_mode;
using sycl::target;
using Ints = std::vector<int>;

Ints countingTo(size_t Size) {
  Ints Values(Size);
  std::iota(Values.begin(), Values.end(), 0);
  return Values;
}

void testRanged(sycl::queue &Q) {
  Ints Host = countingTo(4 * 5 * 6);
  sycl::buffer<int, 3> Buffer(Host.data(), {4, 5, 6});
  Q.submit([&](sycl::handler &H) {
    sycl::accessor<int, 3> Box(Buffer, H, {2, 2, 3}, {1, 2, 3});
    H.parallel_for(Box.get_range(), [=](sycl::item<3> I) {
      Box[I] = -Box[I[0]][I[1]][I[2]] - Box.get_pointer()[0];
    });
  });
  sycl::host_accessor Box(Buffer, sycl::range(2, 2, 3), sycl::id(1, 2, 3),
                          sycl::read_only);
  Ints Expected = {-45, -46, -47, -51, -52, -53, -75, -76, -77, -81, -82, -83};
  EXPECT(Ints(Box.begin(), Box.end()) == Expected);
  EXPECT(*Box.rbegin() == -83 && Box.cend() - Box.begin() == 12);
  EXPECT(Box.get_pointer()[44] == 44 && Box.byte_size() == 48);
  EXPECT_THROWS(
      invalid, sycl::accessor(Buffer, sycl::range(2, 2, 4), sycl::id(1, 2, 3)));
}

struct Nested {
  char Padding;
  std::array<sycl::accessor<int>, 2> Parts;
};

/// The buffers' storage moves after the placeholders are made, so the kernel is
/// right only if the runtime finds and patches them.
void testNestedPlaceholders(sycl::queue &Q) {
  const Ints Host = {1, 2};
  sycl::buffer<int> A(Host.data(), 1), B(Host.data() + 1, 1);
  Nested Holder{0, {sycl::accessor(A), sycl::accessor(B)}};
  EXPECT(Holder.Parts[0].is_placeholder());
  Q.submit([&](sycl::handler &H) {
    for (auto &Part : Holder.Parts)
      H.require(Part);
    H.single_task([=] {
      Nested Copy = Holder;
      std::swap(Copy.Parts[0][0], Copy.Parts[1][0]);
    });
  });
  EXPECT(A.get_host_access()[0] == 2 && B.get_host_access()[0] == 1);
  EXPECT(Host == Ints{1, 2});
}

void testLocal(sycl::queue &Q) {
  sycl::buffer<int> Buffer(64);
  Q.submit([&](sycl::handler &H) {
    sycl::local_accessor<char> Small(3, H);
    sycl::local_accessor<int, 2> Tile({4, 8}, H);
    sycl::local_accessor<int, 0> Single(H);
    sycl::accessor Out(Buffer, H, sycl::write_only, sycl::no_init);
    EXPECT(Out.has_property<sycl::property::no_init>());
    H.parallel_for(sycl::nd_range<1>(64, 32), [=](sycl::nd_item<1> It) {
      size_t Id = It.get_local_id(0);
      Tile[Id / 8][Id % 8] = Id;
      if (Id == 0) {
        Single = 100 * It.get_group(0);
        Small[2] = 1;
      }
      sycl::group_barrier(It.get_group());
      sycl::local_accessor<const int, 2> Reader = Tile;
      Out[It.get_global_id()] = Reader.begin()[31 - Id] + Single + Small[2];
    });
  });
  sycl::host_accessor Out(Buffer);
  for (int I = 0; I < 64; ++I)
    EXPECT(Out[I] == 32 - I % 32 + I / 32 * 100);
}

void testDeprecatedForms(cl::sycl::queue &Q) {
  Ints Host = {5, 0};
  sycl::buffer<int> In(Host.data(), 1), Out(Host.data() + 1, 1);
  Q.submit([&](sycl::handler &H) {
    auto Constant =
        In.get_access<access_mode::read, target::constant_buffer>(H);
    auto Counter = Out.get_access<access_mode::atomic>(H);
    sycl::accessor<int, 1, access_mode::read_write, target::local> Local(1, H);
    H.parallel_for(sycl::nd_range<1>(3, 1), [=](sycl::nd_item<1>) {
      Local[0] = *Constant.get_pointer();
      Counter[0].fetch_add(Local[0]);
    });
  });
  EXPECT(Out.get_access<access_mode::read>()[0] == 15);
}

void testCommonInterface() {
  sycl::buffer<int> Buffer(4);
  sycl::accessor First(Buffer), Second(Buffer), Copy = First;
  EXPECT(First == Copy && First != Second);
  EXPECT(std::unordered_set<decltype(First)>{First, Second, Copy}.size() == 2);
  EXPECT(sycl::accessor<int>().empty());
  sycl::accessor<const int> Reader = First;
  EXPECT(Reader.size() == 4);
  static_assert(!std::is_convertible_v<decltype(Reader), decltype(First)>);
  static_assert(std::is_same_v<decltype(Reader[0]), const int &>);
  EXPECT_THROWS(invalid,
                sycl::accessor(Buffer, sycl::read_only, sycl::no_init));

  sycl::host_accessor<int, 0> Scalar(Buffer);
  Scalar = 3;
  EXPECT(Scalar + 1 == 4 && Scalar.size() == 1);
}

int main() {
  sycl::queue Q;
  testRanged(Q);
  testNestedPlaceholders(Q);
  testLocal(Q);
  testDeprecatedForms(Q);
  testCommonInterface();
}
