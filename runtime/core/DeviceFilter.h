// The value of ONEAPI_DEVICE_SELECTOR: terms such as `native_cpu:*`,
// `*:cpu,gpu`, `cuda:0` and `!opencl:*`, separated by semicolons.
#pragma once

#include "sycl/backend.hpp"
#include "sycl/info/descriptors.hpp"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <optional>

namespace lanewise {

llvm::StringRef backendName(sycl::backend Backend);

class DeviceFilter {
public:
  /// Empty text allows every device.
  static llvm::Expected<DeviceFilter> parse(llvm::StringRef Text);

  /// False if the back end need not even be opened.
  bool mayAllow(sycl::backend Backend) const;
  /// `Index` counts the devices of that back end.
  bool allows(sycl::backend Backend, sycl::info::device_type Type,
              unsigned Index) const;

private:
  /// A field that is not set matches anything.
  struct Pattern {
    std::optional<sycl::backend> Backend;
    std::optional<sycl::info::device_type> Type;
    std::optional<unsigned> Index;
  };

  llvm::Error addTerm(llvm::StringRef Term);

  std::vector<Pattern> Accepted;
  std::vector<Pattern> Discarded;
};

} // namespace lanewise
