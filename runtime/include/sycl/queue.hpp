#pragma once

#include <sycl/context.hpp>
#include <sycl/device_selector.hpp>
#include <sycl/handler.hpp>

namespace sycl {
namespace detail {

/// The events that a shortcut waits for. It only borrows them.
class dependencies {
public:
  dependencies() = default;
  dependencies(const event &one) : m_first(&one), m_count(1) {}
  dependencies(const std::vector<event> &all)
      : m_first(all.data()), m_count(all.size()) {}
  dependencies(const std::initializer_list<event> &all)
      : m_first(all.begin()), m_count(all.size()) {}

  const event *begin() const { return m_first; }
  const event *end() const { return m_first + m_count; }

private:
  const event *m_first = nullptr;
  std::size_t m_count = 0;
};

template <class T>
inline constexpr bool are_dependencies =
    std::is_same_v<T, event> || std::is_same_v<T, std::vector<event>> ||
    std::is_same_v<T, dependencies>;

} // namespace detail

class LANEWISE_API queue : public detail::handle<lanewise::Queue>,
                           public detail::with_info<queue>,
                           public detail::with_properties<queue> {
  using dependencies = detail::dependencies;
  using unnamed = detail::unnamed_kernel;

public:
  explicit queue(const property_list &propList = {});
  explicit queue(const async_handler &asyncHandler,
                 const property_list &propList = {});
  explicit queue(const device &dev, const property_list &propList = {});
  explicit queue(const device &dev, const async_handler &asyncHandler,
                 const property_list &propList = {});
  explicit queue(const context &ctx, const device &dev,
                 const property_list &propList = {});
  explicit queue(const context &ctx, const device &dev,
                 const async_handler &asyncHandler,
                 const property_list &propList = {});

  template <class Selector, detail::if_selector<Selector> = 0>
  explicit queue(const Selector &selector, const property_list &propList = {})
      : queue(device(selector), propList) {}
  template <class Selector, detail::if_selector<Selector> = 0>
  explicit queue(const Selector &selector, const async_handler &asyncHandler,
                 const property_list &propList = {})
      : queue(device(selector), asyncHandler, propList) {}
  template <class Selector, detail::if_selector<Selector> = 0>
  explicit queue(const context &ctx, const Selector &selector,
                 const property_list &propList = {})
      : queue(ctx, device(selector), propList) {}
  template <class Selector, detail::if_selector<Selector> = 0>
  explicit queue(const context &ctx, const Selector &selector,
                 const async_handler &asyncHandler,
                 const property_list &propList = {})
      : queue(ctx, device(selector), asyncHandler, propList) {}

  backend get_backend() const noexcept;
  context get_context() const;
  device get_device() const;
  bool is_in_order() const;

  template <class T> event submit(T cgf) { return enqueue({}, call<T>, &cgf); }
  /// Falling back to the secondary queue is optional, and not done.
  template <class T> event submit(T cgf, const queue &) { return submit(cgf); }

  void wait();
  void wait_and_throw();
  void throw_asynchronous();

  // Kernels. After the range and any events come the handler's arguments.

  template <class KernelName = unnamed, class First, class... Rest>
  event single_task(const First &first, const Rest &...rest) {
    if constexpr (detail::are_dependencies<First>)
      return submit_after(
          first, [&](handler &cgh) { cgh.single_task<KernelName>(rest...); });
    else
      return submit(
          [&](handler &cgh) { cgh.single_task<KernelName>(first, rest...); });
  }
  template <class KernelName = unnamed, class... Rest>
  event single_task(std::initializer_list<event> deps, const Rest &...rest) {
    return single_task<KernelName>(dependencies(deps), rest...);
  }

#define LANEWISE_PARALLEL_FOR(Space, ...)                                      \
  template <class KernelName = unnamed, __VA_ARGS__>                           \
  event parallel_for(Space space, Rest &&...rest) {                            \
    return launch<KernelName>(space, rest...);                                 \
  }                                                                            \
  template <class KernelName = unnamed, __VA_ARGS__>                           \
  event parallel_for(Space space, std::initializer_list<event> deps,           \
                     Rest &&...rest) {                                         \
    return launch_after<KernelName>(deps, space, rest...);                     \
  }
  LANEWISE_PARALLEL_FOR(range<1>, class... Rest)
  LANEWISE_PARALLEL_FOR(range<2>, class... Rest)
  LANEWISE_PARALLEL_FOR(range<3>, class... Rest)
  LANEWISE_PARALLEL_FOR(nd_range<Dims>, int Dims, class... Rest)
#undef LANEWISE_PARALLEL_FOR

  // Unified shared memory

  event memcpy(void *dest, const void *src, std::size_t numBytes,
               dependencies deps = {});
  template <class T>
  event copy(const T *src, T *dest, std::size_t count, dependencies deps = {}) {
    return memcpy(dest, src, count * sizeof(T), deps);
  }
  event memset(void *ptr, int value, std::size_t numBytes,
               dependencies deps = {});
  template <class T>
  event fill(void *ptr, const T &pattern, std::size_t count,
             dependencies deps = {}) {
    return submit_after(deps,
                        [&](handler &cgh) { cgh.fill(ptr, pattern, count); });
  }
  event prefetch(const void *ptr, std::size_t numBytes, dependencies deps = {});
  event mem_advise(const void *ptr, std::size_t numBytes, int advice,
                   dependencies deps = {});

  // Explicit operations on buffers, through placeholder accessors

  template <class Src, class Dest> event copy(const Src &src, Dest &&dest) {
    return submit([&](handler &cgh) {
      require_if_accessor(cgh, src, 0);
      require_if_accessor(cgh, dest, 0);
      cgh.copy(src, dest);
    });
  }
  template <class Accessor>
  event fill(const Accessor &dest,
             const typename Accessor::value_type &pattern) {
    return submit([&](handler &cgh) {
      cgh.require(dest);
      cgh.fill(dest, pattern);
    });
  }
  template <class Accessor> event update_host(const Accessor &acc) {
    return submit([&](handler &cgh) {
      cgh.require(acc);
      cgh.update_host(acc);
    });
  }

  // sycl_ext_oneapi_device_global. The `copy` above takes a whole variable.

  template <class T, class Props>
  event memcpy(detail::device_global<T, Props> &dest, const void *src,
               std::size_t numBytes = sizeof(T), std::size_t offset = 0,
               dependencies deps = {}) {
    return submit_after(
        deps, [&](handler &cgh) { cgh.memcpy(dest, src, numBytes, offset); });
  }
  template <class T, class Props>
  event memcpy(void *dest, const detail::device_global<T, Props> &src,
               std::size_t numBytes = sizeof(T), std::size_t offset = 0,
               dependencies deps = {}) {
    return submit_after(
        deps, [&](handler &cgh) { cgh.memcpy(dest, src, numBytes, offset); });
  }
  template <class T, class Props>
  event copy(const detail::scalar_of<T> *src,
             detail::device_global<T, Props> &dest, std::size_t count,
             std::size_t startIndex = 0, dependencies deps = {}) {
    return submit_after(
        deps, [&](handler &cgh) { cgh.copy(src, dest, count, startIndex); });
  }
  template <class T, class Props>
  event copy(const detail::device_global<T, Props> &src,
             std::remove_const_t<detail::scalar_of<T>> *dest, std::size_t count,
             std::size_t startIndex = 0, dependencies deps = {}) {
    return submit_after(
        deps, [&](handler &cgh) { cgh.copy(src, dest, count, startIndex); });
  }

  // Other extensions

  event ext_oneapi_submit_barrier();
  event ext_oneapi_submit_barrier(const std::vector<event> &waitList);
  bool khr_empty() const;
  bool ext_oneapi_empty() const { return khr_empty(); }
  /// Commands start without being flushed.
  void khr_flush() const {}
  void ext_oneapi_prod() {}

private:
  friend with_properties;
  const property_list &properties() const noexcept;

  // oneDPL keeps two words of its own in a queue's place.
  [[maybe_unused]] void *m_padding = nullptr;

  event enqueue(dependencies deps, void (*describe)(void *, handler &),
                void *cgf);

  template <class T> static void call(void *cgf, handler &cgh) {
    (*static_cast<T *>(cgf))(cgh);
  }
  template <class T> event submit_after(dependencies deps, T cgf) {
    return enqueue(deps, call<T>, &cgf);
  }

  template <class Name, class Space, class First, class... Rest>
  event launch(const Space &space, First &first, Rest &...rest) {
    if constexpr (detail::are_dependencies<std::remove_const_t<First>>)
      return launch_after<Name>(first, space, rest...);
    else
      return launch_after<Name>({}, space, first, rest...);
  }
  template <class Name, class Space, class... Rest>
  event launch_after(dependencies deps, const Space &space, Rest &...rest) {
    auto cgf = [&](handler &cgh) { cgh.dispatch<Name>(space, rest...); };
    return enqueue(deps, call<decltype(cgf)>, &cgf);
  }

  template <class Accessor>
  static auto require_if_accessor(handler &cgh, const Accessor &acc, int)
      -> decltype(cgh.require(acc)) {
    cgh.require(acc);
  }
  template <class Pointer>
  static void require_if_accessor(handler &, const Pointer &, long) {}
};

} // namespace sycl

template <> struct std::hash<sycl::queue> : sycl::detail::handle_hash {};
