// The structures that `__sycl_register_lib` receives, laid out as DPC++'s are.
// Addresses are integers, because they may be those of a file.
#pragma once

#include "formats/DeviceImage.h"

#include <map>

namespace lanewise {

/// Holds a pointer to each descriptor, so that tools can find them all.
inline constexpr char DescriptorSection[] = "lanewise_descriptors";

inline constexpr uint16_t DescriptorVersion = 1;
inline constexpr uint16_t ImageVersion = 2;
inline constexpr uint8_t SyclOffloadKind = 4;
enum class PropertyType : uint32_t { Integer = 1, Bytes = 2 };

struct RawRange {
  uint64_t Begin, End;
};

struct RawDescriptor {
  uint16_t Version;
  uint16_t ImageCount;
  uint64_t Images;
  RawRange HostEntries;
};

struct RawImage {
  uint16_t Version;
  uint8_t OffloadKind;
  ImageFormat Format;
  uint64_t Target, CompileOptions, LinkOptions;
  RawRange Manifest, Code, Entries, PropertySets;
};

struct RawEntry {
  uint64_t Address, Name, Size;
  uint32_t Flags, Reserved;
};

struct RawPropertySet {
  uint64_t Name;
  RawRange Properties;
};

struct RawProperty {
  uint64_t Key, Bytes;
  PropertyType Type;
  uint64_t IntegerOrSize;
};

/// What a file would look like once loaded.
struct AddressSpace {
  /// By their addresses.
  std::map<uint64_t, llvm::StringRef> Regions;
  /// The pointers that the regions do not hold yet, by their places.
  std::map<uint64_t, uint64_t> Relocations;
};

/// Reads the images of each descriptor that a table of pointers leads to. They
/// borrow their code from the regions.
llvm::Expected<std::vector<DeviceImage>>
readDescriptors(const AddressSpace &Space, RawRange Table);

/// The same for one descriptor in this process.
llvm::Expected<std::vector<DeviceImage>>
readDescriptor(const RawDescriptor &Descriptor);

} // namespace lanewise
