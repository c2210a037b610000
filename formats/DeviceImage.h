// One piece of device code with what describes it, wherever it is stored.
#pragma once

#include "formats/PropertySet.h"

#include <memory>
#include <string>
#include <vector>

namespace lanewise {

/// Immutable bytes that are cheap to copy.
class SharedBytes {
public:
  SharedBytes() = default;
  explicit SharedBytes(std::string Bytes)
      : Owner(std::make_shared<const std::string>(std::move(Bytes))),
        View(*Owner) {}

  /// The caller keeps the bytes alive.
  static SharedBytes borrow(llvm::StringRef Bytes) {
    SharedBytes Borrowed;
    Borrowed.View = Bytes;
    return Borrowed;
  }

  llvm::StringRef ref() const { return View; }
  /// The same bytes, never borrowed.
  SharedBytes copy() const { return Owner ? *this : SharedBytes(View.str()); }

private:
  std::shared_ptr<const std::string> Owner;
  llvm::StringRef View;
};

/// The format byte of an image. DPC++'s driver leaves it at None, so readers go
/// by the content.
enum class ImageFormat : uint8_t { None, Native, SpirV, Bitcode, Compressed };

/// The target of portable IR, which any device can build.
inline constexpr char PortableTarget[] = "lanewise_ir";

struct DeviceImage {
  std::string Target;
  ImageFormat Format = ImageFormat::None;
  std::string CompileOptions;
  std::string LinkOptions;
  SharedBytes Code;
  SharedBytes Manifest;
  /// The symbols of its kernels, variables and imports.
  std::vector<std::string> Entries;
  PropertySets Properties;
};

/// Goes by the magic number; None if it is not known.
ImageFormat detectFormat(llvm::StringRef Code);
/// As the wrapper's `-format` spells it.
llvm::StringRef formatName(ImageFormat Format);

/// 128 bits of a cryptographic hash, in hexadecimal.
std::string contentHash(llvm::StringRef Bytes);
/// The same, and moving bytes from one part to the next changes it.
std::string hashOfParts(llvm::ArrayRef<std::string> Parts);

} // namespace lanewise
