// Copies and fills touch the right bytes, whether one thread or all do them.
// RUN: %cxx %s -o %t && %t
#include <sycl/sycl.hpp>

#include "check.h"

#include <numeric>
#include <random>

using Ints = std::vector<int>;
using Triple = std::array<char, 3>;

void testUsm(sycl::queue &Q, size_t Count) {
  Triple *From = sycl::malloc_host<Triple>(Count + 2, Q);
  Triple *To = sycl::malloc_device<Triple>(Count + 2, Q);
  Q.memset(From, 7, (Count + 2) * sizeof(Triple)).wait();
  sycl::event Cleared = Q.fill(To, Triple{7, 7, 7}, Count + 2);
  sycl::event Filled = Q.fill(From + 1, Triple{1, 2, 3}, Count);
  Q.copy(From + 1, To + 1, Count, {Cleared, Filled}).wait();
  std::vector<Triple> Back(Count + 2);
  Q.copy(To, Back.data(), Count + 2).wait();
  for (size_t I = 0; I < Count + 2; ++I)
    EXPECT(Back[I] == (I && I <= Count ? Triple{1, 2, 3} : Triple{7, 7, 7}));
  sycl::free(From, Q);
  sycl::free(To, Q);
}

struct Box {
  sycl::range<3> Size;
  sycl::id<3> Offset;

  /// The positions of its elements in the array, in order.
  Ints positions(sycl::range<3> Array) const {
    Ints Found;
    for (size_t Z = Offset[0]; Z < Offset[0] + Size[0]; ++Z)
      for (size_t Y = Offset[1]; Y < Offset[1] + Size[1]; ++Y)
        for (size_t X = Offset[2]; X < Offset[2] + Size[2]; ++X)
          Found.push_back((Z * Array[1] + Y) * Array[2] + X);
    return Found;
  }
};

Box randomBox(sycl::range<3> Array, std::mt19937 &Random) {
  Box Made;
  for (int D = 0; D < 3; ++D) {
    Made.Size[D] = Random() % 3 ? 1 + Random() % Array[D] : Array[D];
    Made.Offset[D] = Random() % (Array[D] - Made.Size[D] + 1);
  }
  return Made;
}

void testBoxes(sycl::queue &Q, sycl::range<3> Array, std::mt19937 &Random) {
  Box From = randomBox(Array, Random), To = randomBox(Array, Random);
  if (From.Size.size() > To.Size.size())
    std::swap(From, To);
  Ints Source(Array.size()), Target(Array.size(), -1), Expected = Target;
  std::iota(Source.begin(), Source.end(), 0);
  Ints Read = From.positions(Array), Written = To.positions(Array);
  for (size_t I = 0; I < Written.size(); ++I)
    Expected[Written[I]] = I < Read.size() ? Read[I] : 0x01020304;

  Ints Gathered(Read.size());
  {
    sycl::buffer In(Source.data(), Array), Out(Target.data(), Array);
    sycl::accessor Reader(In, From.Size, From.Offset, sycl::read_only);
    sycl::accessor Writer(Out, To.Size, To.Offset, sycl::write_only);
    Q.fill(Writer, 0x01020304);
    Q.copy(Reader, Writer);
    Q.copy(Reader, Gathered.data());
    if (Read.size() < Written.size())
      EXPECT_THROWS(invalid, Q.copy(sycl::accessor(Out, To.Size, To.Offset),
                                    sycl::accessor(In, From.Size)));
  }
  EXPECT(Target == Expected && Gathered == Read);
}

void testHostPointers(sycl::queue &Q) {
  int Host = 0;
  sycl::buffer<int> Buffer(&Host, 1);
  Buffer.set_write_back(false);
  sycl::accessor Data(Buffer);
  Q.copy(std::make_shared<int>(6), Data).wait();
  EXPECT(Host == 0);
  Q.update_host(Data).wait();
  EXPECT(Host == 6);
}

sycl::ext::oneapi::experimental::device_global<int[4]> Table;

void testDeviceGlobal(sycl::queue &Q) {
  Ints Host = {1, 2, 3, 4};
  sycl::event Whole = Q.copy(Host.data(), Table);
  sycl::event Element = Q.copy(Host.data(), Table, 1, 3, Whole);
  Q.memcpy(Table, &Host[2], sizeof(int), sizeof(int), {Element}).wait();
  Q.memcpy(Host.data(), Table).wait();
  EXPECT(Host == Ints{1, 3, 3, 1});
  Q.copy(Table, Host.data(), 2, 2).wait();
  EXPECT(Host == Ints{3, 1, 3, 1});
  EXPECT_THROWS(invalid, Q.copy(Table, Host.data(), 2, 3));
  EXPECT_THROWS(invalid, Q.memcpy(Table, Host.data(), 1, SIZE_MAX));
}

int main() {
  sycl::queue Q;
  for (size_t Count : {0, 1, 1000, 3'000'001})
    testUsm(Q, Count);
  std::mt19937 Random(1);
  for (int I = 0; I < 200; ++I)
    testBoxes(Q, I % 10 ? sycl::range(3, 4, 5) : sycl::range(50, 60, 70),
              Random);
  testHostPointers(Q);
  testDeviceGlobal(Q);
}
