// Accessors that the application itself uses to reach buffers.
#pragma once

#include <sycl/accessor.hpp>

namespace sycl {
namespace detail {

template <class T, int Dims, access_mode Mode>
class host_accessor_base : public accessor_base<T, Dims, Mode, host_storage> {
  using base = typename host_accessor_base::accessor_base;
  using source = typename base::source_type;
  using extent = range<base::rank>;
  using index = id<base::rank>;

public:
  host_accessor_base() = default;

  host_accessor_base(source &buf, const property_list &props = {})
      : host_accessor_base(buf, base::whole(buf), index(), props) {}
  host_accessor_base(source &buf, access_tag, const property_list &props = {})
      : host_accessor_base(buf, props) {}
  host_accessor_base(source &buf, extent size, const property_list &props = {})
      : host_accessor_base(buf, size, index(), props) {}
  host_accessor_base(source &buf, extent size, access_tag,
                     const property_list &props = {})
      : host_accessor_base(buf, size, props) {}
  host_accessor_base(source &buf, extent size, index offset, access_tag,
                     const property_list &props = {})
      : host_accessor_base(buf, size, offset, props) {}
  host_accessor_base(source &buf, extent size, index offset,
                     const property_list &props = {})
      : base(buf.get_range(), size, offset) {
    open_access(this->m_storage, buf, accessor_internals::window_of(*this),
                Mode != access_mode::read, props);
  }

  template <class U, access_mode OtherMode,
            require<converts_to_reader<U, OtherMode, T, Mode>> = 0>
  host_accessor_base(const host_accessor_base<U, Dims, OtherMode> &from)
      : base(from) {}

  typename base::value_type *get_pointer() const noexcept {
    return this->origin();
  }
};

} // namespace detail

template <class DataT, int Dimensions = 1,
          access_mode AccessMode = detail::default_mode<DataT>>
class host_accessor
    : public detail::host_accessor_base<DataT, Dimensions, AccessMode> {
public:
  using detail::host_accessor_base<DataT, Dimensions,
                                   AccessMode>::host_accessor_base;

  LANEWISE_ELEMENT_ASSIGNMENT(host_accessor, AccessMode != access_mode::read)
};

template <class T, int Dims, class AllocatorT, class... Args>
host_accessor(buffer<T, Dims, AllocatorT> &, Args &&...)
    -> host_accessor<T, Dims,
                     detail::deduced_access<T, std::decay_t<Args>...>::mode>;
// This one takes a property list in braces.
template <class T, int Dims, class AllocatorT, access_mode Mode>
host_accessor(buffer<T, Dims, AllocatorT> &, mode_tag_t<Mode>,
              const property_list &) -> host_accessor<T, Dims, Mode>;

/// SYCL 1.2.1's host accessor.
template <class DataT, int Dimensions, access_mode AccessMode,
          access::placeholder IsPlaceholder>
class accessor<DataT, Dimensions, AccessMode, target::host_buffer,
               IsPlaceholder>
    : public detail::host_accessor_base<DataT, Dimensions, AccessMode> {
public:
  using detail::host_accessor_base<DataT, Dimensions,
                                   AccessMode>::host_accessor_base;

  LANEWISE_ELEMENT_ASSIGNMENT(accessor, AccessMode != access_mode::read)

  bool is_placeholder() const { return false; }
};

template <class T, int Dims, access_mode Mode>
struct is_property_of<property::no_init, host_accessor<T, Dims, Mode>>
    : std::true_type {};

} // namespace sycl

template <class T, int Dims, sycl::access_mode Mode>
struct std::hash<sycl::host_accessor<T, Dims, Mode>>
    : sycl::detail::accessor_hash {};
