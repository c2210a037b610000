// The parts of kernel bundles that do not depend on their state.
#pragma once

#include <sycl/kernel.hpp>
#include <sycl/kernel_id.hpp>
#include <sycl/specialization_id.hpp>

namespace lanewise {
struct BundleImage;
} // namespace lanewise

namespace sycl::detail {

class LANEWISE_API image_base {
public:
  explicit image_base(std::shared_ptr<const lanewise::BundleImage> image)
      : m_image(std::move(image)) {}

  bool has_kernel(const kernel_id &kernelId) const noexcept;
  bool has_kernel(const kernel_id &kernelId, const device &dev) const noexcept;

  friend bool operator==(const image_base &a, const image_base &b) noexcept {
    return a.equals(b);
  }
  friend bool operator!=(const image_base &a, const image_base &b) noexcept {
    return !(a == b);
  }
  friend const void *object_of(const image_base &image) noexcept {
    return image.module();
  }

private:
  bool equals(const image_base &other) const noexcept;
  const void *module() const noexcept;

  std::shared_ptr<const lanewise::BundleImage> m_image;
};

class LANEWISE_API bundle_base : public handle<lanewise::Bundle> {
public:
  explicit bundle_base(handle impl) : handle(std::move(impl)) {}

  bool empty() const noexcept;
  backend get_backend() const noexcept;
  context get_context() const noexcept;
  std::vector<device> get_devices() const noexcept;
  std::vector<kernel_id> get_kernel_ids() const;

  bool has_kernel(const kernel_id &kernelId) const noexcept;
  bool has_kernel(const kernel_id &kernelId, const device &dev) const noexcept;
  template <class KernelName> bool has_kernel() const noexcept {
    return has_named(name_of<KernelName>(), nullptr);
  }
  template <class KernelName>
  bool has_kernel(const device &dev) const noexcept {
    return has_named(name_of<KernelName>(), &dev);
  }

  bool contains_specialization_constants() const noexcept;
  bool native_specialization_constant() const noexcept {
    return contains_specialization_constants();
  }
  template <auto &SpecName> bool has_specialization_constant() const noexcept {
    return has_constant(&SpecName);
  }
  template <auto &SpecName>
  specialization_type<SpecName> get_specialization_constant() const {
    std::remove_const_t<specialization_type<SpecName>> value =
        default_value(SpecName);
    get_constant(&SpecName, __builtin_addressof(value));
    return value;
  }

  template <auto *Func> bool ext_oneapi_has_kernel() const {
    return has_named(name_of<Func>(), nullptr);
  }
  template <auto *Func> bool ext_oneapi_has_kernel(const device &dev) const {
    return has_named(name_of<Func>(), &dev);
  }
  bool ext_oneapi_has_kernel(const std::string &name) const;
  std::string ext_oneapi_get_raw_kernel_name(const std::string &name) const;
  std::vector<char> ext_oneapi_get_content() const;

  friend bool operator==(const bundle_base &a, const bundle_base &b) noexcept {
    return a.equals(b);
  }
  friend bool operator!=(const bundle_base &a, const bundle_base &b) noexcept {
    return !(a == b);
  }

protected:
  kernel find_kernel(const kernel_id &kernelId) const;
  kernel find_kernel(const std::string &name) const;
  void set_constant(const void *id, const void *value, std::size_t bytes);
  /// An array of the device_image type for the bundle's state.
  const void *images() const noexcept;
  std::size_t image_count() const noexcept;

private:
  bool equals(const bundle_base &other) const noexcept;
  bool has_named(kernel_name name, const device *dev) const noexcept;
  bool has_constant(const void *id) const noexcept;
  void get_constant(const void *id, void *value) const;
};

/// Without `kernelIds`, these take all of the application's kernels.
LANEWISE_API bundle_base get_bundle(bundle_state state, const context &ctxt,
                                    const std::vector<device> &devs,
                                    const std::vector<kernel_id> *kernelIds);
LANEWISE_API bool has_bundle(bundle_state state, const context &ctxt,
                             const std::vector<device> &devs,
                             const std::vector<kernel_id> *kernelIds);
/// Keeps the images with these indices.
LANEWISE_API bundle_base select_images(const bundle_base &bundle,
                                       const std::vector<std::size_t> &indices);
LANEWISE_API bundle_base join_bundles(bundle_state state,
                                      const std::vector<bundle_base> &bundles);
/// Without `devs`, it takes the devices that all the bundles share.
LANEWISE_API bundle_base link_bundles(const std::vector<bundle_base> &bundles,
                                      const std::vector<device> *devs,
                                      bool fast);

} // namespace sycl::detail
