// Linear ids, barriers, votes, shuffles and copies by a whole work-group.
#include "llvm-passes/import/library/Types.h"

#include <lanewise/builtins.h>

namespace opencl {
namespace {

constexpr auto SubGroup = lanewise::GroupScope::SubGroup;
constexpr auto WorkGroup = lanewise::GroupScope::WorkGroup;

#define COLLECTIVES(T, Carrier, Suffix)                                        \
  T shuffle(T X, uint Id) {                                                    \
    return __builtin_bit_cast(                                                 \
        T, __lanewise_shuffle_##Suffix(__builtin_bit_cast(Carrier, X), Id));   \
  }                                                                            \
  T broadcast(lanewise::GroupScope Scope, T X, uint Id) {                      \
    return __builtin_bit_cast(                                                 \
        T, __lanewise_broadcast_##Suffix(Scope,                                \
                                         __builtin_bit_cast(Carrier, X), Id)); \
  }
COLLECTIVES(char, int8_t, i8)
COLLECTIVES(short, int16_t, i16)
COLLECTIVES(int, int32_t, i32)
COLLECTIVES(long, int64_t, i64)
COLLECTIVES(half, int16_t, i16)
COLLECTIVES(float, float, f32)
COLLECTIVES(double, double, f64)

uint lane() { return __lanewise_sub_group_local_id(); }
uint lanes() { return __lanewise_sub_group_max_size(); }
uint firstActiveLane() { return __builtin_ctzl(__lanewise_ballot(true)); }

ulong linearId(ulong X, ulong Y, ulong Z) {
  return (Z * __lanewise_local_size(1) + Y) * __lanewise_local_size(0) + X;
}

ulong idFromOffset(uint Dimension) {
  return __lanewise_global_id(Dimension) - __lanewise_global_offset(Dimension);
}

using Ballot = Vector<uint, 4>;

ulong lanesBelow(uint End) { return End < 64 ? (1UL << End) - 1 : ~0UL; }
ulong bitsOf(const Ballot &Mask, uint End = __lanewise_sub_group_size()) {
  return (ulong(Mask[1]) << 32 | Mask[0]) & lanesBelow(End);
}
void setBits(Ballot &Mask, ulong Bits) {
  Mask = {uint(Bits), uint(Bits >> 32), 0, 0};
}
ulong lanesFrom(uint First) {
  return lanesBelow(__lanewise_sub_group_size()) & ~lanesBelow(First);
}

} // namespace

ulong get_local_linear_id() {
  return linearId(__lanewise_local_id(0), __lanewise_local_id(1),
                  __lanewise_local_id(2));
}

ulong get_global_linear_id() {
  return (idFromOffset(2) * __lanewise_global_size(1) + idFromOffset(1)) *
             __lanewise_global_size(0) +
         idFromOffset(0);
}

// A barrier orders all memory, whatever its flags and scope say.
void barrier(uint) { __lanewise_barrier(WorkGroup); }
void work_group_barrier(uint) { __lanewise_barrier(WorkGroup); }
void work_group_barrier(uint, int) { __lanewise_barrier(WorkGroup); }
void sub_group_barrier(uint) { __lanewise_barrier(SubGroup); }
void sub_group_barrier(uint, int) { __lanewise_barrier(SubGroup); }

void mem_fence(uint) { __atomic_thread_fence(__ATOMIC_ACQ_REL); }
void read_mem_fence(uint) { __atomic_thread_fence(__ATOMIC_ACQUIRE); }
void write_mem_fence(uint) { __atomic_thread_fence(__ATOMIC_RELEASE); }

/// Takes the arguments of async_work_group_strided_copy, with sizes in bytes.
void copy_together(char *To, const char *From, ulong Count, ulong ElementBytes,
                   ulong ToStride, ulong FromStride) {
  ulong Items = __lanewise_local_size(0) * __lanewise_local_size(1) *
                __lanewise_local_size(2);
  for (ulong I = get_local_linear_id(); I < Count; I += Items)
    __builtin_memcpy(To + I * ToStride, From + I * FromStride, ElementBytes);
}
void wait_group_events(int, void *) { __lanewise_barrier(WorkGroup); }
void prefetch(const void *, ulong) {}

bool work_group_any(int X) { return __lanewise_any(WorkGroup, X); }
bool work_group_all(int X) { return !__lanewise_any(WorkGroup, !X); }
bool sub_group_any(int X) { return __lanewise_any(SubGroup, X); }
bool sub_group_all(int X) { return !__lanewise_any(SubGroup, !X); }
bool sub_group_non_uniform_any(int X) { return __lanewise_ballot(X); }
bool sub_group_non_uniform_all(int X) { return !__lanewise_ballot(!X); }
bool sub_group_elect() { return lane() == firstActiveLane(); }

void sub_group_ballot(int X, Ballot &Mask) {
  setBits(Mask, __lanewise_ballot(X));
}
bool sub_group_ballot_bit_extract(const Ballot &Mask, uint Index) {
  return bitsOf(Mask, 64) >> Index % 64 & 1;
}
bool sub_group_inverse_ballot(const Ballot &Mask) {
  return sub_group_ballot_bit_extract(Mask, lane());
}
uint sub_group_ballot_bit_count(const Ballot &Mask) {
  return __builtin_popcountl(bitsOf(Mask));
}
uint sub_group_ballot_inclusive_scan(const Ballot &Mask) {
  return __builtin_popcountl(bitsOf(Mask, lane() + 1));
}
uint sub_group_ballot_exclusive_scan(const Ballot &Mask) {
  return __builtin_popcountl(bitsOf(Mask, lane()));
}
uint sub_group_ballot_find_lsb(const Ballot &Mask) {
  return __builtin_ctzg(bitsOf(Mask), 64);
}
uint sub_group_ballot_find_msb(const Ballot &Mask) {
  return 63 - __builtin_clzg(bitsOf(Mask), 64);
}
void get_sub_group_eq_mask(Ballot &Mask) { setBits(Mask, 1UL << lane()); }
void get_sub_group_ge_mask(Ballot &Mask) { setBits(Mask, lanesFrom(lane())); }
void get_sub_group_gt_mask(Ballot &Mask) {
  setBits(Mask, lanesFrom(lane() + 1));
}
void get_sub_group_le_mask(Ballot &Mask) {
  setBits(Mask, lanesBelow(lane() + 1));
}
void get_sub_group_lt_mask(Ballot &Mask) { setBits(Mask, lanesBelow(lane())); }

// These move bits, so the signed forms serve the unsigned types too.
#define EXCHANGES(T)                                                           \
  T work_group_broadcast(T X, ulong I) { return broadcast(WorkGroup, X, I); }  \
  T work_group_broadcast(T X, ulong I, ulong J) {                              \
    return broadcast(WorkGroup, X, linearId(I, J, 0));                         \
  }                                                                            \
  T work_group_broadcast(T X, ulong I, ulong J, ulong K) {                     \
    return broadcast(WorkGroup, X, linearId(I, J, K));                         \
  }                                                                            \
  T sub_group_broadcast(T X, uint Id) { return broadcast(SubGroup, X, Id); }   \
  T sub_group_non_uniform_broadcast(T X, uint Id) { return shuffle(X, Id); }   \
  T sub_group_broadcast_first(T X) { return shuffle(X, firstActiveLane()); }   \
  bool sub_group_non_uniform_all_equal(T X) {                                  \
    return sub_group_non_uniform_all(X == sub_group_broadcast_first(X));       \
  }                                                                            \
  T sub_group_shuffle(T X, uint Id) { return shuffle(X, Id); }                 \
  T sub_group_shuffle_xor(T X, uint M) { return shuffle(X, lane() ^ M); }      \
  T sub_group_shuffle_up(T X, uint N) { return shuffle(X, lane() - N); }       \
  T sub_group_shuffle_down(T X, uint N) { return shuffle(X, lane() + N); }     \
  T intel_sub_group_shuffle(T X, uint Id) { return shuffle(X, Id); }           \
  T intel_sub_group_shuffle_xor(T X, uint M) {                                 \
    return shuffle(X, lane() ^ M);                                             \
  }                                                                            \
  T intel_sub_group_shuffle_down(T Current, T Next, uint N) {                  \
    uint Id = lane() + N;                                                      \
    T Near = shuffle(Current, Id % lanes());                                   \
    T Far = shuffle(Next, Id % lanes());                                       \
    return Id < lanes() ? Near : Far;                                          \
  }                                                                            \
  T intel_sub_group_shuffle_up(T Previous, T Current, uint N) {                \
    return intel_sub_group_shuffle_down(Previous, Current, lanes() - N);       \
  }
EACH_SIGNED(EXCHANGES)
EACH_FLOAT(EXCHANGES)

} // namespace opencl
