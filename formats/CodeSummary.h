// What an image of portable IR defines and needs. It is stored in the image's
// property sets, so that linkers and the runtime never have to read IR.
#pragma once

#include "formats/DeviceImage.h"
#include "lanewise/kernel_descriptor.h"
#include "targets/Aspects.h"
#include "targets/SubGroupSize.h"

#include <array>
#include <map>

namespace lanewise {

inline constexpr uint32_t CodeSummaryVersion = 1;

/// What kernels and SYCL_EXTERNAL definitions have in common.
struct FunctionRecord {
  /// Its name in the IR.
  std::string Symbol;
  /// For messages; a free-function kernel is also looked up by it.
  std::string SourceName;
  SubGroupSize Size;
  SubGroupSizeOrigin SizeOrigin = SubGroupSizeOrigin::None;
  /// Those that its code in this image uses, and those of `device_has`.
  std::vector<Aspect> Aspects;
  /// The SYCL_EXTERNAL functions that it reaches, defined in this image or not.
  std::vector<std::string> Calls;
  /// Inline or a template instance, so that its definitions in several images
  /// are one function. Other kernels may share a symbol by chance.
  bool IsMergeable = false;
  /// It calls OpenCL's non-uniform votes or arithmetic, which only part of a
  /// sub-group need reach.
  bool IsNonUniform = false;

  bool operator==(const FunctionRecord &) const = default;
};

/// Only a kernel from OpenCL C or SPIR-V has kinds other than `Bytes`.
enum class ArgumentKind : uint32_t {
  Bytes,
  /// Given as a pointer or an accessor.
  GlobalPointer,
  /// Given as a local accessor, and held as an offset in local memory.
  LocalPointer,
  /// Another toolchain has dropped it from the kernel's signature.
  Removed
};

/// Where a parameter of a free-function kernel lies in the closure.
struct ArgumentRecord {
  uint32_t Offset = 0;
  uint32_t Size = 0;
  ArgumentKind Kind = ArgumentKind::Bytes;

  bool operator==(const ArgumentRecord &) const = default;
};

struct KernelRecord : FunctionRecord {
  KernelForm Form = KernelForm::SingleTask;
  uint32_t Dimensions = 1;
  /// Fastest dimension first and filled with 1, or all 0 if there is none.
  std::array<uint32_t, 3> RequiredWorkGroupSize = {};
  /// Only a free-function kernel has the fields that follow.
  bool IsFreeFunction = false;
  uint32_t ClosureSize = 0;
  std::vector<ArgumentRecord> Arguments;
  /// From OpenCL C or SPIR-V. It takes an nd-range of any dimensions, and its
  /// closure starts with their number, as a uint32_t.
  bool IsImported = false;

  bool hasRequiredWorkGroupSize() const { return RequiredWorkGroupSize[0]; }
  bool operator==(const KernelRecord &) const = default;
};

struct ExportRecord : FunctionRecord {
  /// Barriers or other work-group functions.
  bool UsesBarriers = false;
  bool UsesLocalMemory = false;

  bool operator==(const ExportRecord &) const = default;
};

struct SpecializationConstantRecord {
  /// The name of its global in the IR, which no other constant may share.
  std::string Symbol;
  uint32_t Size = 0;

  bool operator==(const SpecializationConstantRecord &) const = default;
};

/// A `device_global`. On the CPU its storage is the host's variable.
using DeviceGlobalRecord = SpecializationConstantRecord;

struct StageOptions {
  std::string Compile, Link;

  bool operator==(const StageOptions &) const = default;
};

struct CodeSummary {
  std::string SourceFile;
  /// 0 only if the user asked for no optimisation.
  uint32_t OptimizationLevel = 2;
  std::vector<KernelRecord> Kernels;
  std::vector<ExportRecord> Exports;
  /// The SYCL_EXTERNAL functions that it calls and does not define.
  std::vector<std::string> Imports;
  std::vector<SpecializationConstantRecord> SpecializationConstants;
  std::vector<DeviceGlobalRecord> DeviceGlobals;
  /// Options that were given for one target alone, by its preferred name.
  std::map<std::string, StageOptions> TargetOptions;
  /// Of the code; makePortableImage computes it.
  std::string Hash;

  bool operator==(const CodeSummary &) const = default;
};

/// An image with everything but its options.
DeviceImage makePortableImage(std::string Bitcode, const CodeSummary &Summary);

/// Of a foreign image, only the symbols and requirements are known.
llvm::Expected<CodeSummary> readSummary(const DeviceImage &Image);

/// Whether the image has a summary of ours, as portable IR does.
bool hasSummary(const DeviceImage &Image);

} // namespace lanewise
