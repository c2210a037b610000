// The entry points: `clang++ -fplugin=` and `-fpass-plugin=`.
#include "clang-plugin/Attributes.h"
#include "clang-plugin/Diagnose.h"
#include "clang-plugin/FactsWriter.h"
#include "clang-plugin/HeaderUse.h"
#include "llvm-passes/host/Pipeline.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/Plugins/PassPlugin.h"

#include <dlfcn.h>

using namespace clang;

namespace lanewise {
namespace {

/// In another Clang, the plugin would bring a second LLVM and register itself
/// where nobody looks. The process's own LLVM comes first in the search.
[[gnu::constructor(101)]] void refuseOtherVersions() {
  using GetVersion = void(unsigned *, unsigned *, unsigned *);
  unsigned Major = 0;
  if (void *Symbol = dlsym(RTLD_DEFAULT, "LLVMGetVersion"))
    reinterpret_cast<GetVersion *>(Symbol)(&Major, nullptr, nullptr);
  if (Major == LLVM_VERSION_MAJOR)
    return;
  std::fprintf(stderr, "error: Lanewise needs Clang %d, and this is Clang %u\n",
               LLVM_VERSION_MAJOR, Major);
  std::exit(1);
}

void schedulePasses(CompilerInstance &Compiler) {
  CodeGenOptions &Options = Compiler.getCodeGenOpts();
  // The passes report at source lines, with or without -g.
  const bool AddsLines =
      Options.getDebugInfo() == llvm::codegenoptions::NoDebugInfo;
  if (AddsLines)
    Options.setDebugInfo(llvm::codegenoptions::LocTrackingOnly);

  Options.PassBuilderCallbacks.push_back(
      [&Compiler, AddsLines](llvm::PassBuilder &Builder) {
        scheduleOutlining(Builder, [&Compiler, AddsLines](llvm::Module &Host) {
          ClangReporter Diagnostics(Compiler.getSourceManager());
          outlineKernels(Host, Diagnostics);
          if (AddsLines)
            llvm::StripDebugInfo(Host);
        });
      });
}

class LanewiseAction final : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    if (!Compiler.getLangOpts().CPlusPlus)
      return std::make_unique<ASTConsumer>();
    if (!HeaderUsePath.empty())
      recordHeaderUse(Compiler.getPreprocessor(), HeaderUsePath);
    watchForAttributes(Compiler.getPreprocessor());
    schedulePasses(Compiler);
    return makeFactsWriter(Compiler);
  }

  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &Arguments) override {
    for (StringRef Argument : Arguments)
      if (Argument.consume_front(HeaderUseArgument))
        HeaderUsePath = Argument;
      else
        diagnose(Compiler.getDiagnostics(), Severity::Error, {},
                 "unknown argument '" + Argument + "' for the Lanewise plugin");
    return true;
  }

  ActionType getActionType() override { return AddBeforeMainAction; }

  std::string HeaderUsePath;
};

FrontendPluginRegistry::Add<LanewiseAction> Registration("lanewise",
                                                         "SYCL support");

} // namespace
} // namespace lanewise

/// Clang runs no AST plugin when its input is saved IR.
extern "C" [[gnu::visibility("default")]] llvm::PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "LanewiseClang", LANEWISE_VERSION,
          lanewise::scheduleOutlining};
}
