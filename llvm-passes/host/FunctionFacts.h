// What the source says about a function and its IR cannot.
//
// The Clang plugin writes the facts as an annotation, so they survive in saved
// IR. The first pass moves them to a function attribute.
#pragma once

#include "llvm-passes/device/PortableIR.h"

#include <string>
#include <vector>

namespace lanewise {

/// Every annotation of ours starts with this.
inline constexpr llvm::StringLiteral AnnotationPrefix = "lanewise:";
/// Followed by the encoded facts.
inline constexpr llvm::StringLiteral FactsAnnotation = "lanewise:facts";
inline constexpr llvm::StringLiteral FactsAttribute = "lanewise-facts";

struct SourcePosition {
  std::string File;
  uint32_t Line = 0;
  uint32_t Column = 0;
};

/// How the host ABI passes one parameter or result.
struct ValueLayout {
  enum class Passing : uint32_t {
    /// A number, pointer or reference, as itself.
    Scalar,
    /// An aggregate, by address.
    Memory,
    /// An aggregate, cut into `Registers` values, eight bytes apart and from
    /// `Offset` on. An empty one has none.
    Registers
  };
  Passing How = Passing::Scalar;
  uint32_t Size = 0;
  uint32_t Alignment = 1;
  uint32_t Registers = 1;
  uint32_t Offset = 0;
  /// Where a free-function kernel's closure holds the parameter.
  uint32_t ClosureOffset = 0;
};

struct Signature {
  ValueLayout Result;
  /// With `this` first, if there is one.
  std::vector<ValueLayout> Parameters;
};

struct KernelFacts {
  std::string Symbol;
  KernelForm Form = KernelForm::SingleTask;
  uint32_t Dimensions = 1;
  uint32_t ClosureSize = 0;
  uint32_t ClosureAlignment = 1;
  bool IsFreeFunction = false;
  /// A function object of the main source file. Another file's kernel is then a
  /// different one, even if C++ gives both the same name.
  bool IsInMainFile = false;
};

struct FunctionFacts {
  /// For messages.
  std::string Name;
  SourcePosition Position;
  /// Set on a kernel's entry function and on a free-function kernel.
  std::optional<KernelFacts> Kernel;
  bool IsExternal = false;
  /// Set on SYCL_EXTERNAL functions and free-function kernels.
  std::optional<Signature> Abi;

  SubGroupSize Size;
  SubGroupSizeOrigin SizeOrigin = SubGroupSizeOrigin::None;
  /// Marks code of the SYCL headers that runs the user's range kernel, which
  /// cannot see its sub-group.
  bool AllowsAnySize = false;
  std::optional<WorkGroupSize> RequiredGroupSize;
  std::optional<WorkGroupSize> GroupSizeHint;
  /// The aspects of `device_has`.
  std::optional<std::vector<uint32_t>> DeclaredAspects;

  /// The host function that a kernel was copied from, and whether other files
  /// may define the same kernel.
  std::string HostSymbol;
  bool IsMergeable = false;
};

std::string encodeFacts(const FunctionFacts &Facts);

std::optional<FunctionFacts> factsOf(const llvm::Function &F);
void setFacts(llvm::Function &F, const FunctionFacts &Facts);

/// Whether device code starts here: a kernel or a SYCL_EXTERNAL definition.
bool isDeviceRoot(const llvm::Function &F);

} // namespace lanewise
