// The functions that portable IR may call besides LLVM intrinsics and those of
// math_functions.def. They have no definitions: each back end lowers them.
//
// Portable IR is a stored format, so a builtin's name and meaning never change.
#pragma once

#include <stddef.h>
#include <stdint.h>

namespace lanewise {

enum class GroupScope : uint32_t { SubGroup, WorkGroup };

/// The same numbers as `sycl::memory_scope`.
enum class MemoryScope : uint32_t {
  WorkItem,
  SubGroup,
  WorkGroup,
  Device,
  System
};

/// `Min` and `Max` are signed for integers, and `a < b ? a : b` and its mirror
/// for floating point.
enum class GroupOperation : uint32_t {
  Add,
  Multiply,
  Min,
  Max,
  UnsignedMin,
  UnsignedMax,
  And,
  Or,
  Xor
};

} // namespace lanewise

/// X(type, suffix) for each type that collectives take.
#define LANEWISE_COLLECTIVE_TYPES(X)                                           \
  X(int8_t, i8)                                                                \
  X(int16_t, i16)                                                              \
  X(int32_t, i32)                                                              \
  X(int64_t, i64)                                                              \
  X(float, f32)                                                                \
  X(double, f64)

extern "C" {

/// True in device code and false on the host. Only the side taken survives.
bool __lanewise_is_device() noexcept;

// Dimension 0 varies fastest, so it is SYCL's last. Dimensions that a launch
// lacks have size 1 and id 0. A global id includes the global offset.
size_t __lanewise_global_id(uint32_t Dimension) noexcept;
size_t __lanewise_global_size(uint32_t Dimension) noexcept;
size_t __lanewise_global_offset(uint32_t Dimension) noexcept;
size_t __lanewise_local_id(uint32_t Dimension) noexcept;
size_t __lanewise_local_size(uint32_t Dimension) noexcept;
size_t __lanewise_group_id(uint32_t Dimension) noexcept;
size_t __lanewise_group_count(uint32_t Dimension) noexcept;

uint32_t __lanewise_sub_group_local_id() noexcept;
uint32_t __lanewise_sub_group_id() noexcept;
uint32_t __lanewise_sub_group_count() noexcept;
/// The number of work-items in this sub-group; the last may be partial.
uint32_t __lanewise_sub_group_size() noexcept;
/// The kernel's sub-group size, a constant once the target is known.
uint32_t __lanewise_sub_group_max_size() noexcept;

/// The work-group's block of launch-sized local memory, aligned to 128 bytes.
void *__lanewise_local_memory() noexcept;
/// A block of local memory for each call that remains after inlining. Both
/// arguments are constants.
void *__lanewise_static_local_memory(size_t Bytes, size_t Alignment) noexcept;

/// Starts a hierarchical kernel, whose code then acts once for the work-group.
void __lanewise_work_group_scope() noexcept;
/// Starts a function that such a kernel calls for each of its work-items.
void __lanewise_work_item_scope() noexcept;
/// In such a kernel, each work-item's own block of memory.
void *__lanewise_private_memory() noexcept;
/// An offset in that block for each call that remains after inlining. Both
/// arguments are constants.
size_t __lanewise_reserve_private(size_t Bytes, size_t Alignment) noexcept;

// Scopes and operations are constants. Ids are local linear ids in the scope.
void __lanewise_barrier(lanewise::GroupScope) noexcept;
bool __lanewise_any(lanewise::GroupScope, bool Predicate) noexcept;
/// Bit N is the predicate of the sub-group's work-item N.
uint64_t __lanewise_ballot(bool Predicate) noexcept;

// A broadcast's id is the same in the whole group. A shuffle's may differ, and
// one outside the sub-group gives an unspecified value. An exclusive scan gives
// the first work-item the operation's identity.
#define LANEWISE_DECLARE_COLLECTIVES(T, Suffix)                                \
  T __lanewise_shuffle_##Suffix(T Value, uint32_t Id) noexcept;                \
  T __lanewise_broadcast_##Suffix(lanewise::GroupScope, T Value,               \
                                  uint32_t Id) noexcept;                       \
  T __lanewise_reduce_##Suffix(lanewise::GroupScope, T Value,                  \
                               lanewise::GroupOperation) noexcept;             \
  T __lanewise_inclusive_scan_##Suffix(lanewise::GroupScope, T Value,          \
                                       lanewise::GroupOperation) noexcept;     \
  T __lanewise_exclusive_scan_##Suffix(lanewise::GroupScope, T Value,          \
                                       lanewise::GroupOperation) noexcept;
LANEWISE_COLLECTIVE_TYPES(LANEWISE_DECLARE_COLLECTIVES)
#undef LANEWISE_DECLARE_COLLECTIVES

/// The scope of the atomic operation or fence that comes next. One that has
/// none, or whose scope or order is not a constant, has the system's.
void __lanewise_atomic_scope(lanewise::MemoryScope) noexcept;

/// The address of a specialization constant's value. `Id` is the address of a
/// constant global whose bytes are the default value.
const void *__lanewise_specialization_constant(const void *Id) noexcept;

/// Prints as the C library's printf does, once for each work-item.
int __lanewise_printf(const char *Format, ...) noexcept;
/// Prints the message of a failed assertion and ends the program.
[[noreturn]] void __lanewise_assert_fail(const char *Expression,
                                         const char *File, uint32_t Line,
                                         const char *Function) noexcept;
}
