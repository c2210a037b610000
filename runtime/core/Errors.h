#pragma once

#include "sycl/exception.hpp"

#include "llvm/ADT/Twine.h"

namespace lanewise {

/// Throws a sycl::exception.
[[noreturn]] void fail(sycl::errc Code, const llvm::Twine &Message);

} // namespace lanewise
