#pragma once

#include <sycl/context.hpp>

namespace sycl {

enum class bundle_state { input, object, executable, ext_oneapi_source };
template <bundle_state State> class kernel_bundle;

class LANEWISE_API kernel : public detail::handle<lanewise::KernelObject>,
                            public detail::with_info<kernel> {
public:
  explicit kernel(handle impl) : handle(std::move(impl)) {}

  backend get_backend() const noexcept;
  context get_context() const;
  kernel_bundle<bundle_state::executable> get_kernel_bundle() const;

  using with_info::get_info;
  template <class Param>
  typename Param::return_type get_info(const device &dev) const {
    return Param::query(*this, dev);
  }

  friend bool operator==(const kernel &a, const kernel &b) {
    return a.identity() == b.identity() && a.get_context() == b.get_context();
  }
  friend bool operator!=(const kernel &a, const kernel &b) { return !(a == b); }

private:
  friend std::hash<kernel>;
  const void *identity() const noexcept;
};

namespace info::kernel {

struct LANEWISE_API num_args {
  using return_type = std::uint32_t;
  static return_type query(const sycl::kernel &);
};

struct LANEWISE_API attributes {
  using return_type = std::string;
  static return_type query(const sycl::kernel &);
};

} // namespace info::kernel

namespace info::kernel_device_specific {

#define LANEWISE_DESCRIPTOR(Name, Type)                                        \
  struct LANEWISE_API Name {                                                   \
    using return_type = Type;                                                  \
    static return_type query(const sycl::kernel &, const sycl::device &);      \
  };
LANEWISE_DESCRIPTOR(global_work_size, range<3>)
LANEWISE_DESCRIPTOR(work_group_size, std::size_t)
LANEWISE_DESCRIPTOR(compile_work_group_size, range<3>)
LANEWISE_DESCRIPTOR(preferred_work_group_size_multiple, std::size_t)
LANEWISE_DESCRIPTOR(private_mem_size, std::size_t)
LANEWISE_DESCRIPTOR(max_num_sub_groups, std::uint32_t)
LANEWISE_DESCRIPTOR(compile_num_sub_groups, std::uint32_t)
LANEWISE_DESCRIPTOR(max_sub_group_size, std::uint32_t)
LANEWISE_DESCRIPTOR(compile_sub_group_size, std::uint32_t)
#undef LANEWISE_DESCRIPTOR

} // namespace info::kernel_device_specific
} // namespace sycl

template <> struct std::hash<sycl::kernel> {
  std::size_t operator()(const sycl::kernel &kernel) const noexcept {
    return reinterpret_cast<std::uintptr_t>(kernel.identity());
  }
};
