// Neighbouring elements at a different place for each work-item. Both arrays end
// at a page that faults.
// RUN: %cxx %s -o %t && %t && at-each-size %t
// RUN: env LANEWISE_CPU=x86-64 %t
// RUN: %if avx2 %{ env LANEWISE_CPU=x86-64-v3 %t %}
#include "Inputs/differential.h"
#include "check.h"

#include <cstring>

constexpr unsigned Items = 75, Bytes = 4 * 4096;

/// Compares all that the body writes with what it writes on the host.
template <typename T, typename Body> void check(Body Run) {
  auto *In = reinterpret_cast<T *>(guarded(Bytes / 4));
  auto *Out = reinterpret_cast<T *>(guarded(Bytes / 4));
  std::vector<T> Expected(Bytes / sizeof(T));
  for (unsigned I = 0; I != Expected.size(); ++I)
    In[I] = T(I * 37 % 251);
  // The kernel must not know it.
  const volatile unsigned Unknown = Expected.size();
  const unsigned Count = Unknown;
  sycl::queue()
      .parallel_for(Items,
                    [=](size_t Id) { Run(In, Out, unsigned(Id), Count); })
      .wait();
  for (unsigned Id = 0; Id != Items; ++Id)
    Run(In, Expected.data(), Id, Count);
  EXPECT(std::memcmp(Out, Expected.data(), Bytes) == 0);
}

/// Work-item 0 gets the last record of the array. Those that stay idle would be
/// far outside it.
template <typename T, typename Index, unsigned... Fields> void checkRecords() {
  constexpr unsigned Size = std::max({Fields...}) + 1;
  check<T>([](const T *In, T *Out, unsigned Id, unsigned Count) {
    const bool IsIdle = Id % 7 == 3;
    const Index From = Count - (Id * 11 % Items + 1) * Size + IsIdle * 1000000;
    const Index To = Count - (Id * 2 % Items + 1) * Size + IsIdle * 1000000;
    if (IsIdle)
      return;
    const T Values[] = {In[Index(From + Fields)]...};
    unsigned Next = sizeof...(Fields);
    ((Out[Index(To + Fields)] = T(Values[--Next] + T(Fields))), ...);
  });
}

template <typename T, typename Index> void checkLayouts() {
  checkRecords<T, Index, 0, 1, 2>();
  checkRecords<T, Index, 5, 0, 2, 3, 4, 12, 13>();
  checkRecords<T, Index, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
               16, 17>();
}

/// The rows are longer than an unrolled loop, and leave a remainder.
template <typename T> void checkRowWalk() {
  check<T>([](const T *In, T *Out, unsigned Id, unsigned Count) {
    const unsigned Pitch = Count / Items, First = Count - (Id + 1) * Pitch;
    T Sum = 0;
    for (unsigned Column = 0; Column != Pitch; ++Column)
      Sum = T(Sum / 2 + In[First + Column]);
    Out[Id] = Sum;
  });
}

/// A store between two loads may write what the second reads.
void checkOrder() {
  check<int>([](const int *, int *Out, unsigned Id, unsigned Count) {
    int *Own = Out + Id * (Count / Items);
    const int Before = Own[0];
    Own[Count % 3] = int(Id);
    Own[3] = Before + Own[1] + Own[2];
  });
}

/// Gathers take signed 32-bit indices where they can, also of bytes and shorts.
template <typename T> void checkLookups() {
  check<T>([](const T *In, T *Out, unsigned Id, unsigned Count) {
    const T *Middle = In + Count / 2 + 1;
    const T Table[] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5};
    const int Drawn = int(Id * 2654435761U) >> 23;
    Out[Id * 17 % 127] =
        T(Middle[Drawn] + In[Count - 1 - Id * Id % Count] * 3 +
          Middle[int8_t(Drawn) * 3] + Table[size_t(Drawn) % 11]);
  });
}

/// `Index + 1` is then nowhere near `Index`.
void checkWrappingIndex() {
  auto *Huge = static_cast<uint8_t *>(
      mmap(nullptr, 1ULL << 32, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  EXPECT(Huge != MAP_FAILED);
  for (unsigned Index = -1000U; Index != 1000; ++Index)
    Huge[Index] = uint8_t(Index * 7);
  check<unsigned>([=](const unsigned *In, unsigned *Out, unsigned Id,
                      unsigned) {
    const unsigned Scattered = In[Id] % 8 - 4, Dense = Id * 4 - 130;
    Out[Id] = Huge[Scattered + 1] * 256 + Huge[Scattered] +
              Huge[Scattered + 2] * 3 + Huge[Dense] * 5 + Huge[Dense + 3] * 9;
  });
}

int main() {
  checkLayouts<uint8_t, unsigned>();
  checkLayouts<int16_t, int>();
  checkLayouts<float, unsigned>();
  checkLayouts<double, size_t>();
  checkRowWalk<uint8_t>();
  checkRowWalk<float>();
  checkRowWalk<double>();
  checkLookups<uint8_t>();
  checkLookups<int16_t>();
  checkLookups<float>();
  checkLookups<double>();
  checkOrder();
  checkWrappingIndex();
}
