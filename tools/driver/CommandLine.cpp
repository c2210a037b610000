#include "tools/driver/CommandLine.h"

#include "tools/driver/TargetFlags.h"

#include "clang/Options/Options.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Option/ArgList.h"

using namespace llvm;
using namespace llvm::opt;

namespace lanewise {
namespace {

enum OptionId {
  OPT_INVALID,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

#define OPTTABLE_STR_TABLE_CODE
#define OPTTABLE_PREFIXES_TABLE_CODE
#include "Options.inc"
#undef OPTTABLE_STR_TABLE_CODE
#undef OPTTABLE_PREFIXES_TABLE_CODE

constexpr OptTable::Info OptionTable[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

struct SyclOptions : GenericOptTable {
  SyclOptions()
      : GenericOptTable(OptionStrTable, OptionPrefixesTable, OptionTable) {}
};

Error invalidValue(const Arg &Flag, StringRef Expected) {
  return createStringError("invalid value '" + Twine(Flag.getValue()) +
                           "' in '" + Flag.getSpelling() + "'; expected " +
                           Expected);
}

class Parser {
public:
  explicit Parser(ArrayRef<const char *> Arguments)
      : List(Arguments.begin(), Arguments.end()) {}

  Expected<CommandLine> parse() {
    while (Next < List.getNumInputArgStrings())
      if (Error Failure = parseOne())
        return Failure;
    if (Error Failure = resolveTargets(Flags, Line))
      return Failure;
    return std::move(Line);
  }

private:
  Error parseOne() {
    const unsigned First = Next;
    StringRef Word = List.getArgString(First);
    std::unique_ptr<Arg> Flag = Ours.ParseOneArg(List, Next);
    if (!Flag)
      return createStringError("'" + Word + "' needs a value");
    if (!Flag->getOption().matches(OPT_INPUT) &&
        !Flag->getOption().matches(OPT_UNKNOWN))
      return apply(*Flag, Word);

    // Clang's table knows where its flag ends, so a value is never taken for a
    // flag of ours.
    Next = First;
    Flag = clang::getDriverOptTable().ParseOneArg(
        List, Next, Visibility(clang::options::ClangOption));
    if (!Flag)
      return createStringError("'" + Word + "' needs a value");
    if (Flag->getOption().matches(clang::options::OPT_march_EQ))
      Line.CpuName = Flag->getValue();
    for (unsigned I = First; I < Next; ++I)
      forward(List.getArgString(I));
    return Error::success();
  }

  Error apply(const Arg &Flag, StringRef Word) {
    if (Flag.getOption().matches(OPT_unsupported))
      return createStringError("Lanewise does not support '" + Word + "'");
    StringRef Value = Flag.getNumValues() ? Flag.getValue() : "";
    switch (Flag.getOption().getID()) {
    case OPT_help:
      Line.WantsHelp = true;
      break;
    case OPT_version:
      Line.WantsVersion = true;
      forward(Word);
      break;
    case OPT_no_pch:
      Line.UsesPch = false;
      break;
    case OPT_default_size:
      Line.DefaultSize = SubGroupSize::parse(Value);
      if (!Line.DefaultSize)
        return invalidValue(Flag, "primary, automatic or a number from 1 to " +
                                      utostr(SubGroupSize::MaxNumber));
      break;
    case OPT_syclbin:
      Line.Syclbin = StringSwitch<std::optional<BundleState>>(Value)
                         .Case("input", BundleState::Input)
                         .Case("object", BundleState::Object)
                         .Case("executable", BundleState::Executable)
                         .Default(std::nullopt);
      if (!Line.Syclbin)
        return invalidValue(Flag, "input, object or executable");
      break;
    case OPT_targets:
      if (Value.empty())
        return createStringError("'" + Word + "' names no target");
      Flags.Names.assign(Flag.getValues().begin(), Flag.getValues().end());
      break;
    case OPT_backend:
      Flags.Options.push_back({BuildStage::Compile, "", Value.str()});
      break;
    case OPT_backend_joined:
      Flags.Options.push_back({BuildStage::Compile, "", "-" + Value.str()});
      break;
    case OPT_backend_for:
      Flags.Options.push_back(
          {BuildStage::Compile, Value.str(), Flag.getValue(1)});
      break;
    case OPT_linker:
      Flags.Options.push_back({BuildStage::Link, "", Value.str()});
      break;
    case OPT_linker_for:
      Flags.Options.push_back(
          {BuildStage::Link, Value.str(), Flag.getValue(1)});
      break;
    case OPT_code_split:
      // Each kernel is built when it is needed, which serves every mode.
      if (!is_contained({"auto", "off", "per_kernel", "per_source"}, Value))
        return invalidValue(Flag, "auto, off, per_kernel or per_source");
      break;
    case OPT_sycl_std:
      if (Value != "2020")
        return invalidValue(Flag, "2020");
      break;
    case OPT_gcc_toolchain:
      // Makefiles leave it empty when their variable is not set.
      if (!Value.empty())
        forward(Word);
      break;
    case OPT_fp_model:
      forward("-ffp-model=" + Value);
      break;
    case OPT_qopenmp:
      forward("-fopenmp");
      break;
    case OPT_xhost:
      forward("-march=native");
      break;
    }
    return Error::success();
  }

  void forward(const Twine &Argument) {
    Line.ClangArguments.push_back(Argument.str());
  }

  SyclOptions Ours;
  InputArgList List;
  unsigned Next = 0;
  TargetFlags Flags;
  CommandLine Line;
};

} // namespace

Expected<CommandLine> parseCommandLine(ArrayRef<const char *> Arguments) {
  return Parser(Arguments).parse();
}

void printHelp(raw_ostream &Out) {
  SyclOptions().printHelp(Out, "lanewise++ [options] file...",
                          "The Lanewise SYCL compiler");
  Out << "\n-Rpass=lanewise-sub-group-size reports each kernel's size on each "
         "target.\nAll other options are those of clang++.\n";
}

} // namespace lanewise
