// What LLVM's SPIR-V back end cannot take as it is, computed on the host and on
// the device from the same inputs.
// RUN: %cxx %s -o %t && %t
#include <sycl/sycl.hpp>

#include "check.h"

#include <cmath>
#include <cstring>

__extension__ using Wide = unsigned __int128;
__extension__ using SignedWide = __int128;

constexpr size_t Items = 67, MaxResults = 64;

struct Results {
  void operator()(uint64_t Value) { Values[Count++] = Value; }
  void wide(Wide Value) { (*this)(Value ^ (Value >> 64) * 3); }

  size_t Count;
  uint64_t Values[MaxResults];
};

struct Colour {
  uint8_t Red, Green, Blue;
};
struct Slice {
  const uint64_t *First;
  size_t Size;
};
struct Entry {
  char Letter;
  double Weight;
};
constexpr Entry Table[] = {{'a', 1.5}, {'b', -8}, {'c', 1e9}};

/// x86 passes this struct as an i24.
Colour mix(Colour A, Colour B) {
  return {uint8_t(A.Red + B.Blue), B.Green, uint8_t(A.Blue - 1)};
}

Slice pick(const uint64_t *Global, const uint64_t *Private, uint64_t Which) {
  Slice Chosen{Global, 1};
  for (uint64_t Round = 0; Round < Which % 4; ++Round)
    Chosen = Round % 2 ? Slice{Global, Round} : Slice{Private, Round};
  return Chosen;
}

void oddIntegers(uint64_t X, uint64_t Y, Results &Out) {
  Colour A, B;
  std::memcpy(&A, &X, sizeof A);
  std::memcpy(&B, &Y, sizeof B);
  Colour Mixed = mix(mix(A, B), A);
  Out(Mixed.Red | Mixed.Green << 8 | Mixed.Blue << 16);

  Wide Product = Wide(X) * Y + (Wide(Y) << 70);
  Out.wide(Product * Product - X);
  Out.wide(Product << X % 128);
  Out.wide(Product >> Y % 128);
  Out.wide(SignedWide(Product) >> Y % 128);
  Out.wide(Product / (Y | 1));
  Out.wide(SignedWide(Product) % (int64_t(X) | 2));
  Out(Product < (Wide(X) << 64 | Y));
  Out(SignedWide(Product) < SignedWide(int64_t(X)) * int64_t(Y));

  auto Narrow = _BitInt(21)(X);
  Out(Narrow >> Y % 21);
  Out(Narrow / _BitInt(21)(Y % 99 + 2));
  Out(int64_t(float(Narrow)));
  Out(bool(X & 1) + (bool(X & 2) < bool(Y & 2)));
}

void intrinsics(uint64_t X, uint64_t Y, Results &Out) {
  Out(__builtin_bitreverse32(X));
  Out(__builtin_bswap64(X));
  Out(__builtin_rotateleft64(X, Y));
  Out(__builtin_rotateright16(X, Y));
  Out(__builtin_clzll(X | 1) + 64 * __builtin_ctzll(X << Y % 64 | 1ULL << 63));
  Out(__builtin_popcountg(Wide(X) * Y));
  Out(__builtin_clzg(Wide(X | 1) << Y % 64));
  int64_t Long;
  int Int;
  Out(__builtin_mul_overflow(int64_t(X) >> Y % 64, int64_t(Y) >> 30, &Long));
  Out(__builtin_add_overflow(int(X), int(Y), &Int));
  Out(Long + Int);
  Out(__builtin_elementwise_add_sat(int(X), int(Y)));
  Out(__builtin_elementwise_sub_sat(X, Y));
}

void floatingPoint(uint64_t X, uint64_t Y, Results &Out) {
  const uint32_t Special[] = {0, 1, 0x7f800000, 0x7fc00000, uint32_t(Y)};
  auto Any = sycl::bit_cast<float>(Special[X % 5] | uint32_t(Y & 1) << 31);
  Out(std::fpclassify(Any));
  Out(std::isnormal(Any) + 2 * std::isfinite(Any));

  float Real = float(int(X % 4001) - 2000) / 16;
  int Exponent;
  float Whole;
  Out(sycl::bit_cast<uint32_t>(std::frexp(Real, &Exponent)) + Exponent);
  Out(sycl::bit_cast<uint32_t>(std::ldexp(Real, int(Y % 9))));
  Out(int64_t(16 * std::modf(Real, &Whole)));
  Out(int64_t(Whole + std::fmax(Real, 3.F) * 16));
}

void memory(const uint64_t *In, Results &Out) {
  uint64_t Private[40] = {};
  for (uint64_t &Word : Private)
    Word += In[0] * (&Word - Private);
  std::memmove(Private + 1, Private, In[1] % 39 * sizeof(uint64_t));
  Slice Chosen = pick(In, Private + 7, In[1]);
  Out(Chosen.First[0] + Chosen.Size);
  Out(int64_t(Table[In[0] % 3].Weight) + Table[In[1] % 3].Letter);

  using Bytes = signed char __attribute__((ext_vector_type(32)));
  Bytes Vector;
  std::memcpy(&Vector, Private + In[0] % 8, sizeof Vector);
  Vector = Vector * Vector + Vector;
  Out(Vector[In[1] % 32] + __builtin_reduce_max(Vector));
}

void compute(const uint64_t *In, Results &Out) {
  Out.Count = 0;
  oddIntegers(In[0], In[1], Out);
  intrinsics(In[0], In[1], Out);
  floatingPoint(In[0], In[1], Out);
  memory(In, Out);
}

void checkComputation(sycl::queue &Queue) {
  auto *In = sycl::malloc_shared<uint64_t>(Items + 1, Queue);
  auto *Out = sycl::malloc_shared<Results>(Items, Queue);
  for (size_t I = 0; I <= Items; ++I)
    In[I] = (I * I + 1) * 0x9e3779b97f4a7c15 >> (I % 7 ? 0 : 40);
  Queue.parallel_for(Items, [=](size_t I) { compute(In + I, Out[I]); }).wait();
  for (size_t I = 0; I < Items; ++I) {
    Results Expected;
    compute(In + I, Expected);
    for (size_t K = 0; K < Expected.Count; ++K)
      if (Out[I].Values[K] != Expected.Values[K]) {
        std::printf("result %zu of work-item %zu differs\n", K, I);
        std::exit(1);
      }
  }
}

/// Neither fits in an ordinary kernel parameter.
template <size_t Count, size_t Alignment>
void checkClosure(sycl::queue &Queue) {
  struct alignas(Alignment) {
    int Values[Count];
  } Captured;
  for (size_t I = 0; I < Count; ++I)
    Captured.Values[I] = int(3 * I);
  int *Out = sycl::malloc_shared<int>(Count, Queue);
  Queue.parallel_for(Count, [=](size_t I) { Out[I] = Captured.Values[I]; });
  Queue.wait();
  EXPECT(std::equal(Out, Out + Count, Captured.Values));
}

void checkNarrowAtomics(sycl::queue &Queue) {
  auto *Bytes = sycl::malloc_shared<uint8_t>(4, Queue);
  std::memset(Bytes, 0, 4);
  Queue
      .parallel_for(900,
                    [=](size_t I) {
                      __atomic_fetch_add(Bytes + I % 3, 1, __ATOMIC_RELAXED);
                    })
      .wait();
  EXPECT(Bytes[0] == 300 - 256 && Bytes[2] == 300 - 256 && Bytes[3] == 0);
}

/// With enough work-groups that some run at the same time.
void checkLocalVariables(sycl::queue &Queue) {
  constexpr size_t Count = 1 << 20, GroupSize = 64;
  auto *Out = sycl::malloc_shared<uint32_t>(Count, Queue);
  Queue.parallel_for(sycl::nd_range<1>(Count, GroupSize),
                     [=](sycl::nd_item<1> Item) {
                       Out[Item.get_global_id(0)] =
                           *sycl::ext::oneapi::group_local_memory<uint32_t>(
                               Item.get_group(), uint32_t(Item.get_group(0)));
                     });
  Queue.wait();
  for (size_t I = 0; I < Count; ++I)
    EXPECT(Out[I] == I / GroupSize);
}

int main() {
  sycl::queue Queue;
  checkComputation(Queue);
  checkClosure<1500, 4>(Queue);
  checkClosure<16, 64>(Queue);
  checkNarrowAtomics(Queue);
  checkLocalVariables(Queue);
}
