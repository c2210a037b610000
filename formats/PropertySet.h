// DPC++'s property sets: named groups of keys that describe an image.
#pragma once

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

#include <string>
#include <variant>

namespace lanewise {

struct ByteArray {
  std::string Bytes;
  /// How many bits count; a bit mask may end inside its last byte.
  uint64_t Bits = Bytes.size() * 8;

  bool operator==(const ByteArray &) const = default;

  /// The stored form, which has the bit count in front.
  std::string stored() const;
  static llvm::Expected<ByteArray> fromStored(llvm::StringRef Stored);
};

using PropertyValue = std::variant<uint32_t, ByteArray>;

/// Keeps the order of insertion, so that output is reproducible.
template <typename Value>
using OrderedMap =
    llvm::MapVector<std::string, Value, llvm::StringMap<unsigned>,
                    std::vector<std::pair<std::string, Value>>>;
using PropertySet = OrderedMap<PropertyValue>;
using PropertySets = OrderedMap<PropertySet>;

inline constexpr char KernelNamesSet[] = "SYCL/kernel names";
inline constexpr char ExportedSymbolsSet[] = "SYCL/exported symbols";
inline constexpr char ImportedSymbolsSet[] = "SYCL/imported symbols";

/// Empty if there is no such set.
const PropertySet &findSet(const PropertySets &Sets, llvm::StringRef Name);
/// Nothing if the key is absent or has the other type.
std::optional<uint32_t> findInteger(const PropertySet &Set,
                                    llvm::StringRef Key);
std::optional<llvm::StringRef> findBytes(const PropertySet &Set,
                                         llvm::StringRef Key);

std::vector<std::string> keysOf(const PropertySet &Set);
/// Lists the names in a set, which is left out if there are none.
void addNames(PropertySets &Sets, llvm::StringRef Name,
              llvm::ArrayRef<std::string> Names);

llvm::Expected<PropertySets> parsePropertySets(llvm::StringRef Text);
std::string printPropertySets(const PropertySets &Sets);

} // namespace lanewise
