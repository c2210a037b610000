// How portable IR marks kernels and the functions that cross images.
//
// A kernel is `void @name(ptr %closure)`. Pointers are generic. A global is
// constant, or else only declared, and is then a `device_global`. The only
// undefined functions are LLVM intrinsics, those of <lanewise/builtins.h> and
// <lanewise/math_functions.def>, and imports.
//
// IR from OpenCL C or SPIR-V may also define globals with LocalAttribute.
#pragma once

#include "lanewise/kernel_descriptor.h"
#include "targets/SubGroupSize.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <array>
#include <optional>

namespace llvm {
class Function;
class Module;
class Type;
} // namespace llvm

namespace lanewise {

/// The module flag that holds PortableIRVersion.
inline constexpr llvm::StringLiteral PortableIRFlag = "lanewise.portable-ir";
inline constexpr uint32_t PortableIRVersion = 1;

/// Function attributes on SYCL_EXTERNAL definitions and declarations.
inline constexpr llvm::StringLiteral ExportAttribute = "lanewise-export";
inline constexpr llvm::StringLiteral ImportAttribute = "lanewise-import";

/// Fastest dimension first, filled with 1.
using WorkGroupSize = std::array<uint32_t, 3>;

void markKernel(llvm::Function &F, KernelForm Form, unsigned Dimensions);
bool isKernel(const llvm::Function &F);
KernelForm kernelForm(const llvm::Function &Kernel);
unsigned kernelDimensions(const llvm::Function &Kernel);
llvm::SmallVector<llvm::Function *> kernelsOf(llvm::Module &M);

/// `!intel_reqd_sub_group_size`; `primary` if there is none.
SubGroupSize subGroupSize(const llvm::Function &F);
SubGroupSizeOrigin subGroupSizeOrigin(const llvm::Function &F);
void setSubGroupSize(llvm::Function &F, SubGroupSize Size,
                     SubGroupSizeOrigin Origin);

/// `!reqd_work_group_size`.
std::optional<WorkGroupSize> requiredWorkGroupSize(const llvm::Function &F);
void setRequiredWorkGroupSize(llvm::Function &F, WorkGroupSize Size);

/// `!work_group_size_hint`.
std::optional<WorkGroupSize> workGroupSizeHint(const llvm::Function &F);
void setWorkGroupSizeHint(llvm::Function &F, WorkGroupSize Size);

struct KernelParameter {
  /// In the closure.
  uint32_t Offset;
  /// An aggregate is an array of integers with its size and alignment.
  llvm::Type *Ty;
};

/// `!lanewise.parameters`, which only a free-function kernel has.
std::optional<llvm::SmallVector<KernelParameter>>
kernelParameters(const llvm::Function &Kernel);
void setKernelParameters(llvm::Function &Kernel,
                         llvm::ArrayRef<KernelParameter> Parameters);

} // namespace lanewise
