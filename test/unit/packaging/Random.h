// Seeded generators of what the formats store.
#pragma once

#include "formats/CodeSummary.h"

#include <gtest/gtest.h>

#include <random>

namespace lanewise {

inline constexpr unsigned Seeds = 200;

class Random {
public:
  explicit Random(unsigned Seed) : Engine(Seed) {}

  uint32_t number() { return Engine(); }
  uint32_t below(uint32_t Limit) { return Engine() % Limit; }

  std::string bytes(unsigned MaxSize = 40) {
    std::string Bytes(below(MaxSize + 1), '\0');
    for (char &Byte : Bytes)
      Byte = char(number());
    return Bytes;
  }

  /// Not empty, and with no space at either end.
  std::string name() {
    constexpr llvm::StringRef Characters = "abcXYZ019_./ -";
    std::string Name = "n";
    for (unsigned Left = below(12); Left; --Left)
      Name += Characters[below(Characters.size())];
    return Name + "e";
  }

  template <typename Make> auto list(Make Item, unsigned MaxSize = 4) {
    std::vector<decltype(Item())> Items;
    for (unsigned Left = below(MaxSize + 1); Left; --Left)
      Items.push_back(Item());
    return Items;
  }

  std::vector<std::string> names() {
    return list([&] { return name(); });
  }

  PropertySets propertySets() {
    PropertySets Sets;
    for (const std::string &SetName : names()) {
      PropertySet &Set = Sets[SetName];
      for (const std::string &Key : names()) {
        ByteArray Array{bytes()};
        Array.Bits -= Array.Bytes.empty() ? 0 : below(8);
        Set[Key] = below(2) ? PropertyValue(number()) : Array;
      }
    }
    return Sets;
  }

  DeviceImage image() {
    DeviceImage Image;
    Image.Target = name();
    Image.CompileOptions = below(2) ? name() : "";
    Image.LinkOptions = below(2) ? name() : "";
    Image.Code = SharedBytes(bytes());
    Image.Properties = propertySets();
    addNames(Image.Properties, KernelNamesSet, names());
    Image.Entries = keysOf(findSet(Image.Properties, KernelNamesSet));
    return Image;
  }

  /// The same lines, as another editor might have saved them.
  std::string reformat(llvm::StringRef Text) {
    std::string Result = below(2) ? "\xEF\xBB\xBF" : "";
    for (llvm::StringRef Line; !Text.empty();) {
      std::tie(Line, Text) = Text.split('\n');
      Result += (below(4) ? "" : "\r\n\n") + Line.str();
      if (!Text.empty() || below(2))
        Result += below(2) ? "\r\n" : "\n";
    }
    return Result;
  }

private:
  std::mt19937 Engine;
};

inline void expectSame(const DeviceImage &A, const DeviceImage &B) {
  EXPECT_EQ(A.Target, B.Target);
  EXPECT_EQ(A.Format, B.Format);
  EXPECT_EQ(A.CompileOptions, B.CompileOptions);
  EXPECT_EQ(A.LinkOptions, B.LinkOptions);
  EXPECT_EQ(A.Code.ref().str(), B.Code.ref().str());
  EXPECT_EQ(A.Manifest.ref().str(), B.Manifest.ref().str());
  EXPECT_EQ(A.Entries, B.Entries);
  EXPECT_EQ(printPropertySets(A.Properties), printPropertySets(B.Properties));
}

/// Ends the test on a failure.
template <typename T> T valueOf(llvm::Expected<T> Result) {
  if (!Result)
    throw std::runtime_error(toString(Result.takeError()));
  return std::move(*Result);
}

template <typename T> std::string errorOf(llvm::Expected<T> Result) {
  return toString(Result.takeError());
}

#define EXPECT_CONTAINS(Text, Part)                                            \
  EXPECT_PRED_FORMAT2(testing::IsSubstring, Part, Text)

} // namespace lanewise
