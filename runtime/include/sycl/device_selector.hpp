#pragma once

#include <sycl/device.hpp>

namespace sycl {

LANEWISE_API int default_selector_v(const device &dev);
LANEWISE_API int cpu_selector_v(const device &dev);
LANEWISE_API int gpu_selector_v(const device &dev);
LANEWISE_API int accelerator_selector_v(const device &dev);

/// The base of SYCL 1.2.1's selectors.
class device_selector {
public:
  virtual ~device_selector() = default;
  virtual int operator()(const device &dev) const = 0;
  virtual device select_device() const { return device(*this); }
};

namespace detail {

template <int (&Score)(const device &)>
class selector_class : public device_selector {
public:
  int operator()(const device &dev) const override { return Score(dev); }
};

struct LANEWISE_API selector_by_aspects {
  int operator()(const device &dev) const;

  std::vector<aspect> required;
  std::vector<aspect> denied;
};

} // namespace detail

using default_selector = detail::selector_class<default_selector_v>;
using cpu_selector = detail::selector_class<cpu_selector_v>;
using gpu_selector = detail::selector_class<gpu_selector_v>;
using accelerator_selector = detail::selector_class<accelerator_selector_v>;

inline detail::selector_by_aspects
aspect_selector(const std::vector<aspect> &aspectList,
                const std::vector<aspect> &denyList = {}) {
  return {aspectList, denyList};
}

template <class... AspectList>
detail::selector_by_aspects aspect_selector(aspect first, AspectList... rest) {
  return {{first, rest...}, {}};
}

template <aspect... AspectList> detail::selector_by_aspects aspect_selector() {
  return {{AspectList...}, {}};
}

} // namespace sycl
