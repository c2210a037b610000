// The steps that turn one module of host IR into host code and a portable
// image. Pipeline.cpp gives their order; each lives in the file of its name.
#pragma once

#include "formats/CodeSummary.h"
#include "llvm-passes/host/Reporter.h"
#include "targets/Targets.h"

#include "llvm/ADT/StringMap.h"

#include <memory>

namespace llvm {
class GlobalVariable;
} // namespace llvm

namespace lanewise {

/// Has no definition; see sycl/detail/kernel_entry.hpp.
inline constexpr llvm::StringLiteral DescriptorBuiltin =
    "__lanewise_kernel_descriptor";
inline constexpr llvm::StringLiteral BuiltinPrefix = "__lanewise_";
/// On the copy of a variable that other files cannot name.
inline constexpr llvm::StringLiteral FileLocalAttribute = "lanewise-file-local";

std::string bitcodeOf(const llvm::Module &M);

/// Moves the plugin's annotations to function attributes and leaves all others.
void readAnnotations(llvm::Module &Host);

/// Copies the kernels, the SYCL_EXTERNAL definitions and all that they refer to
/// into a new module. Returns null if there are none.
std::unique_ptr<llvm::Module> extractDeviceCode(const llvm::Module &Host);

/// Keeps one side of each branch on `__lanewise_is_device()`.
void foldIsDevice(llvm::Module &M, bool IsDevice);

/// Device code cannot throw, so nothing needs to unwind.
void dropUnwinding(llvm::Module &Device);

/// Removes the checks and counters of sanitizers and coverage.
void stripInstrumentation(llvm::Module &Device);

/// Defines the helpers of the compiler and the C and C++ libraries that the
/// code calls, and turns `printf` and `assert` into builtins.
void supplyHelpers(llvm::Module &Device);

/// Removes what is true only of the host's CPU and optimisation level, and
/// marks calls convergent.
void makePortable(llvm::Module &Device);

/// Whether <lanewise/math_functions.def> lists this C name.
bool isMathFunction(llvm::StringRef Name);

/// Reports what SYCL forbids in device code.
void checkDeviceRules(const llvm::Module &Device, Reporter &Diagnostics);

/// Gives each kernel and SYCL_EXTERNAL definition its sub-group size, from the
/// source or else from `Default`, and reports calls between different sizes.
void assignSubGroupSizes(llvm::Module &Device,
                         std::optional<SubGroupSize> Default,
                         Reporter &Diagnostics);

/// Records the optional features that each kernel and SYCL_EXTERNAL definition
/// needs, and warns of those that `device_has` leaves out.
void computeAspects(llvm::Module &Device, Reporter &Diagnostics);
std::vector<Aspect> aspectsOf(const llvm::Function &F);

/// Gives kernels, exports and imports the names, marks and signatures of
/// portable IR. Other functions become internal.
void makeEntryPoints(llvm::Module &Device);

/// Gives each specialization constant and device global a name that no other
/// has, in any file. Returns the host's name for each.
llvm::StringMap<std::string> nameSharedVariables(llvm::Module &Device);
bool isDeviceGlobal(const llvm::GlobalVariable &Variable);

/// Warns of each kernel whose size a target lacks. Under
/// `-Rpass=lanewise-sub-group-size`, also says which size the others have.
void reportSubGroupSizes(const llvm::Module &Device,
                         llvm::ArrayRef<Target> Targets, Reporter &Diagnostics);

CodeSummary summarize(const llvm::Module &Device);

/// Adds the image to the host module, and replaces each mention of a kernel by
/// its descriptor. `HostSymbols` maps the image's entries to host globals.
llvm::Error embedImage(llvm::Module &Host, const DeviceImage &Image,
                       const CodeSummary &Summary,
                       const llvm::StringMap<std::string> &HostSymbols);

/// Points the descriptors at the image. It comes after optimisation.
void bindDescriptors(llvm::Module &Host);

/// Defines the builtins that remain in host code.
void lowerHostBuiltins(llvm::Module &Host);

} // namespace lanewise
