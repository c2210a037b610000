#pragma once

#include <sycl/detail/closures.hpp>
#include <sycl/device.hpp>
#include <sycl/event.hpp>
#include <sycl/ext/oneapi/device_global.hpp>
#include <sycl/interop_handle.hpp>
#include <sycl/local_accessor.hpp>

namespace sycl {

enum class bundle_state;
template <bundle_state State> class kernel_bundle;

namespace detail {

struct handler_access;

template <class Name, class Range, class Props, class... Rest>
void launch_with_reductions(handler &, const Range &, const Props &,
                            Rest &&...);

template <class T>
inline constexpr bool is_properties =
    ext::oneapi::experimental::is_property_list_v<T>;

template <class T, class Props>
using device_global = ext::oneapi::experimental::device_global<T, Props>;
template <class T> using scalar_of = std::remove_all_extents_t<T>;

/// The address of a run of `Unit`s in a device_global of T.
template <class T, class Unit>
Unit *part_of_global(void *storage, std::size_t start, std::size_t count) {
  constexpr std::size_t size = sizeof(T) / sizeof(Unit);
  if (start > size || count > size - start)
    throw_error(errc::invalid, "the copy goes past the device_global's end");
  return static_cast<Unit *>(storage) + start;
}

/// One end of an explicit copy or fill.
struct memory_operand {
  template <class T, int Dims, access_mode Mode>
  memory_operand(const accessor_base<T, Dims, Mode, device_storage> &acc)
      : access(&accessor_internals::storage(acc)),
        part(accessor_internals::window_of(acc)) {}
  memory_operand(const void *pointer, std::size_t bytes)
      : pointer(pointer), part{1, range<1>(bytes), range<1>(bytes), id<1>()} {}

  const buffer_access *access = nullptr;
  const void *pointer = nullptr;
  window part;
};

} // namespace detail

class LANEWISE_API handler {
  template <class T, int Dims, access_mode Mode>
  using buffer_accessor =
      detail::accessor_base<T, Dims, Mode, detail::device_storage>;
  using unnamed = detail::unnamed_kernel;

public:
  handler(const handler &) = delete;
  handler &operator=(const handler &) = delete;

  template <class T, int Dims, access_mode Mode>
  void require(const buffer_accessor<T, Dims, Mode> &acc) {
    require(detail::accessor_internals::storage(acc));
  }
  void depends_on(const event &depEvent);
  void depends_on(const std::vector<event> &depEvents);

  // Kernels

  template <class KernelName = unnamed, class KernelType>
  void single_task(const KernelType &kernelFunc) {
    begin_command();
    launch<KernelName, detail::single_task_closure<KernelType>>({}, kernelFunc);
  }
  template <class KernelName = unnamed, class Props, class KernelType,
            detail::require<detail::is_properties<Props>> = 0>
  void single_task(Props, const KernelType &kernelFunc) {
    begin_command();
    launch<KernelName, detail::single_task_closure<KernelType>, Props>(
        {}, kernelFunc);
  }
  void single_task(const kernel &kernelObject);

  // The range is followed by an optional offset or properties, then by any
  // reductions and the kernel. Fixed dimensions let it be a number or a list.
  template <class KernelName = unnamed, class... Rest>
  void parallel_for(range<1> size, Rest &&...rest) {
    dispatch<KernelName>(size, rest...);
  }
  template <class KernelName = unnamed, class... Rest>
  void parallel_for(range<2> size, Rest &&...rest) {
    dispatch<KernelName>(size, rest...);
  }
  template <class KernelName = unnamed, class... Rest>
  void parallel_for(range<3> size, Rest &&...rest) {
    dispatch<KernelName>(size, rest...);
  }
  template <class KernelName = unnamed, int Dims, class... Rest>
  void parallel_for(nd_range<Dims> space, Rest &&...rest) {
    dispatch<KernelName>(space, rest...);
  }

  template <class KernelName = unnamed, class KernelType, int Dims>
  void parallel_for_work_group(range<Dims> groups,
                               const KernelType &kernelFunc) {
    parallel_for_work_group<KernelName>(groups, range<Dims>(), kernelFunc);
  }
  template <class KernelName = unnamed, class KernelType, int Dims>
  void parallel_for_work_group(range<Dims> groups, range<Dims> groupSize,
                               const KernelType &kernelFunc) {
    begin_command();
    launch<KernelName, detail::work_group_closure<KernelType, Dims>>(
        {detail::launch_shape::hierarchical, groups, groupSize, id<Dims>()},
        kernelFunc);
  }

  template <class T> void set_arg(int argIndex, const T &arg) {
    if constexpr (std::is_trivially_copyable_v<T>)
      set_argument(argIndex, __builtin_addressof(arg), sizeof(T), nullptr);
    else
      set_argument(argIndex, __builtin_addressof(arg), sizeof(T),
                   detail::copy_closure<T>);
    note_accessor(argIndex, __builtin_addressof(arg));
  }
  template <class... Ts> void set_args(const Ts &...args) {
    [[maybe_unused]] int index = 0;
    (set_arg(index++, args), ...);
  }

  template <bundle_state State>
  void use_kernel_bundle(const kernel_bundle<State> &execBundle) {
    static_assert(State == decltype(State)::executable,
                  "a command group can use only an executable bundle");
    use_bundle(execBundle);
  }

  template <auto &SpecName>
  void set_specialization_constant(
      typename std::remove_reference_t<decltype(SpecName)>::value_type value) {
    set_constant(&SpecName, __builtin_addressof(value), sizeof(value));
  }
  template <auto &SpecName> auto get_specialization_constant() const {
    using type =
        typename std::remove_reference_t<decltype(SpecName)>::value_type;
    std::remove_const_t<type> value = default_value(SpecName);
    get_constant(&SpecName, __builtin_addressof(value));
    return value;
  }

  template <class T> void host_task(T &&callable) {
    using function = detail::host_function_of<std::decay_t<T>>;
    add_host_task(
        [](const void *from) -> detail::host_function * {
          auto *source =
              *static_cast<std::remove_reference_t<T> *const *>(from);
          return new function(static_cast<T &&>(*source));
        },
        std::array{__builtin_addressof(callable)}.data(),
        !std::is_invocable_v<std::decay_t<T> &>);
  }

  // Unified shared memory

  void memcpy(void *dest, const void *src, std::size_t numBytes) {
    add_copy({src, numBytes}, {dest, numBytes});
  }
  template <class T> void copy(const T *src, T *dest, std::size_t count) {
    memcpy(dest, src, count * sizeof(T));
  }
  void memset(void *ptr, int value, std::size_t numBytes) {
    fill(ptr, static_cast<unsigned char>(value), numBytes);
  }
  template <class T> void fill(void *ptr, const T &pattern, std::size_t count) {
    add_fill({ptr, count * sizeof(T)}, __builtin_addressof(pattern), sizeof(T));
  }
  // Hints, which only order commands where all memory is the host's.
  void prefetch(const void *ptr, std::size_t numBytes);
  void mem_advise(const void *, std::size_t, int) { begin_command(); }

  // Explicit operations on buffers

  template <class T, int Dims, access_mode Mode>
  void copy(const buffer_accessor<T, Dims, Mode> &src, void *dest) {
    add_copy(src, {dest, src.byte_size()});
  }
  template <class T, int Dims, access_mode Mode>
  void copy(const void *src, const buffer_accessor<T, Dims, Mode> &dest) {
    add_copy({src, dest.byte_size()}, written(dest));
  }
  template <class T, int Dims, access_mode Mode, class DestT>
  void copy(const buffer_accessor<T, Dims, Mode> &src,
            std::shared_ptr<DestT> dest) {
    copy(src, dest.get());
    keep_alive(std::move(dest));
  }
  template <class SrcT, class T, int Dims, access_mode Mode>
  void copy(std::shared_ptr<SrcT> src,
            const buffer_accessor<T, Dims, Mode> &dest) {
    copy(src.get(), dest);
    keep_alive(std::move(src));
  }
  template <class SrcT, int SrcDims, access_mode SrcMode, class T, int Dims,
            access_mode Mode>
  void copy(const buffer_accessor<SrcT, SrcDims, SrcMode> &src,
            const buffer_accessor<T, Dims, Mode> &dest) {
    add_copy(src, written(dest));
  }
  template <class T, int Dims, access_mode Mode>
  void fill(const buffer_accessor<T, Dims, Mode> &dest,
            const std::remove_const_t<T> &pattern) {
    add_fill(written(dest), __builtin_addressof(pattern), sizeof(T));
  }
  template <class T, int Dims, access_mode Mode>
  void update_host(const buffer_accessor<T, Dims, Mode> &acc) {
    add_host_update(detail::accessor_internals::storage(acc));
  }

  // sycl_ext_oneapi_device_global

  template <class T, class Props>
  void memcpy(detail::device_global<T, Props> &dest, const void *src,
              std::size_t numBytes = sizeof(T), std::size_t offset = 0) {
    memcpy(detail::part_of_global<T, char>(
               global_storage(detail::storage_of(dest), sizeof(T)), offset,
               numBytes),
           src, numBytes);
  }
  template <class T, class Props>
  void memcpy(void *dest, const detail::device_global<T, Props> &src,
              std::size_t numBytes = sizeof(T), std::size_t offset = 0) {
    memcpy(dest,
           detail::part_of_global<T, const char>(
               global_storage(detail::storage_of(src), sizeof(T)), offset,
               numBytes),
           numBytes);
  }
  template <class T, class Props>
  void copy(const detail::scalar_of<T> *src,
            detail::device_global<T, Props> &dest,
            std::size_t count = sizeof(T) / sizeof(detail::scalar_of<T>),
            std::size_t startIndex = 0) {
    copy(src,
         detail::part_of_global<T, detail::scalar_of<T>>(
             global_storage(detail::storage_of(dest), sizeof(T)), startIndex,
             count),
         count);
  }
  template <class T, class Props>
  void copy(const detail::device_global<T, Props> &src,
            std::remove_const_t<detail::scalar_of<T>> *dest,
            std::size_t count = sizeof(T) / sizeof(detail::scalar_of<T>),
            std::size_t startIndex = 0) {
    copy(detail::part_of_global<T, const detail::scalar_of<T>>(
             global_storage(detail::storage_of(src), sizeof(T)), startIndex,
             count),
         dest, count);
  }

  // sycl_ext_oneapi_enqueue_barrier

  void ext_oneapi_barrier();
  void ext_oneapi_barrier(const std::vector<event> &waitList);

private:
  friend class lanewise::CommandGroup;
  friend detail::handler_access;
  friend queue;

  explicit handler(lanewise::CommandGroup &group) : m_group(group) {}

  template <class T, int Dims, access_mode Mode>
  static detail::memory_operand
  written(const buffer_accessor<T, Dims, Mode> &dest) {
    static_assert(Mode != access_mode::read,
                  "the destination must not be a read-only accessor");
    return dest;
  }

  template <class Space, class Kernel> struct closure_for;
  template <int Dims, class Kernel> struct closure_for<range<Dims>, Kernel> {
    using type = detail::range_closure<Kernel, Dims>;
  };
  template <int Dims, class Kernel> struct closure_for<nd_range<Dims>, Kernel> {
    using type = detail::nd_range_closure<Kernel, Dims>;
  };

  template <class Name, class Space, class Kernel>
  void dispatch(const Space &space, const Kernel &kernelFunc) {
    begin_command();
    if constexpr (std::is_same_v<Kernel, kernel>)
      add_kernel(kernelFunc, space);
    else
      launch<Name, typename closure_for<Space, Kernel>::type>(space,
                                                              kernelFunc);
  }

  template <class Name, class Space, class First, class Second, class... Rest>
  void dispatch(const Space &space, First &first, Second &second,
                Rest &...rest) {
    using leading = std::remove_const_t<First>;
    using closure =
        typename closure_for<Space, std::remove_const_t<Second>>::type;
    begin_command();
    if constexpr (std::is_same_v<leading, id<Space::dimensions>>)
      launch<Name, closure>({space, first}, second, rest...);
    else if constexpr (!detail::is_properties<leading>)
      detail::launch_with_reductions<Name>(
          *this, space, detail::no_properties(), first, second, rest...);
    else if constexpr (sizeof...(Rest) > 0)
      detail::launch_with_reductions<Name>(*this, space, first, second,
                                           rest...);
    else
      launch<Name, closure, leading>(space, second);
  }

  /// The kernel's attributes are those of `UserKernel`, if that is not void.
  template <class Name, class Closure, class Props = detail::no_properties,
            class UserKernel = void, class Kernel>
  void launch(const detail::launch_shape &shape, const Kernel &kernelFunc) {
    lanewise::KernelDescriptor &descriptor = detail::descriptor_of<
        std::conditional_t<std::is_same_v<Name, unnamed>, Kernel, Name>,
        Closure::form, Closure::dimensions, Props,
        std::conditional_t<std::is_void_v<UserKernel>, Kernel, UserKernel>,
        Closure>();
    detail::closure_copier copier = nullptr;
    if constexpr (!__is_trivially_copyable(Kernel))
      copier = detail::copy_closure<Kernel>;
    add_kernel(descriptor, shape, __builtin_addressof(kernelFunc),
               sizeof(Kernel), alignof(Kernel), copier);
  }

  /// Throws if the command group already has a command.
  void begin_command();
  void require(const detail::buffer_access &access);
  void add_kernel(lanewise::KernelDescriptor &descriptor,
                  const detail::launch_shape &shape, const void *kernelFunc,
                  std::size_t size, std::size_t alignment,
                  detail::closure_copier copier);
  void add_kernel(const kernel &kernelObject,
                  const detail::launch_shape &shape);
  void set_argument(int index, const void *value, std::size_t size,
                    detail::closure_copier copier);
  // A kernel from OpenCL C or SPIR-V takes an accessor as a pointer.
  static void note_accessor(int, const volatile void *) {}
  template <class T, int Dims, access_mode Mode>
  void note_accessor(int index, const buffer_accessor<T, Dims, Mode> *acc) {
    note_buffer(index, detail::accessor_internals::storage(*acc));
  }
  template <class T, int Dims, access_mode Mode>
  void note_accessor(int index,
                     const detail::local_accessor_base<T, Dims, Mode> *acc) {
    note_local_memory(index, acc->byte_size());
  }
  void note_buffer(int index, const detail::buffer_access &access);
  void note_local_memory(int index, std::size_t bytes);
  void use_bundle(const detail::handle<lanewise::Bundle> &bundle);
  void set_constant(const void *name, const void *value, std::size_t size);
  void get_constant(const void *name, void *value) const;
  void add_host_task(detail::host_function *(*make)(const void *),
                     const void *callable, bool takes_handle);
  void add_copy(const detail::memory_operand &src,
                const detail::memory_operand &dest);
  void add_fill(const detail::memory_operand &dest, const void *pattern,
                std::size_t size);
  void add_host_update(const detail::buffer_access &access);
  void *global_storage(const void *variable, std::size_t size);
  void keep_alive(std::shared_ptr<const void> object);

  lanewise::CommandGroup &m_group;
};

namespace detail {

/// Lets reductions and streams build one command from several steps, which run
/// in the order they are added.
struct LANEWISE_API handler_access {
  template <class Name, class UserKernel = void, class Space, class Props,
            class Kernel>
  static void launch(handler &cgh, const Space &space, const Props &,
                     const Kernel &kernel) {
    cgh.launch<Name, typename handler::closure_for<Space, Kernel>::type, Props,
               UserKernel>(space, kernel);
  }
  template <class Name, class Props, class Kernel>
  static void launch_single(handler &cgh, const Props &, const Kernel &kernel) {
    cgh.launch<Name, single_task_closure<Kernel>, Props>({}, kernel);
  }

  /// Its arguments are those of `set_args`.
  static void launch_free_function(handler &cgh,
                                   lanewise::KernelDescriptor &descriptor,
                                   const launch_shape &shape);

  /// Uninitialised device memory that lives until the command ends.
  static void *temporary(handler &cgh, std::size_t bytes,
                         std::size_t alignment);
  static void zero(handler &cgh, void *memory, std::size_t bytes);
  /// Runs on the host after the last step, before the command completes.
  static void after(handler &cgh, std::function<void()> action);
  static std::size_t compute_units(handler &cgh);
  static device device_of(handler &cgh);

  static lanewise::CommandGroup &group_of(handler &cgh) { return cgh.m_group; }
};

} // namespace detail
} // namespace sycl
