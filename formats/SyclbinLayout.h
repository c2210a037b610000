// What the SYCLBIN reader and writer share: the structures of the file, and the
// names of its metadata.
#pragma once

#include "llvm/Support/xxhash.h"

#include <cstdint>

namespace lanewise::syclbin {

inline constexpr uint32_t EnvelopeMagic = 0xAD10FF10;
inline constexpr uint32_t PayloadMagic = 0x53594249;
/// DPC++ 2025.3 requires 6; later releases write 7.
inline constexpr uint16_t ImageKind = 6;
inline constexpr uint16_t OffloadKind = 8;

struct Extent {
  uint64_t Offset, Size;
};

/// An LLVM OffloadBinary.
struct Envelope {
  uint32_t Magic, Version;
  uint64_t FileSize, EntryOffset;
  /// The size of the one entry in version 1, the count of entries in version 2.
  uint64_t EntrySizeOrCount;
};

struct Entry {
  uint16_t ImageKind, OffloadKind;
  uint32_t Flags;
  uint64_t StringOffset, StringCount;
  Extent Bytes;
};

/// As version 2 has it.
struct StringRecord {
  uint64_t KeyOffset;
  Extent Value;
};

struct PayloadHeader {
  uint32_t Magic, Version;
  uint32_t ModuleCount, IrCount, NativeCount, Padding;
  uint64_t MetadataTableSize, BinaryTableSize;
  Extent Metadata;
};

struct ModuleHeader {
  Extent Metadata;
  uint32_t IrCount, FirstIr, NativeCount, FirstNative;
};

struct BinaryHeader {
  Extent Metadata, Binary;
};

inline constexpr char GlobalSet[] = "SYCLBIN/global metadata";
inline constexpr char IrSet[] = "SYCLBIN/ir module metadata";
inline constexpr char NativeSet[] = "SYCLBIN/native device code image metadata";
inline constexpr char TripleSuffix[] = "-unknown-unknown";
inline constexpr uint32_t SpirVType = 0;
/// Far from DPC++'s numbers, which count up from 0.
inline constexpr uint32_t PortableIrType = 0x4C57;

/// In the global metadata: `version` and `checksum`.
inline constexpr char FileSet[] = "Lanewise/file";
inline constexpr uint32_t FileSetVersion = 1;
/// In a binary's metadata: `compile` and `link`.
inline constexpr char OptionsSet[] = "Lanewise/options";

/// Covers the metadata and binaries of the modules, in any order.
class Checksum {
public:
  void add(llvm::StringRef Item) { Sum += llvm::xxh3_64bits(Item); }
  std::string str() const { return std::to_string(Sum); }

private:
  uint64_t Sum = 0;
};

} // namespace lanewise::syclbin
