// Unified shared memory. Each untyped form is the typed one with T = void.
#pragma once

#include <sycl/queue.hpp>

namespace sycl {

namespace usm {
enum class alloc { host, device, shared, unknown };
} // namespace usm

namespace detail {

/// Null if the request cannot be met. A host allocation has no device.
LANEWISE_API void *allocate_usm(std::size_t alignment, std::size_t count,
                                std::size_t element_size, const device *dev,
                                const context &ctx, usm::alloc kind);

template <class T>
T *allocate_usm(std::size_t alignment, std::size_t count, const device *dev,
                const context &ctx, usm::alloc kind) {
  using element = std::conditional_t<std::is_void_v<T>, char, T>;
  // An alignment that is no power of two must stay so, to be refused.
  if (alignment < alignof(element) && !(alignment & (alignment - 1)))
    alignment = alignof(element);
  return static_cast<T *>(
      allocate_usm(alignment, count, sizeof(element), dev, ctx, kind));
}

} // namespace detail

template <class T = void>
T *aligned_alloc(std::size_t alignment, std::size_t count, const device &dev,
                 const context &ctx, usm::alloc kind,
                 const property_list & = {}) {
  return detail::allocate_usm<T>(alignment, count, &dev, ctx, kind);
}
template <class T = void>
T *aligned_alloc(std::size_t alignment, std::size_t count, const queue &q,
                 usm::alloc kind, const property_list & = {}) {
  return aligned_alloc<T>(alignment, count, q.get_device(), q.get_context(),
                          kind);
}
template <class T = void>
T *malloc(std::size_t count, const device &dev, const context &ctx,
          usm::alloc kind, const property_list & = {}) {
  return aligned_alloc<T>(0, count, dev, ctx, kind);
}
template <class T = void>
T *malloc(std::size_t count, const queue &q, usm::alloc kind,
          const property_list & = {}) {
  return aligned_alloc<T>(0, count, q, kind);
}

template <class T = void>
T *aligned_alloc_device(std::size_t alignment, std::size_t count,
                        const device &dev, const context &ctx,
                        const property_list & = {}) {
  return aligned_alloc<T>(alignment, count, dev, ctx, usm::alloc::device);
}
template <class T = void>
T *aligned_alloc_device(std::size_t alignment, std::size_t count,
                        const queue &q, const property_list & = {}) {
  return aligned_alloc<T>(alignment, count, q, usm::alloc::device);
}
template <class T = void>
T *malloc_device(std::size_t count, const device &dev, const context &ctx,
                 const property_list & = {}) {
  return aligned_alloc<T>(0, count, dev, ctx, usm::alloc::device);
}
template <class T = void>
T *malloc_device(std::size_t count, const queue &q,
                 const property_list & = {}) {
  return aligned_alloc<T>(0, count, q, usm::alloc::device);
}

template <class T = void>
T *aligned_alloc_shared(std::size_t alignment, std::size_t count,
                        const device &dev, const context &ctx,
                        const property_list & = {}) {
  return aligned_alloc<T>(alignment, count, dev, ctx, usm::alloc::shared);
}
template <class T = void>
T *aligned_alloc_shared(std::size_t alignment, std::size_t count,
                        const queue &q, const property_list & = {}) {
  return aligned_alloc<T>(alignment, count, q, usm::alloc::shared);
}
template <class T = void>
T *malloc_shared(std::size_t count, const device &dev, const context &ctx,
                 const property_list & = {}) {
  return aligned_alloc<T>(0, count, dev, ctx, usm::alloc::shared);
}
template <class T = void>
T *malloc_shared(std::size_t count, const queue &q,
                 const property_list & = {}) {
  return aligned_alloc<T>(0, count, q, usm::alloc::shared);
}

template <class T = void>
T *aligned_alloc_host(std::size_t alignment, std::size_t count,
                      const context &ctx, const property_list & = {}) {
  return detail::allocate_usm<T>(alignment, count, nullptr, ctx,
                                 usm::alloc::host);
}
template <class T = void>
T *aligned_alloc_host(std::size_t alignment, std::size_t count, const queue &q,
                      const property_list & = {}) {
  return aligned_alloc_host<T>(alignment, count, q.get_context());
}
template <class T = void>
T *malloc_host(std::size_t count, const context &ctx,
               const property_list & = {}) {
  return aligned_alloc_host<T>(0, count, ctx);
}
template <class T = void>
T *malloc_host(std::size_t count, const queue &q, const property_list & = {}) {
  return aligned_alloc_host<T>(0, count, q);
}

LANEWISE_API void free(void *ptr, const context &ctx);
LANEWISE_API void free(void *ptr, const queue &q);

LANEWISE_API usm::alloc get_pointer_type(const void *ptr, const context &ctx);
LANEWISE_API device get_pointer_device(const void *ptr, const context &ctx);

namespace detail {
/// Throws what an allocation of that kind would throw.
LANEWISE_API void check_usm(const device *dev, const context &ctx,
                            usm::alloc kind);
} // namespace detail

template <class T, usm::alloc AllocKind, std::size_t Alignment = 0>
class usm_allocator {
  static_assert(AllocKind != usm::alloc::device,
                "usm_allocator cannot allocate device memory, which the host "
                "may not access");

public:
  using value_type = T;
  using propagate_on_container_copy_assignment = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  template <class U> struct rebind {
    using other = usm_allocator<U, AllocKind, Alignment>;
  };

  usm_allocator(const context &ctx, const device &dev,
                const property_list &propList = {})
      : m_context(ctx), m_device(dev), m_properties(propList) {
    detail::check_usm(&dev, ctx, AllocKind);
  }
  usm_allocator(const queue &q, const property_list &propList = {})
      : usm_allocator(q.get_context(), q.get_device(), propList) {}

  // Declaring these makes a move copy: an allocator must survive being moved.
  usm_allocator(const usm_allocator &) = default;
  usm_allocator &operator=(const usm_allocator &) = default;

  template <class U>
  usm_allocator(const usm_allocator<U, AllocKind, Alignment> &other) noexcept
      : m_context(other.m_context), m_device(other.m_device),
        m_properties(other.m_properties) {}

  T *allocate(std::size_t count) {
    T *ptr = aligned_alloc<T>(Alignment, count, m_device, m_context, AllocKind);
    if (!ptr && count)
      detail::throw_error(errc::memory_allocation,
                          "usm_allocator could not allocate the memory");
    return ptr;
  }
  void deallocate(T *ptr, std::size_t) {
    sycl::free(const_cast<std::remove_const_t<T> *>(ptr), m_context);
  }

  template <class Property> bool has_property() const noexcept {
    return m_properties.has_property<Property>();
  }
  template <class Property> Property get_property() const {
    return m_properties.get_property<Property>();
  }

  template <class U, usm::alloc KindU, std::size_t AlignmentU>
  bool operator==(const usm_allocator<U, KindU, AlignmentU> &other) const {
    return AllocKind == KindU && Alignment == AlignmentU &&
           m_context == other.m_context && m_device == other.m_device;
  }
  template <class U, usm::alloc KindU, std::size_t AlignmentU>
  bool operator!=(const usm_allocator<U, KindU, AlignmentU> &other) const {
    return !(*this == other);
  }

private:
  template <class, usm::alloc, std::size_t> friend class usm_allocator;

  context m_context;
  device m_device;
  property_list m_properties;
};

} // namespace sycl
