#pragma once

#include <sycl/context.hpp>
#include <sycl/host_accessor.hpp>

namespace sycl {

template <class T> using buffer_allocator = std::allocator<T>;

namespace property::buffer {

struct use_host_ptr
    : detail::property_base<use_host_ptr, detail::property_id::use_host_ptr> {};

class use_mutex
    : public detail::property_base<use_mutex, detail::property_id::use_mutex> {
public:
  use_mutex(std::mutex &mutexRef) : m_mutex(&mutexRef) {}
  std::mutex *get_mutex_ptr() const { return m_mutex; }

private:
  friend property_list;
  void store(detail::property_values &values) const { values.mutex = m_mutex; }
  static use_mutex load(const detail::property_values &values) {
    return *values.mutex;
  }

  std::mutex *m_mutex;
};

class context_bound
    : public detail::property_base<context_bound,
                                   detail::property_id::context_bound> {
public:
  context_bound(context boundContext) : m_context(std::move(boundContext)) {}
  context get_context() const { return m_context; }

private:
  friend property_list;
  void store(detail::property_values &values) const {
    values.context = m_context;
  }
  static context_bound load(const detail::property_values &values) {
    return context(values.context);
  }

  context m_context;
};

} // namespace property::buffer

namespace detail {

template <class Iterator>
using iterator_category_of =
    typename std::iterator_traits<Iterator>::iterator_category;

template <class Container>
using data_pointer_of = decltype((void)std::size(std::declval<Container &>()),
                                 std::data(std::declval<Container &>()));

template <class T> inline constexpr bool is_weak_ptr = false;
template <class T> inline constexpr bool is_weak_ptr<std::weak_ptr<T>> = true;
template <class T> inline constexpr bool is_shared_ptr = false;
template <class T>
inline constexpr bool is_shared_ptr<std::shared_ptr<T>> = true;

} // namespace detail

template <class T, int Dimensions = 1,
          class AllocatorT = buffer_allocator<std::remove_const_t<T>>>
class buffer : public detail::typed_buffer<T, Dimensions> {
  using base = detail::typed_buffer<T, Dimensions>;
  using element = std::remove_const_t<T>;
  using extent = range<Dimensions>;

  template <class Container>
  using if_container = detail::require<
      Dimensions == 1 &&
      std::is_convertible_v<detail::data_pointer_of<Container>, const T *>>;
  template <class Iterator>
  using if_iterator = detail::require<
      Dimensions == 1 &&
      std::is_base_of_v<std::input_iterator_tag,
                        detail::iterator_category_of<Iterator>>>;
  template <class U, int Dims>
  using reinterpreted =
      buffer<U, Dims,
             typename std::allocator_traits<AllocatorT>::template rebind_alloc<
                 std::remove_const_t<U>>>;

public:
  using value_type = T;
  using reference = value_type &;
  using const_reference = const value_type &;
  using allocator_type = AllocatorT;

  buffer(const extent &size, AllocatorT alloc, const property_list &props = {})
      : buffer(detail::buffer_source(), size, alloc, props) {}
  buffer(const extent &size, const property_list &props = {})
      : buffer(size, AllocatorT(), props) {}

  buffer(element *data, const extent &size, AllocatorT alloc,
         const property_list &props = {})
      : buffer(detail::buffer_source{data, !std::is_const_v<T>}, size, alloc,
               props) {}
  buffer(element *data, const extent &size, const property_list &props = {})
      : buffer(data, size, AllocatorT(), props) {}

  // Templates, so that a null pointer prefers the two above.
  template <class = void>
  buffer(const T *data, const extent &size, AllocatorT alloc,
         const property_list &props = {})
      : buffer(detail::buffer_source{data}, size, alloc, props) {}
  template <class = void>
  buffer(const T *data, const extent &size, const property_list &props = {})
      : buffer(data, size, AllocatorT(), props) {}

  template <class Container, if_container<Container> = 0>
  buffer(Container &data, AllocatorT alloc, const property_list &props = {})
      : buffer(std::data(data), extent(std::size(data)), alloc, props) {}
  template <class Container, if_container<Container> = 0>
  buffer(Container &data, const property_list &props = {})
      : buffer(data, AllocatorT(), props) {}

  buffer(const std::shared_ptr<T> &data, const extent &size, AllocatorT alloc,
         const property_list &props = {})
      : buffer(shared_source(data), size, alloc, props) {}
  buffer(const std::shared_ptr<T> &data, const extent &size,
         const property_list &props = {})
      : buffer(data, size, AllocatorT(), props) {}

  // Templates, so that a unique_ptr is not ambiguous.
  template <class = void>
  buffer(const std::shared_ptr<T[]> &data, const extent &size, AllocatorT alloc,
         const property_list &props = {})
      : buffer(shared_source(data), size, alloc, props) {}
  template <class = void>
  buffer(const std::shared_ptr<T[]> &data, const extent &size,
         const property_list &props = {})
      : buffer(data, size, AllocatorT(), props) {}

  template <class InputIterator, if_iterator<InputIterator> = 0>
  buffer(InputIterator first, InputIterator last, AllocatorT alloc,
         const property_list &props = {})
      : buffer(copy_of(first, last, alloc, props)) {}
  template <class InputIterator, if_iterator<InputIterator> = 0>
  buffer(InputIterator first, InputIterator last,
         const property_list &props = {})
      : buffer(first, last, AllocatorT(), props) {}

  buffer(buffer &parent, const id<Dimensions> &baseIndex,
         const extent &subRange)
      : base(parent, baseIndex, subRange), m_allocator(parent.m_allocator) {}

  AllocatorT get_allocator() const { return m_allocator; }

  template <access_mode Mode = detail::default_mode<T>,
            target Target = target::device>
  accessor<T, Dimensions, Mode, Target> get_access(handler &cgh) {
    return {*this, cgh};
  }
  template <access_mode Mode = detail::default_mode<T>,
            target Target = target::device>
  accessor<T, Dimensions, Mode, Target> get_access(handler &cgh, extent size,
                                                   id<Dimensions> offset = {}) {
    return {*this, cgh, size, offset};
  }
  template <access_mode Mode>
  accessor<T, Dimensions, Mode, target::host_buffer> get_access() {
    return {*this};
  }
  template <access_mode Mode>
  accessor<T, Dimensions, Mode, target::host_buffer>
  get_access(extent size, id<Dimensions> offset = {}) {
    return {*this, size, offset};
  }
  template <class... Args> auto get_access(Args &&...args) {
    return accessor(*this, args...);
  }
  template <class... Args> auto get_host_access(Args &&...args) {
    return host_accessor(*this, args...);
  }

  template <class Destination = std::nullptr_t>
  void set_final_data(Destination destination = nullptr) {
    if constexpr (std::is_null_pointer_v<Destination>) {
      this->set_final_writer(nullptr);
    } else if constexpr (detail::is_shared_ptr<Destination>) {
      set_final_data(typename Destination::weak_type(destination));
    } else {
      this->set_final_writer([destination](const void *data, std::size_t size) {
        write_to(destination, static_cast<const T *>(data), size / sizeof(T));
      });
    }
  }

  template <class U, int Dims>
  reinterpreted<U, Dims> reinterpret(range<Dims> size) const {
    if (size.size() * sizeof(U) != this->byte_size())
      detail::throw_error(errc::invalid,
                          "a reinterpreted buffer must cover exactly the bytes "
                          "of the original");
    using result = reinterpreted<U, Dims>;
    return result(*this, size, typename result::allocator_type(m_allocator));
  }
  template <class U, int Dims = Dimensions,
            detail::require<Dims == 1 ||
                            (Dims == Dimensions && sizeof(U) == sizeof(T))> = 0>
  reinterpreted<U, Dims> reinterpret() const {
    if constexpr (Dims == 1)
      return reinterpret<U>(range<1>(this->byte_size() / sizeof(U)));
    else
      return reinterpret<U>(this->get_range());
  }

private:
  template <class, int, class> friend class buffer;

  buffer(detail::buffer_source source, const extent &size,
         const AllocatorT &alloc, const property_list &props)
      : base(size, std::move(source), erase(alloc), props), m_allocator(alloc) {
  }
  buffer(const detail::buffer_base &same_bytes, const extent &size,
         const AllocatorT &alloc)
      : base(same_bytes, size), m_allocator(alloc) {}

  template <class Pointer>
  static detail::buffer_source shared_source(const Pointer &data) {
    return {data.get(), !std::is_const_v<T>, data};
  }

  static detail::storage_allocator erase(const AllocatorT &alloc) {
    if constexpr (std::is_same_v<AllocatorT, buffer_allocator<element>>) {
      return nullptr;
    } else {
      return [alloc = alloc](std::size_t bytes) mutable {
        constexpr std::size_t unit = sizeof(typename AllocatorT::value_type);
        std::size_t count = (bytes + unit - 1) / unit;
        auto release = [alloc, count](auto *data) mutable {
          alloc.deallocate(data, count);
        };
        return std::shared_ptr<void>(alloc.allocate(count), release);
      };
    }
  }

  template <class Iterator>
  static buffer copy_of(Iterator first, Iterator last, const AllocatorT &alloc,
                        const property_list &props) {
    if constexpr (std::is_base_of_v<std::forward_iterator_tag,
                                    detail::iterator_category_of<Iterator>>) {
      buffer copy(extent(std::distance(first, last)), alloc, props);
      std::uninitialized_copy(first, last,
                              static_cast<element *>(copy.initial_contents()));
      return copy;
    } else {
      std::vector<element> values(first, last);
      return copy_of(values.begin(), values.end(), alloc, props);
    }
  }

  template <class Destination>
  static void write_to(Destination destination, const T *data,
                       std::size_t count) {
    if constexpr (detail::is_weak_ptr<Destination>) {
      write_to(destination.lock().get(), data, count);
    } else if constexpr (std::is_same_v<Destination, void *>) {
      write_to(static_cast<element *>(destination), data, count);
    } else {
      if constexpr (std::is_pointer_v<Destination>)
        if (!destination || static_cast<const void *>(destination) == data)
          return;
      std::copy(data, data + count, destination);
    }
  }

  AllocatorT m_allocator;
};

template <class InputIterator, class AllocatorT,
          class = typename AllocatorT::value_type>
buffer(InputIterator, InputIterator, AllocatorT, const property_list & = {})
    -> buffer<typename std::iterator_traits<InputIterator>::value_type, 1,
              AllocatorT>;
template <class InputIterator>
buffer(InputIterator, InputIterator, const property_list & = {})
    -> buffer<typename std::iterator_traits<InputIterator>::value_type, 1>;

template <class T, int Dimensions, class AllocatorT,
          class = typename AllocatorT::value_type>
buffer(const T *, const range<Dimensions> &, AllocatorT,
       const property_list & = {}) -> buffer<T, Dimensions, AllocatorT>;
template <class T, int Dimensions>
buffer(const T *, const range<Dimensions> &, const property_list & = {})
    -> buffer<T, Dimensions>;
template <class T, class Size, detail::require<std::is_integral_v<Size>> = 0>
buffer(const T *, Size, const property_list & = {}) -> buffer<T, 1>;
template <class T, int Dimensions>
buffer(const std::shared_ptr<T> &, const range<Dimensions> &,
       const property_list & = {})
    -> buffer<std::remove_extent_t<T>, Dimensions>;

template <class Container, class AllocatorT,
          class = detail::data_pointer_of<Container>,
          class = typename AllocatorT::value_type>
buffer(Container &, AllocatorT, const property_list & = {})
    -> buffer<typename Container::value_type, 1, AllocatorT>;
template <class Container, class = detail::data_pointer_of<Container>>
buffer(Container &, const property_list & = {})
    -> buffer<typename Container::value_type, 1>;

template <class T, int Dims, class AllocatorT>
struct is_property_of<property::buffer::use_host_ptr,
                      buffer<T, Dims, AllocatorT>> : std::true_type {};
template <class T, int Dims, class AllocatorT>
struct is_property_of<property::buffer::use_mutex, buffer<T, Dims, AllocatorT>>
    : std::true_type {};
template <class T, int Dims, class AllocatorT>
struct is_property_of<property::buffer::context_bound,
                      buffer<T, Dims, AllocatorT>> : std::true_type {};

} // namespace sycl

template <class T, int Dims, class AllocatorT>
struct std::hash<sycl::buffer<T, Dims, AllocatorT>>
    : sycl::detail::handle_hash {};
