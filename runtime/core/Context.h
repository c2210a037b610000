#pragma once

#include "sycl/context.hpp"

#include "llvm/ADT/STLExtras.h"

namespace lanewise {

class Context final : public sycl::detail::ref_counted {
public:
  Context(std::vector<sycl::device> Devices, sycl::async_handler Handler,
          sycl::property_list Properties)
      : Devices(std::move(Devices)), Handler(std::move(Handler)),
        Properties(std::move(Properties)) {}

  bool contains(const sycl::device &Candidate) const {
    return llvm::is_contained(Devices, Candidate);
  }

  /// At least one, and all of one platform.
  const std::vector<sycl::device> Devices;
  const sycl::async_handler Handler;
  const sycl::property_list Properties;
};

} // namespace lanewise
