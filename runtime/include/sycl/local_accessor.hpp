// Accessors to the memory that a work-group shares.
#pragma once

#include <sycl/accessor.hpp>

namespace sycl {
namespace detail {

template <class T, int Dims, access_mode Mode>
class local_accessor_base : public accessor_base<T, Dims, Mode, local_storage> {
  using base = typename local_accessor_base::accessor_base;

public:
  using typename base::value_type;
  template <access::decorated IsDecorated>
  using accessor_ptr = multi_ptr<value_type, addrspace_local, IsDecorated>;

  local_accessor_base() = default;

  template <int D = Dims, require<D == 0> = 0>
  local_accessor_base(handler &cgh, const property_list &props = {})
      : local_accessor_base(range<1>(1), cgh, props) {}
  local_accessor_base(range<base::rank> size, handler &cgh,
                      const property_list &props = {})
      : base(size, size, {}) {
    reserve_local(this->m_storage, cgh, size, sizeof(T), alignof(T));
    this->m_storage.dimensions = Dims;
    this->m_storage.no_init = props.has_property<property::no_init>();
  }

  template <class U, access_mode OtherMode,
            require<converts_to_reader<U, OtherMode, T, Mode>> = 0>
  local_accessor_base(const local_accessor_base<U, Dims, OtherMode> &from)
      : base(from) {}

  local_ptr<value_type> get_pointer() const noexcept {
    return local_ptr<value_type>(this->first());
  }
  template <access::decorated IsDecorated>
  accessor_ptr<IsDecorated> get_multi_ptr() const noexcept {
    return accessor_ptr<IsDecorated>(this->first());
  }
};

} // namespace detail

template <class DataT, int Dimensions = 1>
class local_accessor
    : public detail::local_accessor_base<DataT, Dimensions,
                                         detail::default_mode<DataT>> {
public:
  using detail::local_accessor_base<
      DataT, Dimensions, detail::default_mode<DataT>>::local_accessor_base;

  LANEWISE_ELEMENT_ASSIGNMENT(local_accessor, !std::is_const_v<DataT>)
};

/// SYCL 1.2.1's local accessor.
template <class DataT, int Dimensions, access_mode AccessMode,
          access::placeholder IsPlaceholder>
class accessor<DataT, Dimensions, AccessMode, target::local, IsPlaceholder>
    : public detail::local_accessor_base<DataT, Dimensions, AccessMode> {
public:
  using detail::local_accessor_base<DataT, Dimensions,
                                    AccessMode>::local_accessor_base;

  LANEWISE_ELEMENT_ASSIGNMENT(accessor, AccessMode == access_mode::read_write)
};

} // namespace sycl

template <class T, int Dims>
struct std::hash<sycl::local_accessor<T, Dims>> : sycl::detail::accessor_hash {
};
