// Every form of C++ control flow, with lanes that take different ways.
// RUN: %cxx %s -o %t && at-each-size %t
// RUN: %cxx -O0 %s -o %t && %t
#include "Inputs/differential.h"

struct EarlyReturn {
  template <class W> void operator()(W &Item, const Memory &M) const {
    unsigned Id = Item.globalId();
    if (Id % 3 == 0)
      return;
    for (unsigned I = 0; I != 20; ++I) {
      if (M.in[Id + I] % 11 == 0)
        return;
      M.rows[Id] += I;
    }
    M.fields[Id] = Item.lane();
  }
};

struct BreakOutOfTwoLoops {
  template <class W> void operator()(W &Item, const Memory &M) const {
    unsigned Id = Item.globalId(), Row = 0, Column = 0;
    for (; Row != M.divisor; ++Row) {
      for (Column = 0; Column != 5; ++Column) {
        if ((Row + Column + Id) % 4 == 0)
          continue;
        if (Row * Column == Id % 50)
          goto Found;
        if (Column > Id)
          break;
      }
    }
    Column = 77;
  Found:
    M.rows[Id] = Row * 100 + Column;
  }
};

struct Switch {
  template <class W> void operator()(W &Item, const Memory &M) const {
    unsigned Id = Item.globalId(), Result = Item.lane();
    switch (M.in[Id] % 6) {
    case 0:
      Result += 10;
      [[fallthrough]];
    case 1:
    case 4:
      Result *= 3;
      break;
    case 2:
      return;
    default:
      Result = divide(1000, Id % 4);
    }
    M.rows[Id] = Result;
  }
};

struct Irreducible {
  template <class W> void operator()(W &Item, const Memory &M) const {
    unsigned Id = Item.globalId(), Value = Id + 1, Steps = 0;
    if (Id & 1)
      goto Halve;
  Triple:
    Value = Value * 3 + 1;
    ++Steps;
  Halve:
    Value /= 2;
    if (Value > 1 && Steps < 40) {
      if (Value & 1)
        goto Triple;
      goto Halve;
    }
    M.rows[Id] = Steps;
  }
};

/// The loop would never end, and the load would fault, in an idle lane.
struct IdleLanes {
  template <class W> void operator()(W &Item, const Memory &M) const {
    unsigned Id = Item.globalId();
    const unsigned *Missing = M.parameter == 1000 ? M.in : nullptr;
    if (Id > M.items)
      M.rows[0] = *Missing / (M.divisor - M.divisor / 2 * 2);
    if (Id % 2 == 0)
      for (unsigned Left = Id; Left != 0; Left -= 2)
        M.rows[Id] += M.in[Left];
  }
};

template <class Kernel> void check() {
  checkRange<Kernel>(1, sycl::range(43));
  checkNdRange<Kernel>(2, sycl::range(3, 7));
}

/// Dividing by what the lanes share multiplies by its reciprocal, which must be
/// exact at each side of a multiple.
struct SharedDivisor {
  template <class W> void operator()(W &Item, const Memory &M) const {
    unsigned Id = Item.globalId(), Sum = 0;
    for (unsigned I = 0; I != 300; ++I) {
      unsigned By = I < 100 ? I + M.parameter : M.in[I] >> I % 32;
      unsigned Near = divide(~Id << Id % 32, By) * By + Id % 3 - 1;
      Sum = Sum * 31 + divide(Near, By) + divideSigned(int(Near), int(By)) +
            divideWide(Near, By) + divide(uint16_t(Near), uint16_t(By));
    }
    M.rows[Id] = Sum;
  }
};

int main() {
  checkRange<SharedDivisor>(7, sycl::range(200));
  check<EarlyReturn>();
  check<BreakOutOfTwoLoops>();
  check<Switch>();
  check<Irreducible>();
  check<IdleLanes>();
  return Failures != 0;
}
