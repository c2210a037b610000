// sycl_ext_oneapi_enqueue_functions. Each takes a queue or a handler first.
#pragma once

#include <sycl/kernel_bundle.hpp>
#include <sycl/queue.hpp>

#define SYCL_EXT_ONEAPI_ENQUEUE_FUNCTIONS 1

namespace sycl::ext::oneapi::experimental {

template <class Range, class Properties = empty_properties_t>
class launch_config {
  static_assert(std::is_same_v<Properties, empty_properties_t>,
                "no launch property is supported; a kernel states its own "
                "properties with get(properties_tag)");

public:
  launch_config(Range range, Properties = {}) : m_range(range) {}
  const Range &get_range() const { return m_range; }

private:
  Range m_range;
};

} // namespace sycl::ext::oneapi::experimental

namespace sycl::detail {

/// Where an enqueue function sends its command.
class enqueue_target {
public:
  enqueue_target(const queue &q) : m_queue(&q) {}
  enqueue_target(handler &cgh) : m_handler(&cgh) {}

  template <class Function> void run(Function cgf) const {
    if (m_handler)
      cgf(*m_handler);
    else
      const_cast<queue *>(m_queue)->submit(cgf);
  }

private:
  const queue *m_queue = nullptr;
  handler *m_handler = nullptr;
};

template <class... Params, class... Args>
void set_parameters(handler &cgh, void (*)(Params...), const Args &...args) {
  static_assert(sizeof...(Params) == sizeof...(Args),
                "the kernel takes another number of arguments");
  cgh.set_args<Params...>(args...);
}

template <class Name, class Space, class Kernel, class... Reductions>
void enqueue_kernel(handler &cgh, const Space &space, const Kernel &function,
                    Reductions &...reductions) {
  cgh.parallel_for<Name>(space, reductions..., function);
}

template <class, class Space, class... Args>
void enqueue_kernel(handler &cgh, const Space &space, const kernel &object,
                    Args &...args) {
  cgh.set_args(args...);
  cgh.parallel_for(space, object);
}

template <class, class Space, auto *Func, class... Args>
void enqueue_kernel(handler &cgh, const Space &space,
                    const ext::oneapi::experimental::kernel_function_s<Func> &,
                    Args &...args) {
  set_parameters(cgh, Func, args...);
  handler_access::launch_free_function(
      cgh, free_function_descriptor(reinterpret_cast<const void *>(Func)),
      space);
}

} // namespace sycl::detail

namespace sycl::ext::oneapi::experimental {

template <class CommandGroupFunc>
event submit_with_event(queue q, CommandGroupFunc &&cgf) {
  return q.submit([&](handler &cgh) { cgf(cgh); });
}
template <class CommandGroupFunc>
event submit_with_event(queue q, empty_properties_t, CommandGroupFunc &&cgf) {
  return submit_with_event(std::move(q), cgf);
}
template <class CommandGroupFunc> void submit(queue q, CommandGroupFunc &&cgf) {
  submit_with_event(std::move(q), cgf);
}
template <class CommandGroupFunc>
void submit(queue q, empty_properties_t, CommandGroupFunc &&cgf) {
  submit_with_event(std::move(q), cgf);
}

template <class KernelName = sycl::detail::unnamed_kernel, class KernelType>
void single_task(sycl::detail::enqueue_target to, const KernelType &function) {
  to.run([&](handler &cgh) { cgh.single_task<KernelName>(function); });
}
template <class... Args>
void single_task(sycl::detail::enqueue_target to, const kernel &object,
                 const Args &...args) {
  to.run([&](handler &cgh) {
    cgh.set_args(args...);
    cgh.single_task(object);
  });
}
template <auto *Func, class... Args>
void single_task(sycl::detail::enqueue_target to,
                 kernel_function_s<Func> function, const Args &...args) {
  to.run([&](handler &cgh) {
    sycl::detail::enqueue_kernel<void>(cgh, sycl::detail::launch_shape(),
                                       function, args...);
  });
}

// After the range comes a kernel and its reductions, or a kernel object or
// kernel_function and its arguments.

template <class KernelName = sycl::detail::unnamed_kernel, int Dimensions,
          class... Rest>
void parallel_for(sycl::detail::enqueue_target to, range<Dimensions> size,
                  Rest &&...rest) {
  to.run([&](handler &cgh) {
    sycl::detail::enqueue_kernel<KernelName>(cgh, size, rest...);
  });
}
template <class KernelName = sycl::detail::unnamed_kernel, class... Rest>
void parallel_for(sycl::detail::enqueue_target to, std::size_t size,
                  Rest &&...rest) {
  parallel_for<KernelName>(to, range<1>(size), rest...);
}
template <class KernelName = sycl::detail::unnamed_kernel, int Dimensions,
          class Properties, class... Rest>
void parallel_for(sycl::detail::enqueue_target to,
                  launch_config<range<Dimensions>, Properties> config,
                  Rest &&...rest) {
  parallel_for<KernelName>(to, config.get_range(), rest...);
}

template <class KernelName = sycl::detail::unnamed_kernel, int Dimensions,
          class... Rest>
void nd_launch(sycl::detail::enqueue_target to, nd_range<Dimensions> space,
               Rest &&...rest) {
  to.run([&](handler &cgh) {
    sycl::detail::enqueue_kernel<KernelName>(cgh, space, rest...);
  });
}
template <class KernelName = sycl::detail::unnamed_kernel, int Dimensions,
          class Properties, class... Rest>
void nd_launch(sycl::detail::enqueue_target to,
               launch_config<nd_range<Dimensions>, Properties> config,
               Rest &&...rest) {
  nd_launch<KernelName>(to, config.get_range(), rest...);
}

inline void memcpy(sycl::detail::enqueue_target to, void *dest, const void *src,
                   std::size_t numBytes) {
  to.run([&](handler &cgh) { cgh.memcpy(dest, src, numBytes); });
}
template <class T>
void copy(sycl::detail::enqueue_target to, const T *src, T *dest,
          std::size_t count) {
  to.run([&](handler &cgh) { cgh.copy(src, dest, count); });
}
inline void memset(sycl::detail::enqueue_target to, void *ptr, int value,
                   std::size_t numBytes) {
  to.run([&](handler &cgh) { cgh.memset(ptr, value, numBytes); });
}
template <class T>
void fill(sycl::detail::enqueue_target to, T *ptr, const T &pattern,
          std::size_t count) {
  to.run([&](handler &cgh) { cgh.fill(ptr, pattern, count); });
}
inline void prefetch(sycl::detail::enqueue_target to, void *ptr,
                     std::size_t numBytes) {
  to.run([&](handler &cgh) { cgh.prefetch(ptr, numBytes); });
}
inline void mem_advise(sycl::detail::enqueue_target to, void *ptr,
                       std::size_t numBytes, int advice) {
  to.run([&](handler &cgh) { cgh.mem_advise(ptr, numBytes, advice); });
}

inline void barrier(sycl::detail::enqueue_target to) {
  to.run([](handler &cgh) { cgh.ext_oneapi_barrier(); });
}
inline void partial_barrier(sycl::detail::enqueue_target to,
                            const std::vector<event> &events) {
  to.run([&](handler &cgh) { cgh.ext_oneapi_barrier(events); });
}

} // namespace sycl::ext::oneapi::experimental
