// Output that is written once and printed as indented text or as JSON.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/JSON.h"

namespace lanewise {

class Report {
public:
  /// Prints one object, whose fields `Body` adds.
  static void print(bool AsJson, llvm::function_ref<void(Report &)> Body);

  /// A number, a truth value, a string or an array of those.
  void field(llvm::StringRef Key, llvm::json::Value Value);
  /// Takes any bytes, which JSON does not.
  void text(llvm::StringRef Key, llvm::StringRef Value);
  void object(llvm::StringRef Key, llvm::function_ref<void()> Body);

  /// An array with one object for each item, whose fields `Body` adds.
  template <typename Range, typename Function>
  void objects(llvm::StringRef Key, const Range &Items, Function Body) {
    list(Key, [&] {
      for (const auto &Item : Items)
        element([&] { Body(Item); });
    });
  }

  static std::string validText(llvm::StringRef Bytes) {
    return llvm::json::isUTF8(Bytes) ? Bytes.str() : llvm::json::fixUTF8(Bytes);
  }

private:
  explicit Report(llvm::json::OStream *Json) : Json(Json) {}

  void list(llvm::StringRef Key, llvm::function_ref<void()> Body);
  void element(llvm::function_ref<void()> Body);
  void heading(llvm::StringRef Key, llvm::function_ref<void()> Body);
  llvm::raw_ostream &startLine(llvm::StringRef Key);

  /// Null for text.
  llvm::json::OStream *Json;
  unsigned Indent = 0;
  bool StartsElement = false;
};

} // namespace lanewise
