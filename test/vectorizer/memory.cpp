// Addresses that are nearly consecutive, and private memory of each layout.
// RUN: %cxx %s -o %t && at-each-size %t
#include "Inputs/differential.h"

#include <cstring>

/// Lane 0's index wraps around, or lies before the array, but the lane is idle.
struct WrappingIndex {
  template <class W> void operator()(W &Item, const Memory &M) const {
    unsigned Id = Item.globalId(), Before = Id - M.parameter;
    if (Id >= M.parameter)
      M.rows[Before] = M.in[Before];
    unsigned Shifted = Id + 0x7ffffff9U;
    if (int(Shifted) < 0)
      M.fields[Id] = M.in[Shifted - 0x80000000U] + M.in[Words - 1 - Id];
  }
};

struct Fields {
  template <class W> void operator()(W &Item, const Memory &M) const {
    unsigned Id = Item.globalId();
    const Triple &In = M.triples()[Id + Words / 3 - M.items];
    Triple &Out = reinterpret_cast<Triple *>(M.fields)[Id];
    Out.z = In.x + In.z;
    if (Id % 5 != 0)
      Out = {In.y, Out.z, In.x};
  }
};

/// Fields that share a word must not disturb each other, nor an idle lane's.
struct SmallFields {
  struct [[gnu::may_alias]] Packed {
    uint8_t Low, Kept;
    int16_t High;
  };
  template <class W> void operator()(W &Item, const Memory &M) const {
    unsigned Id = Item.globalId();
    const Packed &In = reinterpret_cast<const Packed *>(M.in)[Id];
    Packed &Out = reinterpret_cast<Packed *>(M.fields)[Id];
    Out.Kept = 7;
    if (Id % 7 != 0) {
      Out.Low = In.Kept + In.Low;
      Out.High = static_cast<int16_t>(In.High / 3);
    }
  }
};

/// A copy of the closure is read in place only while nothing changes it.
struct CopiedClosure {
  template <class W> void operator()(W &Item, Memory Changed) const {
    unsigned Id = Item.globalId();
    const Memory Same = Changed;
    (Id % 2 ? Changed.parameter : Changed.divisor) += Id;
    Same.rows[Id] = Changed.divisor * Same.parameter + Changed.parameter +
                    (Id % 3 ? Same.items : Same.divisor);
  }
};

struct PrivateArrays {
  struct Node {
    const Node *Next;
    uint8_t Bytes[3];
    double Weight;
  };
  template <class W> void operator()(W &Item, const Memory &M) const {
    unsigned Id = Item.globalId();
    unsigned Sorted[9];
    for (unsigned I = 0; I != 9; ++I) {
      unsigned At = I, Value = M.in[Id + I];
      for (; At != 0 && Sorted[At - 1] > Value; --At)
        Sorted[At] = Sorted[At - 1];
      Sorted[At] = Value;
    }
    Node List[4] = {};
    for (unsigned I = 0; I != 4; ++I) {
      List[I].Next = &List[(I + Id) % 4];
      List[I].Weight = Sorted[(I + Id) % 9];
      std::memcpy(List[I].Bytes, &Sorted[I], 1 + Id % 3);
    }
    const Node *Far = List[Id % 3].Next->Next;
    M.rows[Id] = unsigned(Far->Weight) + Far->Bytes[Id % 3];
  }
};

/// 64 lanes of this are more than any thread's stack holds.
struct LargePrivateArray {
  template <class W> void operator()(W &Item, const Memory &M) const {
    constexpr unsigned Count = 50000;
    unsigned Id = Item.globalId(), Table[Count];
    for (unsigned I = 0; I != Count; ++I)
      Table[I] = I * Id;
    M.rows[Id] = Table[M.in[Id] % Count];
  }
};

int main() {
  checkRange<WrappingIndex>(3, sycl::range(50));
  checkNdRange<WrappingIndex>(3, sycl::range(64));
  checkRange<Fields>(4, sycl::range(50));
  checkNdRange<Fields>(4, sycl::range(64));
  checkNdRange<SmallFields>(4, sycl::range(50));
  checkRange<CopiedClosure>(5, sycl::range(50));
  checkRange<PrivateArrays>(5, sycl::range(50));
  checkNdRange<PrivateArrays>(5, sycl::range(2, 9));
  checkRange<LargePrivateArray>(6, sycl::range(50));
  return Failures != 0;
}
