// SYCLBIN, the file that holds a kernel bundle.
#pragma once

#include "formats/DeviceImage.h"

namespace lanewise {

enum class BundleState : uint32_t { Input, Object, Executable };

llvm::StringRef stateName(BundleState State);

/// Alternative encodings of one set of kernels and symbols.
using AbstractModule = std::vector<DeviceImage>;

struct Syclbin {
  BundleState State = BundleState::Executable;
  std::vector<AbstractModule> Modules;
  /// That of the file that was read.
  uint32_t Version = 1;
};

bool isSyclbin(llvm::StringRef Bytes);

/// Reads versions 1 and 2. The images own their bytes.
llvm::Expected<Syclbin> readSyclbin(llvm::StringRef Bytes);

/// Writes version 1. Equal contents give equal bytes.
std::string writeSyclbin(const Syclbin &Contents);

} // namespace lanewise
