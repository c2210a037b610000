#include "targets/BuildOptions.h"
#include "targets/Limits.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace lanewise {
namespace {

enum Stages { Compile = 1, Link = 2, Both = Compile | Link };

struct Option {
  StringLiteral Name;
  Stages ValidAt;
  void (*Apply)(BuildOptions &);
  /// Joined to the name or, unless that ends in `=`, as the next word.
  bool TakesValue = false;
};

template <unsigned Level> void optimize(BuildOptions &Options) {
  Options.OptimizationLevel = Level;
}

template <bool BuildOptions::*...Flags> void set(BuildOptions &Options) {
  ((Options.*Flags = true), ...);
}

void alwaysHolds(BuildOptions &) {}

/// As OpenCL specifies for a program that is already IR.
void onlyForSource(BuildOptions &) {}

using B = BuildOptions;
constexpr Option Table[] = {
    {"-O0", Compile, optimize<0>},
    {"-O1", Compile, optimize<1>},
    {"-O2", Compile, optimize<2>},
    {"-O3", Compile, optimize<3>},
    {"-cl-opt-disable", Compile, optimize<0>},
    {"-g", Compile, set<&B::DebugInfo>},
    {"-cl-mad-enable", Both, set<&B::Contract>},
    {"-cl-no-signed-zeros", Both, set<&B::NoSignedZeros>},
    {"-cl-finite-math-only", Both, set<&B::FiniteMath>},
    {"-cl-denorms-are-zero", Both, set<&B::DenormalsAreZero>},
    {"-cl-unsafe-math-optimizations", Both,
     set<&B::Contract, &B::NoSignedZeros, &B::UnsafeMath>},
    {"-cl-fast-relaxed-math", Both,
     set<&B::Contract, &B::NoSignedZeros, &B::UnsafeMath, &B::FiniteMath>},
    {"-cl-fp32-correctly-rounded-divide-sqrt", Both, alwaysHolds},
    {"-cl-uniform-work-group-size", Compile, alwaysHolds},
    {"-enable-link-options", Link, alwaysHolds},
    {"-D", Compile, onlyForSource, true},
    {"-I", Compile, onlyForSource, true},
    {"-cl-std=", Compile, onlyForSource, true},
    {"-cl-kernel-arg-info", Compile, onlyForSource},
    {"-cl-single-precision-constant", Compile, onlyForSource},
    {"-cl-strict-aliasing", Compile, onlyForSource},
    {"-cl-no-subgroup-ifp", Both, alwaysHolds},
    {"-w", Compile, onlyForSource},
    {"-Werror", Compile, onlyForSource},
    // DPC++ stores this in every image, for one GPU's driver.
    {"-ftarget-register-alloc-mode=", Compile, alwaysHolds, true},
};

const Option *findOption(StringRef Word) {
  const Option *Found = find_if(Table, [&](const Option &Row) {
    return Row.TakesValue ? Word.starts_with(Row.Name) : Word == Row.Name;
  });
  return Found == std::end(Table) ? nullptr : Found;
}

} // namespace

Expected<BuildOptions> parseBuildOptions(StringRef Text, BuildStage Stage) {
  if (Error Excess = limits::OptionBytes.check(Text.size()))
    return Excess;
  bool Compiling = Stage == BuildStage::Compile;
  BuildOptions Options;
  std::vector<std::string> Words = splitOptions(Text);
  for (size_t Next = 0; Next < Words.size();) {
    const std::string &Word = Words[Next++];
    const Option *Row = findOption(Word);
    if (!Row)
      return createStringError(Twine("unknown device ") +
                               (Compiling ? "compile" : "link") + " option '" +
                               Word + "'");
    if (!(Row->ValidAt & (Compiling ? Compile : Link)))
      return createStringError(
          "'" + Word + "' is a device " +
          (Compiling ? "link option; pass it with -Xsycl-target-linker"
                     : "compile option; pass it with -Xsycl-target-backend"));
    if (Row->TakesValue && Word == Row->Name &&
        (Word.ends_with('=') || Next++ == Words.size()))
      return createStringError("the device option '" + Word +
                               "' needs a value");
    Row->Apply(Options);
  }
  return Options;
}

std::vector<std::string> splitOptions(StringRef Text) {
  BumpPtrAllocator Allocator;
  StringSaver Saver(Allocator);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

std::string appendOptions(StringRef First, StringRef Second) {
  return (First + (First.empty() || Second.empty() ? "" : " ") + Second).str();
}

} // namespace lanewise
