// The most that each parser takes. All are far above real use; they keep a
// damaged or mistaken input from exhausting memory or time.
#pragma once

#include "llvm/Support/Error.h"

namespace lanewise {

struct Limit {
  uint64_t Most;
  llvm::StringLiteral What;

  llvm::Error check(uint64_t Count) const {
    if (Count <= Most)
      return llvm::Error::success();
    return llvm::createStringError(llvm::Twine(Count) + " " + What +
                                   " are more than the limit of " +
                                   llvm::Twine(Most));
  }
};

namespace limits {
inline constexpr Limit SyclbinBytes{uint64_t(4) << 30, "bytes of SYCLBIN"};
inline constexpr Limit ImageBytes{1 << 30, "bytes in one image"};
inline constexpr Limit Images{UINT16_MAX, "images"};
inline constexpr Limit TextBytes{256 << 20, "bytes of text"};
inline constexpr Limit TextLines{4 << 20, "lines"};
inline constexpr Limit OptionBytes{1 << 20, "bytes of options"};
inline constexpr Limit SelectorBytes{4096, "bytes"};
} // namespace limits

} // namespace lanewise
