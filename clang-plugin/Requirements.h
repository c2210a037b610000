// Reads attributes and properties into one form, and checks their values.
#pragma once

#include "llvm-passes/host/FunctionFacts.h"

#include "clang/AST/Type.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace lanewise {

/// A value, and the place to show if another contradicts it.
template <typename T> struct Stated {
  T Value;
  clang::SourceLocation Location;
};

struct Requirements {
  std::optional<Stated<SubGroupSize>> Size;
  SubGroupSizeOrigin SizeOrigin = SubGroupSizeOrigin::None;
  std::optional<Stated<WorkGroupSize>> RequiredGroupSize;
  std::optional<Stated<WorkGroupSize>> GroupSizeHint;
  std::optional<Stated<std::vector<uint32_t>>> Aspects;
  /// Of a free-function kernel; 0 for a single task.
  std::optional<Stated<uint32_t>> KernelDimensions;
  bool IsExternal = false;
};

/// Merges what all declarations of the function say, passing over arguments
/// that still depend on a template. An invalid attribute is reported and then
/// removed, so that reading again does not report it again.
Requirements readRequirements(clang::FunctionDecl &Function);

/// Adds the kernel properties of a `properties<...>` type. Other types have
/// none.
void addPropertyList(Requirements &Merged, clang::QualType List,
                     clang::SourceLocation Where, clang::ASTContext &Context);

} // namespace lanewise
