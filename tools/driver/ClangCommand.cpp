#include "tools/driver/ClangCommand.h"

#include "targets/BuildOptions.h"

#include "clang/Driver/Types.h"
#include "clang/Options/Options.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace clang::options;
using namespace llvm;
namespace types = clang::driver::types;

namespace lanewise {
namespace {

opt::InputArgList parse(ArrayRef<std::string> Arguments) {
  SmallVector<const char *> Words;
  for (const std::string &Argument : Arguments)
    Words.push_back(Argument.c_str());
  unsigned MissingIndex, MissingCount;
  return clang::getDriverOptTable().ParseArgs(Words, MissingIndex, MissingCount,
                                              opt::Visibility(ClangOption));
}

/// TY_INVALID, or TY_Object, for what only the linker reads.
SmallVector<types::ID> inputTypes(const opt::ArgList &Given) {
  SmallVector<types::ID> Types;
  types::ID Forced = types::TY_Nothing;
  for (const opt::Arg *A : Given.filtered(OPT_x, OPT_INPUT, OPT_l)) {
    if (A->getOption().matches(OPT_x))
      Forced = types::lookupTypeForTypeSpecifier(A->getValue());
    else if (A->getOption().matches(OPT_l))
      Types.push_back(types::TY_Object);
    else if (Forced != types::TY_Nothing)
      Types.push_back(Forced);
    else
      Types.push_back(types::lookupTypeForExtension(
          sys::path::extension(A->getValue()).substr(1)));
  }
  return Types;
}

class CommandBuilder {
public:
  CommandBuilder(const CommandLine &Line, const Installation &Paths)
      : Line(Line), Paths(Paths), Given(parse(Line.ClangArguments)),
        Inputs(inputTypes(Given)) {}

  Expected<ClangCommand> build() {
    const bool StopsEarly =
        Given.hasArg(OPT_c, OPT_S, OPT_E, OPT_M, OPT_MM, OPT_fsyntax_only,
                     OPT__precompile, OPT_emit_ast, OPT__analyze);
    if (StopsEarly && Line.Syclbin)
      return createStringError("-fsyclbin writes a finished file, so it cannot "
                               "go with -c, -S or -E");
    Command.Links = !StopsEarly && any_of(Inputs, [](types::ID Type) {
      return Type == types::TY_INVALID || !types::onlyPrecompileType(Type);
    });
    if (Command.Links && Given.hasArg(OPT_static, OPT_static_pie))
      return createStringError(
          "a SYCL program loads its kernels at run time, so it cannot be "
          "linked with -static");
    Command.IsOpenLink = Given.hasArg(OPT_shared, OPT_r);
    Command.HasObjects = any_of(Inputs, [](types::ID Type) {
      return Type == types::TY_INVALID || Type == types::TY_Object;
    });
    Command.WantsSizeRemarks =
        Given.hasArg(OPT_Rpass_EQ) && Regex(Given.getLastArgValue(OPT_Rpass_EQ))
                                          .match("lanewise-sub-group-size");

    add(Paths.Clang);
    addQuietly([&] { addCompileFlags(); });
    append_range(Command.Arguments, Line.ClangArguments);
    if (Command.Links)
      addQuietly([&] { addLinkFlags(); });
    return std::move(Command);
  }

private:
  void addCompileFlags() {
    add("-fplugin=" + Paths.Plugin);
    if (Given.hasArg(OPT_save_temps_EQ) || any_of(Inputs, types::isLLVMIR))
      add("-fpass-plugin=" + Paths.Plugin);
    add("-isystem");
    add(Paths.IncludeFolder);
    add("-D__SYCL_SINGLE_SOURCE__=1");
    add("-DSYCL_LANGUAGE_VERSION=202012L");

    // As with DPC++'s icpx, only -g makes -O0 the default.
    const opt::Arg *Debug = Given.getLastArg(OPT_g_Group);
    const bool HasDebugInfo = Debug && !Debug->getOption().matches(OPT_g0);
    if (!Given.hasArg(OPT_O_Group) && !HasDebugInfo)
      add("-O2");
    if (const opt::Arg *Level = Given.getLastArg(OPT_O_Group))
      if (Level->getOption().matches(OPT_O0))
        addPassOption("device-optimization", "0");

    if (Line.DefaultSize)
      addPassOption("default-sub-group-size", Line.DefaultSize->str());
    addImageOptions(HasDebugInfo ? "-g" : "");
    addSizeReports();
  }

  /// A link gives its options to all images, these new ones among them.
  void addImageOptions(std::string Compile) {
    std::string Link;
    if (!Command.Links) {
      Compile = appendOptions(Compile, Line.CompileOptions);
      Link = Line.LinkOptions;
      for (const TargetRequest &Request : Line.Targets) {
        const std::string Prefix = Request.Device.Name + "=";
        if (!Request.CompileOptions.empty())
          addPassOption("target-compile-options",
                        Prefix + Request.CompileOptions);
        if (!Request.LinkOptions.empty())
          addPassOption("target-link-options", Prefix + Request.LinkOptions);
      }
    }
    addPassOption("image-compile-options", Compile);
    addPassOption("image-link-options", Link);
  }

  /// The plugin can point at the source, but only the link sees older objects.
  void addSizeReports() {
    if (Command.Links && Command.HasObjects && !Line.Targets.empty())
      return;
    SmallVector<StringRef> Names;
    for (const TargetRequest &Request : Line.Targets)
      Names.push_back(Request.Device.Name);
    if (Names.empty() && Command.WantsSizeRemarks)
      Names.push_back("native_cpu");
    addPassOption("report-targets", join(Names, ","));
    if (!Names.empty())
      addPassOption("report-cpu", Line.CpuName);
  }

  void addLinkFlags() {
    if (!Given.hasArg(OPT_fuse_ld_EQ, OPT_ld_path_EQ))
      add("-fuse-ld=lld");
    // A SYCLBIN file is made from the images of a partial link.
    if (Line.Syclbin) {
      add("-r");
      if (!Given.hasArg(OPT_o))
        add("-oa.syclbin");
    }
    if (Line.Syclbin || Given.hasArg(OPT_r))
      return;
    add("-L" + Paths.LibraryFolder);
    add("-Wl,--push-state,--as-needed,-llanewise,--pop-state");
    // Not through -Wl, which would split the path at commas.
    for (const std::string &Word :
         {std::string("-rpath"), Paths.LibraryFolder}) {
      add("-Xlinker");
      add(Word);
    }
  }

  /// Plain -mllvm would also reach the assembler, which has no plugin.
  void addPassOption(StringRef Name, StringRef Value) {
    if (Value.empty())
      return;
    add("-Xclang=-mllvm");
    add("-Xclang=-lanewise-" + Name + "=" + Value);
  }

  void addQuietly(function_ref<void()> AddFlags) {
    add("--start-no-unused-arguments");
    AddFlags();
    add("--end-no-unused-arguments");
  }

  void add(const Twine &Argument) {
    Command.Arguments.push_back(Argument.str());
  }

  const CommandLine &Line;
  const Installation &Paths;
  const opt::InputArgList Given;
  const SmallVector<types::ID> Inputs;
  ClangCommand Command;
};

} // namespace

Expected<ClangCommand> makeClangCommand(const CommandLine &Line,
                                        const Installation &Paths) {
  return CommandBuilder(Line, Paths).build();
}

} // namespace lanewise
