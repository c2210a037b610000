// What a device runs for each form of launch: the user's kernel, called with
// the objects that SYCL passes it.
#pragma once

#include <sycl/detail/buffer_base.hpp>
#include <sycl/detail/kernel_entry.hpp>
#include <sycl/kernel_handler.hpp>
#include <sycl/nd_item.hpp>

namespace sycl::detail {

struct unnamed_kernel;
using no_properties = ext::oneapi::experimental::empty_properties_t;

template <class Kernel, class... Args>
constexpr auto accepts(int)
    -> decltype((void)std::declval<const Kernel &>()(std::declval<Args>()...),
                true) {
  return true;
}
template <class, class...> constexpr bool accepts(...) { return false; }

/// The index is an lvalue, as kernels are often written with `auto &`.
template <class Kernel, class Index>
void call_kernel(const Kernel &kernel, Index index) {
  if constexpr (accepts<Kernel, Index &, kernel_handler>(0))
    kernel(index, make_kernel_handler());
  else
    kernel(index);
}

template <class Kernel> struct single_task_closure {
  static constexpr auto form = lanewise::KernelForm::SingleTask;
  static constexpr int dimensions = 1;

  void operator()() const {
    if constexpr (accepts<Kernel, kernel_handler>(0))
      kernel(make_kernel_handler());
    else
      kernel();
  }

  Kernel kernel;
};

template <class Kernel, int Dims> struct range_closure {
  static constexpr auto form = lanewise::KernelForm::Range;
  static constexpr int dimensions = Dims;

  void operator()() const {
    constexpr bool with_offset =
        accepts<Kernel, item<Dims> &, kernel_handler>(0) ||
        accepts<Kernel, item<Dims> &>(0);
    call_kernel(kernel, builder::item<Dims, with_offset>());
  }

  Kernel kernel;
};

template <class Kernel, int Dims> struct nd_range_closure {
  static constexpr auto form = lanewise::KernelForm::NdRange;
  static constexpr int dimensions = Dims;

  void operator()() const { call_kernel(kernel, builder::nd_item<Dims>()); }

  Kernel kernel;
};

template <class Kernel, int Dims> struct work_group_closure {
  static constexpr auto form = lanewise::KernelForm::NdRange;
  static constexpr int dimensions = Dims;

  void operator()() const {
    if constexpr (accepts<Kernel, const group<Dims> &, kernel_handler>(0))
      builder::run_work_group<Dims>(kernel, make_kernel_handler());
    else
      builder::run_work_group<Dims>(kernel);
  }

  Kernel kernel;
};

/// The index space of a launch.
struct launch_shape {
  enum kind_type { single, plain, grouped, hierarchical };

  launch_shape() : launch_shape(single, range<1>(1), range<1>(1), id<1>()) {}
  template <int Dims>
  launch_shape(const range<Dims> &size, const id<Dims> &offset = {})
      : launch_shape(plain, size, size, offset) {}
  template <int Dims>
  launch_shape(const nd_range<Dims> &space)
      : launch_shape(grouped, space.get_global_range(), space.get_local_range(),
                     space.get_offset()) {}
  template <int Dims>
  launch_shape(kind_type kind, const range<Dims> &global,
               const range<Dims> &local, const id<Dims> &offset)
      : kind(kind), dimensions(Dims), global(global), local(local),
        offset(offset) {}

  kind_type kind;
  int dimensions;
  /// A hierarchical launch counts work-groups here.
  extents global;
  /// Unused by a plain launch. A hierarchical one may leave it open, as 0.
  extents local;
  extents offset;
};

using closure_copier = void (*)(void *bytes, const void *kernel);

/// Runs the copy constructors of the accessors in a kernel.
template <class Kernel> void copy_closure(void *bytes, const void *kernel) {
  const Kernel copy(*static_cast<const Kernel *>(kernel));
  __builtin_memcpy(bytes, static_cast<const void *>(__builtin_addressof(copy)),
                   sizeof(Kernel));
}

} // namespace sycl::detail
