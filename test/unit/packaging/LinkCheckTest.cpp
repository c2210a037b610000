#include "formats/LinkCheck.h"
#include "test/unit/packaging/Random.h"

using namespace lanewise;
using Origin = SubGroupSizeOrigin;

namespace {

constexpr uint32_t Primary = SubGroupSize::Primary;
constexpr uint32_t Automatic = SubGroupSize::Automatic;

FunctionRecord function(const std::string &Name, uint32_t Size, Origin From,
                        std::vector<std::string> Calls = {}) {
  return {Name, Name, {Size}, From, {}, std::move(Calls)};
}

CodeSummary withKernel(const FunctionRecord &Kernel) {
  CodeSummary Image;
  Image.SourceFile = "kernel.cpp";
  static_cast<FunctionRecord &>(Image.Kernels.emplace_back()) = Kernel;
  Image.Imports = Kernel.Calls;
  return Image;
}

CodeSummary withExport(const std::string &File, const FunctionRecord &Export) {
  CodeSummary Image;
  Image.SourceFile = File;
  Image.Exports.push_back({Export});
  Image.Imports = Export.Calls;
  return Image;
}

std::string check(const std::vector<CodeSummary> &Images,
                  bool AllowUnresolved = false) {
  return toString(checkLink(llvm::to_vector(llvm::make_pointer_range(Images)),
                            {}, AllowUnresolved));
}

std::string checkCall(uint32_t Caller, Origin CallerOrigin, uint32_t Callee,
                      Origin CalleeOrigin) {
  return check({withKernel(function("k", Caller, CallerOrigin, {"_Z1fi"})),
                withExport("f.cpp", function("_Z1fi", Callee, CalleeOrigin))});
}

} // namespace

TEST(LinkCheck, AMismatchNamesTheFunctionBothSizesAndBothFiles) {
  EXPECT_EQ(checkCall(16, Origin::Extension, Primary, Origin::None),
            "sub-group size mismatch: SYCL_EXTERNAL function 'f(int)' (_Z1fi) "
            "has size primary in f.cpp, but its caller 'k' has size 16 in "
            "kernel.cpp");
}

TEST(LinkCheck, SizesMatchExactly) {
  EXPECT_EQ(checkCall(Automatic, Origin::Flag, Automatic, Origin::Extension),
            "");
  EXPECT_EQ(checkCall(Primary, Origin::None, Primary, Origin::Flag), "");
  EXPECT_NE(checkCall(Automatic, Origin::Extension, Primary, Origin::None), "");
  EXPECT_NE(checkCall(Primary, Origin::None, 8, Origin::CoreAttribute), "");
}

TEST(LinkCheck, ACoreAttributeMayCallOnlyAFunctionWithNoSize) {
  EXPECT_EQ(checkCall(8, Origin::CoreAttribute, Primary, Origin::None), "");
  EXPECT_NE(checkCall(8, Origin::CoreAttribute, Primary, Origin::Flag), "");
}

TEST(LinkCheck, SizesAreFollowedThroughFunctionsWithNone) {
  auto Chain = [](uint32_t Last) {
    return check(
        {withKernel(function("k", 8, Origin::CoreAttribute, {"f"})),
         withExport("f.cpp", function("f", Primary, Origin::None, {"g"})),
         withExport("g.cpp", function("g", Last, Origin::CoreAttribute))});
  };
  EXPECT_EQ(Chain(8), "");
  EXPECT_CONTAINS(Chain(16), "'g' has size 16 in g.cpp");
}

TEST(LinkCheck, AnImportMustBeResolvedUnlessTheLinkIsOpen) {
  CodeSummary Image = withKernel(function("k", Primary, Origin::None, {"f"}));
  EXPECT_EQ(check({Image}),
            "undefined SYCL_EXTERNAL function 'f', called in kernel.cpp");
  EXPECT_EQ(check({Image}, /*AllowUnresolved=*/true), "");
}

TEST(LinkCheck, OnlyInlineFunctionsMayBeDefinedTwice) {
  FunctionRecord F = function("f", Primary, Origin::None);
  EXPECT_EQ(check({withExport("a.cpp", F), withExport("b.cpp", F)}),
            "SYCL_EXTERNAL function 'f' is defined in both a.cpp and b.cpp");
  F.IsMergeable = true;
  EXPECT_EQ(check({withExport("a.cpp", F), withExport("b.cpp", F)}), "");
}

TEST(LinkCheck, AnInlineKernelHasOneSize) {
  FunctionRecord First = function("k", 8, Origin::Flag);
  FunctionRecord Second = function("k", 16, Origin::Flag);
  EXPECT_EQ(check({withKernel(First), withKernel(Second)}), "");
  First.IsMergeable = Second.IsMergeable = true;
  EXPECT_CONTAINS(check({withKernel(First), withKernel(Second)}),
                  "'k' has size 8 in kernel.cpp, but size 16");
}
