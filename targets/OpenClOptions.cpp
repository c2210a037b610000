#include "targets/OpenClOptions.h"

#include "targets/BuildOptions.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lanewise {
namespace {

constexpr StringLiteral CompileOnly[] = {
    "-g", "-cl-mad-enable", "-cl-fp32-correctly-rounded-divide-sqrt",
    "-cl-uniform-work-group-size"};
constexpr StringLiteral BothStages[] = {
    "-cl-denorms-are-zero", "-cl-no-signed-zeros", "-cl-finite-math-only",
    "-cl-unsafe-math-optimizations", "-cl-fast-relaxed-math"};

void addShared(std::string &Result, ArrayRef<StringLiteral> Known,
               ArrayRef<std::string> Lists) {
  for (StringRef Option : Known)
    if (all_of(Lists, [&](StringRef List) {
          return is_contained(splitOptions(List), Option);
        }))
      Result = appendOptions(Result, Option);
}

} // namespace

std::string openClCompileOptions(ArrayRef<std::string> OfInputs) {
  if (OfInputs.empty())
    return "";
  std::optional<BuildOptions> Root = expectedToOptional(
      parseBuildOptions(OfInputs.front(), BuildStage::Compile));
  std::string Result =
      Root && Root->OptimizationLevel == 0 ? "-cl-opt-disable" : "";
  addShared(Result, CompileOnly, OfInputs);
  addShared(Result, BothStages, OfInputs);
  return Result;
}

std::string openClLinkOptions(StringRef Options) {
  std::string Result;
  addShared(Result, BothStages, Options.str());
  return Result;
}

} // namespace lanewise
