// The step from LLVM's errors to SYCL's exceptions.
#pragma once

#include "runtime/core/Errors.h"

#include "llvm/Support/Error.h"

namespace lanewise {

inline void orFail(sycl::errc Code, llvm::Error Failure) {
  if (Failure)
    fail(Code, toString(std::move(Failure)));
}

template <typename T> T orFail(sycl::errc Code, llvm::Expected<T> Result) {
  orFail(Code, Result.takeError());
  return std::move(*Result);
}

} // namespace lanewise
