// Runs a kernel on the device and on the host, and compares all that it wrote.
// On the host each work-item is a fiber, so that barriers work there too.
#pragma once

#include <sycl/sycl.hpp>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <sys/mman.h>
#include <ucontext.h>
#include <vector>

enum Scope { Sub, Work };
/// The input fills one page.
constexpr unsigned Words = 1024;
constexpr unsigned MaxGroupSize = 128, OutputWordsPerItem = 11;
inline int Failures = 0;

struct Pair {
  uint16_t low;
  uint32_t high;
};
struct Triple {
  unsigned x, y, z;
};

struct Memory {
  const unsigned *in, *same;
  unsigned *rows, *fields, *totals;
  unsigned items, parameter, divisor;
  const uint8_t *bytes() const { return reinterpret_cast<const uint8_t *>(in); }
  const Triple *triples() const { return reinterpret_cast<const Triple *>(in); }
};

// An idle lane that divides would trap.
inline unsigned divide(unsigned A, unsigned B) { return B ? A / B : A; }
inline unsigned remainderOf(unsigned A, unsigned B) { return B ? A % B : A; }
inline unsigned divideSigned(int A, int B) {
  return B == 0 || B == -1 ? A : A / B + unsigned(A % B);
}
inline unsigned divideWide(uint64_t A, uint64_t B) {
  return B ? (A << (B & 16)) / B : A;
}
inline unsigned viaFloat(unsigned A, unsigned B) {
  return unsigned(float(A % 1024) * 0.5F + double(B % 4096));
}
[[gnu::noinline]] inline Triple spread(Pair P) { return {P.low, P.high, 9}; }
inline unsigned viaStruct(unsigned A, unsigned B) {
  Triple T = spread({uint16_t(A), B});
  return T.x * T.z + T.y;
}
[[gnu::noinline]] inline void bump(unsigned *Place, unsigned By) {
  *Place += By;
}

/// Ends at an unmapped page, where an idle lane's access would fault. A device
/// that cannot reach such memory gets its own.
inline unsigned *guarded(size_t Count) {
  if (sycl::queue Queue;
      !Queue.get_device().has(sycl::aspect::usm_system_allocations)) {
    unsigned *Shared = sycl::malloc_shared<unsigned>(Count, Queue);
    std::fill_n(Shared, Count, 0);
    return Shared;
  }
  size_t Page = 4096, Bytes = (Count * 4 + Page - 1) / Page * Page;
  char *Block = static_cast<char *>(mmap(nullptr, Bytes + 2 * Page, PROT_NONE,
                                         MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  mprotect(Block + Page, Bytes, PROT_READ | PROT_WRITE);
  return reinterpret_cast<unsigned *>(Block + Page + Bytes) - Count;
}

inline Memory makeMemory(unsigned Seed, unsigned Items) {
  unsigned *In = guarded(Words), *Same = guarded(MaxGroupSize);
  for (unsigned I = 0; I != Words; ++I)
    In[I] = (I + Seed) * 2654435761U >> (I % 3 * 13);
  std::fill_n(Same, MaxGroupSize, Seed / 2);
  unsigned *Out = guarded(4 + Items * OutputWordsPerItem);
  return {In,  Same,  Out + 4,  Out + 4 + 8 * Items,
          Out, Items, Seed % 7, 24 + Seed % 50};
}

inline void compare(unsigned Seed, const Memory &Device, const Memory &Host) {
  const unsigned *End = Host.totals + 4 + Host.items * OutputWordsPerItem;
  auto [Expected, Actual] =
      std::mismatch<const unsigned *>(Host.totals, End, Device.totals);
  if (Expected == End)
    return;
  ++Failures;
  std::printf("seed %u: word %td of %u items is %u, not %u\n", Seed,
              Expected - Host.totals, Host.items, *Actual, *Expected);
}

struct DeviceAtomics {
  static void add(unsigned &Total, unsigned Value) {
    sycl::atomic_ref<unsigned, sycl::memory_order::relaxed,
                     sycl::memory_scope::device>(Total)
        .fetch_add(Value);
  }
};

template <int Dims> struct RangeItem : DeviceAtomics {
  sycl::item<Dims> Item;
  unsigned globalId() const { return Item.get_linear_id(); }
  unsigned fastestId() const { return Item.get_id(Dims - 1); }
  unsigned localId() const { return globalId() % 64; }
  unsigned lane() const { return fastestId() % 16; }
  unsigned group() const { return Item.get_id(0) / 32; }
  unsigned groupSize() const { return 64; }
};

template <int Dims> struct GroupItem : DeviceAtomics {
  sycl::nd_item<Dims> Item;
  unsigned *local;
  unsigned globalId() const { return Item.get_global_linear_id(); }
  unsigned fastestId() const { return Item.get_global_id(Dims - 1); }
  unsigned localId() const { return Item.get_local_linear_id(); }
  unsigned lane() const { return of<Sub>().get_local_linear_id(); }
  unsigned group() const { return Item.get_group_linear_id(); }
  unsigned groupSize() const { return Item.get_local_range().size(); }

  template <Scope S> auto of() const {
    if constexpr (S == Sub)
      return Item.get_sub_group();
    else
      return Item.get_group();
  }
  void barrier() const { sycl::group_barrier(of<Work>()); }
  template <Scope S> unsigned sum(unsigned V) const {
    return sycl::reduce_over_group(of<S>(), V, sycl::plus<>());
  }
  template <Scope S> unsigned maximum(unsigned V) const {
    return sycl::reduce_over_group(of<S>(), V, sycl::maximum<>());
  }
  template <Scope S> unsigned sumBefore(unsigned V) const {
    return sycl::exclusive_scan_over_group(of<S>(), V, sycl::plus<>());
  }
  template <Scope S> unsigned broadcast(unsigned V, unsigned Id) const {
    return sycl::group_broadcast(of<S>(), V,
                                 Id % of<S>().get_local_linear_range());
  }
  template <Scope S> unsigned any(bool V) const {
    return sycl::any_of_group(of<S>(), V);
  }
  unsigned shuffle(unsigned V, unsigned Id) const {
    return sycl::select_from_group(of<Sub>(), V,
                                   Id % of<Sub>().get_local_linear_range());
  }
};

struct HostItem {
  unsigned Global, Fastest, Local, Lane, Group, Size;
  unsigned *local = nullptr, *Exchange = nullptr;
  unsigned SubGroupSize = 0;
  ucontext_t *Self = nullptr, *Scheduler = nullptr;

  unsigned globalId() const { return Global; }
  unsigned fastestId() const { return Fastest; }
  unsigned localId() const { return Local; }
  unsigned lane() const { return Lane; }
  unsigned group() const { return Group; }
  unsigned groupSize() const { return Size; }
  static void add(unsigned &Total, unsigned Value) { Total += Value; }
  void barrier() const { swapcontext(Self, Scheduler); }

  /// The values of all work-items in the scope.
  std::vector<unsigned> gather(Scope S, unsigned V) const {
    Exchange[Local] = V;
    barrier();
    unsigned First = S == Sub ? Local - Lane : 0;
    std::vector<unsigned> All(
        Exchange + First,
        Exchange + (S == Sub ? std::min(Size, First + SubGroupSize) : Size));
    barrier();
    return All;
  }
  static unsigned total(const std::vector<unsigned> &All, size_t Count) {
    unsigned Sum = 0;
    for (size_t I = 0; I != std::min(Count, All.size()); ++I)
      Sum += All[I];
    return Sum;
  }
  template <Scope S> unsigned sum(unsigned V) const {
    return total(gather(S, V), Size);
  }
  template <Scope S> unsigned maximum(unsigned V) const {
    std::vector<unsigned> All = gather(S, V);
    return *std::max_element(All.begin(), All.end());
  }
  template <Scope S> unsigned sumBefore(unsigned V) const {
    return total(gather(S, V), S == Sub ? Lane : Local);
  }
  template <Scope S> unsigned broadcast(unsigned V, unsigned Id) const {
    std::vector<unsigned> All = gather(S, V);
    return All[Id % All.size()];
  }
  template <Scope S> unsigned any(bool V) const { return sum<S>(V) != 0; }
  unsigned shuffle(unsigned V, unsigned Id) const {
    return broadcast<Sub>(V, Id);
  }
};

/// Runs each work-item up to its next barrier, in turn, until all have ended.
template <class Kernel>
void runGroupOnHost(std::vector<HostItem> &Items, const Memory &M) {
  constexpr size_t StackBytes = 64 * 1024;
  static std::vector<char> Stacks(MaxGroupSize * StackBytes);
  static HostItem *Starting;
  static const Memory *Shared;
  static size_t Running;
  std::vector<ucontext_t> Fibers(Items.size());
  unsigned Local[MaxGroupSize], Exchange[MaxGroupSize];
  ucontext_t Scheduler;
  for (size_t I = 0; I != Items.size(); ++I) {
    Items[I].local = Local;
    Items[I].Exchange = Exchange;
    Items[I].Self = &Fibers[I];
    Items[I].Scheduler = &Scheduler;
    getcontext(&Fibers[I]);
    Fibers[I].uc_stack = {&Stacks[I * StackBytes], 0, StackBytes};
    Fibers[I].uc_link = &Scheduler;
    void (*Entry)() = [] {
      Kernel()(*Starting, *Shared);
      --Running;
    };
    makecontext(&Fibers[I], Entry, 0);
  }
  Shared = &M;
  for (Running = Items.size(); Running != 0;) {
    for (HostItem &Item : Items) {
      Starting = &Item;
      swapcontext(&Scheduler, Item.Self);
    }
  }
}

template <class Kernel, int Dims>
void checkNdRange(unsigned Seed, sycl::range<Dims> Local) {
  sycl::queue Queue;
  sycl::range<Dims> Groups = Local;
  for (int D = 0; D != Dims; ++D)
    Groups[D] = D == Dims - 1 ? 3 : 2;
  sycl::range<Dims> Global = Groups * Local;
  Memory Device = makeMemory(Seed, Global.size());
  Memory Host = makeMemory(Seed, Global.size());
  unsigned *Size = guarded(1);
  Queue
      .submit([&](sycl::handler &Handler) {
        sycl::local_accessor<unsigned> Shared(MaxGroupSize, Handler);
        Handler.parallel_for(
            sycl::nd_range(Global, Local), [=](sycl::nd_item<Dims> Item) {
              if (Item.get_global_linear_id() == 0)
                *Size = Item.get_sub_group().get_max_local_range()[0];
              GroupItem<Dims> W{{}, Item, &Shared[0]};
              Kernel()(W, Device);
            });
      })
      .wait();

  const unsigned SubGroupSize = *Size;
  for (unsigned Group = 0; Group != Groups.size(); ++Group) {
    std::vector<HostItem> Items;
    for (unsigned Id = 0; Id != Local.size(); ++Id) {
      unsigned Linear = 0, Fastest = 0, Step = 1, G = Group, L = Id;
      for (int D = Dims - 1; D >= 0; --D) {
        unsigned Position = G % Groups[D] * Local[D] + L % Local[D];
        Fastest = D == Dims - 1 ? Position : Fastest;
        Linear += Position * Step;
        Step *= Global[D];
        G /= Groups[D];
        L /= Local[D];
      }
      Items.push_back({Linear, Fastest, Id, Id % SubGroupSize, Group,
                       unsigned(Local.size())});
      Items.back().SubGroupSize = SubGroupSize;
    }
    runGroupOnHost<Kernel>(Items, Host);
  }
  compare(Seed, Device, Host);
}

template <class Kernel, int Dims>
void checkRange(unsigned Seed, sycl::range<Dims> Shape) {
  sycl::range<Dims> Global = Shape * 3;
  Memory Device = makeMemory(Seed, Global.size());
  Memory Host = makeMemory(Seed, Global.size());
  sycl::queue()
      .parallel_for(Global,
                    [=](sycl::item<Dims> Item) {
                      RangeItem<Dims> W{{}, Item};
                      Kernel()(W, Device);
                    })
      .wait();
  for (unsigned Id = 0; Id != Global.size(); ++Id) {
    unsigned Fastest = Id % Global[Dims - 1];
    unsigned Slowest = Id / (Global.size() / Global[0]);
    HostItem W{Id, Fastest, Id % 64, Fastest % 16, Slowest / 32, 64};
    Kernel()(W, Host);
  }
  compare(Seed, Device, Host);
}
