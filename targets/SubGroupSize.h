// A sub-group size as the source names it, before a target is known.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <optional>
#include <string>

namespace lanewise {

/// A positive number, `primary` or `automatic`. The values are those of
/// `named_sub_group_size` in the SYCL headers.
struct SubGroupSize {
  static constexpr uint32_t Primary = UINT32_MAX;
  static constexpr uint32_t Automatic = UINT32_MAX - 1;
  static constexpr uint32_t MaxNumber = INT32_MAX;

  uint32_t Value = Primary;

  bool isNumber() const { return Value <= MaxNumber; }
  bool operator==(const SubGroupSize &) const = default;

  std::string str() const {
    if (isNumber())
      return std::to_string(Value);
    return Value == Primary ? "primary" : "automatic";
  }

  static std::optional<SubGroupSize> parse(llvm::StringRef Text) {
    if (Text == "primary")
      return SubGroupSize{Primary};
    if (Text == "automatic")
      return SubGroupSize{Automatic};
    uint32_t Number = 0;
    if (Text.getAsInteger(10, Number) || Number == 0 || Number > MaxNumber)
      return std::nullopt;
    return SubGroupSize{Number};
  }
};

/// What gave a function its size, which decides what it may be linked with.
enum class SubGroupSizeOrigin : uint32_t {
  None,
  CoreAttribute,
  Extension,
  Flag
};

} // namespace lanewise
