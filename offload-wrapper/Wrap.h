// Puts device images into host IR, in the structures of formats/Descriptor.h.
#pragma once

#include "formats/DeviceImage.h"

#include <functional>

namespace llvm {
class Constant;
class GlobalVariable;
class Module;
} // namespace llvm

namespace lanewise {

struct WrapOptions {
  /// Whether to add the constructor and destructor that register the images.
  bool Register = true;
  /// If set, the descriptor is exported as `.sycl_offloading.NAME`.
  std::string DescriptorName;
  /// Gives an entry's KernelDescriptor, host variable or imported host
  /// function, or null.
  std::function<llvm::Constant *(llvm::StringRef Entry)> AddressOf;
};

/// Returns the descriptor, which is what KernelDescriptor::Binary points at.
llvm::Expected<llvm::GlobalVariable *>
wrapImages(llvm::Module &Host, llvm::ArrayRef<DeviceImage> Images,
           const WrapOptions &Options = {});

/// Writes a bitcode file that holds only the images, or on failure nothing.
llvm::Error writeWrappedImages(llvm::StringRef Path, llvm::StringRef Triple,
                               llvm::ArrayRef<DeviceImage> Images,
                               const WrapOptions &Options = {});

} // namespace lanewise
