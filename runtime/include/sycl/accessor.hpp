// Accessors that commands use to reach buffers.
#pragma once

#include <sycl/detail/accessor_base.hpp>

namespace sycl {

template <class T, int Dimensions, class AllocatorT> class buffer;

template <class DataT, int Dimensions = 1,
          access_mode AccessMode = detail::default_mode<DataT>,
          target AccessTarget = target::device,
          access::placeholder IsPlaceholder = access::placeholder::false_t>
class accessor : public detail::accessor_base<DataT, Dimensions, AccessMode,
                                              detail::device_storage> {
  using base = typename accessor::accessor_base;
  using source = typename base::source_type;
  using extent = range<base::rank>;
  using index = id<base::rank>;
  using tag = detail::access_tag;
  static constexpr access::address_space space =
      AccessTarget == target::constant_buffer ? addrspace::constant_space
                                              : addrspace_global;

public:
  using typename base::value_type;
  template <access::decorated IsDecorated>
  using accessor_ptr = multi_ptr<value_type, space, IsDecorated>;

  accessor() = default;

  accessor(source &buf, const property_list &props = {})
      : accessor(nullptr, buf, base::whole(buf), {}, props) {}
  accessor(source &buf, tag, const property_list &props = {})
      : accessor(buf, props) {}
  accessor(source &buf, extent size, const property_list &props = {})
      : accessor(nullptr, buf, size, {}, props) {}
  accessor(source &buf, extent size, tag, const property_list &props = {})
      : accessor(buf, size, props) {}
  accessor(source &buf, extent size, index offset,
           const property_list &props = {})
      : accessor(nullptr, buf, size, offset, props) {}
  accessor(source &buf, extent size, index offset, tag,
           const property_list &props = {})
      : accessor(buf, size, offset, props) {}

  accessor(source &buf, handler &cgh, const property_list &props = {})
      : accessor(&cgh, buf, base::whole(buf), {}, props) {}
  accessor(source &buf, handler &cgh, tag, const property_list &props = {})
      : accessor(buf, cgh, props) {}
  accessor(source &buf, handler &cgh, extent size,
           const property_list &props = {})
      : accessor(&cgh, buf, size, {}, props) {}
  accessor(source &buf, handler &cgh, extent size, tag,
           const property_list &props = {})
      : accessor(buf, cgh, size, props) {}
  accessor(source &buf, handler &cgh, extent size, index offset,
           const property_list &props = {})
      : accessor(&cgh, buf, size, offset, props) {}
  accessor(source &buf, handler &cgh, extent size, index offset, tag,
           const property_list &props = {})
      : accessor(buf, cgh, size, offset, props) {}

  template <
      class U, access_mode Mode, access::placeholder Placeholder,
      detail::require<detail::converts_to_reader<U, Mode, DataT, AccessMode> ||
                      (std::is_same_v<U, DataT> && Mode == AccessMode)> = 0>
  accessor(const accessor<U, Dimensions, Mode, AccessTarget, Placeholder> &from)
      : base(from) {}

  LANEWISE_ELEMENT_ASSIGNMENT(accessor, AccessMode != access_mode::read &&
                                            AccessMode != access_mode::atomic)

  bool is_placeholder() const { return this->m_storage.is_placeholder; }

  auto get_pointer() const noexcept {
    if constexpr (AccessTarget == target::host_task)
      return this->origin();
    else if constexpr (AccessTarget == target::constant_buffer)
      return constant_ptr<DataT>(const_cast<DataT *>(this->origin()));
    else
      return global_ptr<value_type>(this->origin());
  }

  template <access::decorated IsDecorated>
  accessor_ptr<IsDecorated> get_multi_ptr() const noexcept {
    return accessor_ptr<IsDecorated>(this->origin());
  }

private:
  accessor(handler *cgh, source &buf, const extent &size, const index &offset,
           const property_list &props)
      : base(buf.get_range(), size, offset) {
    this->m_storage.targets_host_task = AccessTarget == target::host_task;
    detail::open_access(this->m_storage, buf,
                        detail::accessor_internals::window_of(*this),
                        AccessMode != access_mode::read, cgh, props);
  }
};

template <class T, int Dims, class AllocatorT, class... Args>
accessor(buffer<T, Dims, AllocatorT> &, Args &&...)
    -> accessor<T, Dims, detail::deduced_access<T, std::decay_t<Args>...>::mode,
                detail::deduced_access<T, std::decay_t<Args>...>::target>;

// These two take a property list in braces.
template <class T, int Dims, class AllocatorT, access_mode Mode, target Target>
accessor(buffer<T, Dims, AllocatorT> &, handler &,
         mode_target_tag_t<Mode, Target>, const property_list &)
    -> accessor<T, Dims, Mode, Target>;
template <class T, int Dims, class AllocatorT, access_mode Mode, target Target>
accessor(buffer<T, Dims, AllocatorT> &, mode_target_tag_t<Mode, Target>,
         const property_list &) -> accessor<T, Dims, Mode, Target>;

template <class T, int Dims, access_mode Mode, target Target,
          access::placeholder IsPlaceholder>
struct is_property_of<property::no_init,
                      accessor<T, Dims, Mode, Target, IsPlaceholder>>
    : std::true_type {};

} // namespace sycl

template <class T, int Dims, sycl::access_mode Mode, sycl::target Target,
          sycl::access::placeholder IsPlaceholder>
struct std::hash<sycl::accessor<T, Dims, Mode, Target, IsPlaceholder>>
    : sycl::detail::accessor_hash {};
