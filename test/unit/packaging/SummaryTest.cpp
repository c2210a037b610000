#include "formats/NativeSummary.h"
#include "test/unit/packaging/Random.h"

using namespace lanewise;

namespace {

FunctionRecord function(Random &Make) {
  return {Make.name(),
          Make.bytes(),
          {Make.number()},
          SubGroupSizeOrigin(Make.below(4)),
          Make.list([&] { return Aspect(Make.below(50)); }),
          Make.names(),
          bool(Make.below(2))};
}

CodeSummary summary(Random &Make) {
  CodeSummary Summary;
  Summary.SourceFile = Make.bytes();
  Summary.OptimizationLevel = Make.below(4);
  Summary.Kernels = Make.list([&] {
    return KernelRecord{function(Make),
                        KernelForm(Make.below(3)),
                        Make.below(3) + 1,
                        {Make.number(), Make.number(), Make.number()},
                        bool(Make.below(2)),
                        200,
                        Make.list([&] {
                          return ArgumentRecord{Make.below(99), Make.below(99)};
                        })};
  });
  Summary.Exports = Make.list([&] {
    return ExportRecord{function(Make), bool(Make.below(2)),
                        bool(Make.below(2))};
  });
  Summary.Imports = {Make.name()};
  Summary.SpecializationConstants = Make.list(
      [&] { return SpecializationConstantRecord{Make.name(), Make.number()}; });
  Summary.DeviceGlobals = {{Make.name(), Make.number()}};
  Summary.TargetOptions[Make.name()] = {Make.bytes(), Make.bytes()};
  Summary.Hash = contentHash("code");
  return Summary;
}

} // namespace

TEST(CodeSummary, RoundTrips) {
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    Random Make(Seed);
    CodeSummary Summary = summary(Make);
    EXPECT_TRUE(valueOf(readSummary(makePortableImage("code", Summary))) ==
                Summary)
        << Seed;
  }
}

TEST(CodeSummary, RefusesEveryTruncation) {
  Random Make(1);
  DeviceImage Image = makePortableImage("code", summary(Make));
  std::string &Records =
      std::get<ByteArray>(Image.Properties["Lanewise/summary"]["records"])
          .Bytes;
  while (!Records.empty()) {
    Records.pop_back();
    EXPECT_CONTAINS(errorOf(readSummary(Image)), "damaged");
  }
}

TEST(CodeSummary, RefusesAnArgumentOutsideItsClosure) {
  CodeSummary Summary;
  Summary.Kernels.emplace_back().Arguments = {{UINT32_MAX, 8}};
  EXPECT_CONTAINS(errorOf(readSummary(makePortableImage("", Summary))),
                  "damaged");
}

TEST(CodeSummary, RefusesANewerVersion) {
  DeviceImage Image = makePortableImage("code", {});
  Image.Properties["Lanewise/summary"]["version"] = CodeSummaryVersion + 1;
  EXPECT_CONTAINS(errorOf(readSummary(Image)), "format version 2");
}

TEST(NativeSummary, RoundTrips) {
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    Random Make(Seed);
    NativeSummary Summary{
        Make.name(),
        {Make.name(), Make.name()},
        Make.number(),
        bool(Make.below(2)),
        Make.list([&] { return BuiltKernel{Make.name(), Make.number()}; })};
    NativeSummary Read =
        valueOf(readNativeSummary(makeNativeImage({}, "t", {}, Summary)));
    EXPECT_EQ(Read.Recipe, Summary.Recipe);
    EXPECT_EQ(Read.Processor.Name, Summary.Processor.Name);
    EXPECT_EQ(Read.Processor.Features, Summary.Processor.Features);
    EXPECT_EQ(Read.PrimarySubGroupSize, Summary.PrimarySubGroupSize);
    EXPECT_EQ(Read.IsLinkable, Summary.IsLinkable);
    EXPECT_TRUE(Read.Kernels == Summary.Kernels);
  }
}
