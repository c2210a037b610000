// Clang's own driver library plans and runs the jobs, so each clang++ flag
// means here what it means there, and no clang++ process has to start first.
#include "tools/driver/Driver.h"

#include "device-build/Trace.h"
#include "tools/driver/DeviceLink.h"
#include "tools/driver/PrecompiledHeader.h"

#include "clang/Basic/Diagnostic.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Options/Options.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/WithColor.h"
#include "llvm/TargetParser/Host.h"

using namespace clang::driver;
using namespace llvm;

namespace lanewise {
namespace {

constexpr StringLiteral ToolName = "lanewise++";

/// Returns the exit status.
int report(Error Failure) {
  int Status = 0;
  handleAllErrors(std::move(Failure), [&](const ErrorInfoBase &Info) {
    WithColor::error(errs(), ToolName) << Info.message() << '\n';
    Status = 1;
  });
  return Status;
}

void addPrecompiledHeader(Compilation &Jobs, Command &Job,
                          const Installation &Paths) {
  opt::ArgStringList Arguments = Job.getArguments();
  if (Arguments.empty() || StringRef(Arguments.front()) != "-cc1")
    return;
  Expected<std::string> Header =
      precompiledHeaderFor(ArrayRef(Arguments).drop_front(), Paths);
  if (!Header) {
    trace("no precompiled header, because " + toString(Header.takeError()));
    return;
  }
  trace("using the precompiled header " + *Header);
  Arguments.append({"-include-pch", Jobs.getArgs().MakeArgString(*Header)});
  Job.replaceArguments(Arguments);
}

/// Prints a command that does the same with stock Clang.
void printCommand(ArrayRef<std::string> Arguments) {
  for (const std::string &Argument : Arguments) {
    if (Argument == "-###")
      continue;
    errs() << ' ';
    sys::printArg(errs(), Argument, /*Quote=*/true);
  }
  errs() << '\n';
}

int runJobs(Driver &Planner, Compilation &Jobs, const CommandLine &Line,
            const ClangCommand &Clang, const Installation &Paths) {
  const bool IsDryRun =
      Jobs.getArgs().hasArg(clang::options::OPT__HASH_HASH_HASH);
  if (IsDryRun)
    printCommand(Clang.Arguments);
  Command *HostLink = nullptr;
  for (Command &Job : Jobs.getJobs())
    if (Job.getSource().getKind() == Action::LinkJobClass)
      HostLink = &Job;
    else if (Line.UsesPch && !IsDryRun)
      addPrecompiledHeader(Jobs, Job, Paths);

  SmallVector<std::pair<int, const Command *>> Failed;
  const bool HasFailed =
      Planner.ExecuteCompilation(Jobs, Failed) || !Failed.empty();
  if (IsDryRun || !HostLink)
    return HasFailed;
  DeviceLink Link(Jobs, *HostLink, Line, Clang, Paths);
  if (!HasFailed)
    return report(Link.finish());
  if (!Failed.empty() && Failed.front().second == HostLink)
    report(Link.explainFailure());
  return 1;
}

int runClang(const CommandLine &Line, const ClangCommand &Clang,
             const Installation &Paths) {
  SmallVector<const char *> Words;
  for (const std::string &Argument : Clang.Arguments)
    Words.push_back(Argument.c_str());

  std::unique_ptr<clang::DiagnosticOptions> Options =
      clang::CreateAndPopulateDiagOpts(Words);
  clang::TextDiagnosticPrinter Printer(errs(), *Options);
  Printer.setPrefix(ToolName.str());
  clang::DiagnosticsEngine Engine(clang::DiagnosticIDs::create(), *Options,
                                  &Printer, /*ShouldOwnClient=*/false);
  auto Files = vfs::getRealFileSystem();
  clang::ProcessWarningOptions(Engine, *Options, *Files, /*ReportDiags=*/false);

  Driver Planner(Paths.Clang, sys::getDefaultTargetTriple(), Engine);
  std::unique_ptr<Compilation> Jobs(Planner.BuildCompilation(Words));
  if (!Jobs || Jobs->containsError() || Engine.hasErrorOccurred())
    return 1;
  return runJobs(Planner, *Jobs, Line, Clang, Paths) ||
         Engine.hasErrorOccurred();
}

} // namespace

int runDriver(SmallVectorImpl<const char *> &Arguments) {
  const Installation Paths(Arguments.front());
  BumpPtrAllocator Strings;
  if (Error Failure =
          expandResponseFiles(Arguments, /*ClangCLMode=*/false, Strings))
    return report(std::move(Failure));
  Expected<CommandLine> Line =
      parseCommandLine(ArrayRef(Arguments).drop_front());
  if (!Line)
    return report(Line.takeError());
  if (Line->WantsHelp) {
    printHelp(outs());
    return 0;
  }
  // Clang's version follows, which is what build systems look for.
  if (Line->WantsVersion)
    outs() << ToolName << " (Lanewise) " LANEWISE_VERSION "\n";

  Expected<ClangCommand> Clang = makeClangCommand(*Line, Paths);
  if (!Clang)
    return report(Clang.takeError());
  return runClang(*Line, *Clang, Paths);
}

} // namespace lanewise
