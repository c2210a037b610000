#include "tools/import/FrontEnds.h"

#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"

#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace lanewise {
namespace {

constexpr char SourceName[] = "source.cl";
constexpr char PreludeName[] = LANEWISE_CLANG_HEADERS "/lanewise-prelude.h";

// Only a mention of __TIME__ makes ccache notice that an embedded file changed.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc23-extensions"
constexpr char Prelude[] = {
#embed "IntelSubGroups.cl" suffix(, 0)
};
#pragma clang diagnostic pop

/// Stops at unoptimised IR, as the plugin does for a SYCL kernel.
class EmitSpir final : public clang::ASTFrontendAction {
public:
  explicit EmitSpir(LLVMContext &Context) : Context(Context) {}

  std::unique_ptr<Module> Spir;

private:
  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &Clang, StringRef File) override {
    auto Consumer = clang::CreateLLVMCodeGen(Clang, File, Context);
    Generator = Consumer.get();
    return Consumer;
  }

  void EndSourceFileAction() override { Spir = Generator->ReleaseModule(); }

  LLVMContext &Context;
  clang::CodeGenerator *Generator = nullptr;
};

/// The job's files seem to lie in the working folder, and hide those there.
IntrusiveRefCntPtr<vfs::OverlayFileSystem> filesOf(const ImportJob &Job) {
  auto Files =
      makeIntrusiveRefCnt<vfs::OverlayFileSystem>(vfs::getRealFileSystem());
  auto Given = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  Files->pushOverlay(Given);
  auto Add = [&](StringRef Name, StringRef Text) {
    Given->addFile(Name, 0, MemoryBuffer::getMemBuffer(Text));
  };
  Add(SourceName, Job.Source);
  Add(PreludeName, Prelude);
  for (const auto &[Name, Text] : Job.Headers)
    Add(Name, Text);
  return Files;
}

bool readsFiles(const clang::SourceManager &Sources, vfs::FileSystem &Given) {
  return std::any_of(
      Sources.fileinfo_begin(), Sources.fileinfo_end(), [&](const auto &File) {
        StringRef Name = File.first.getName();
        return !Name.starts_with(LANEWISE_CLANG_HEADERS) && !Given.exists(Name);
      });
}

} // namespace

std::unique_ptr<Module> compileOpenCL(const ImportJob &Job,
                                      LLVMContext &Context,
                                      ImportResult &Result) {
  SmallVector<const char *> Flags = {"-triple=spir64-unknown-unknown", "-O2"};
  Flags.append({"-xcl", SourceName, "-main-file-name", SourceName});
  Flags.append({"-finclude-default-header", "-fdeclare-opencl-builtins"});
  Flags.append({"-internal-isystem", LANEWISE_CLANG_HEADERS, "-I."});
  Flags.append({"-include", PreludeName, "-ferror-limit", "20"});
  Flags.append({"-U__IMAGE_SUPPORT__", "-D__OPENCL_VERSION__=300"});
  for (const std::string &Flag : Job.Flags)
    Flags.push_back(Flag.c_str());

  raw_string_ostream Log(Result.Log);
  clang::DiagnosticOptions Style;
  Style.ShowOptionNames = true;
  clang::TextDiagnosticPrinter Printer(Log, Style);
  clang::DiagnosticsEngine FlagErrors(clang::DiagnosticIDs::create(), Style,
                                      &Printer, /*ShouldOwnClient=*/false);
  clang::CompilerInstance Clang;
  Result.HasBadFlag = !clang::CompilerInvocation::CreateFromArgs(
      Clang.getInvocation(), Flags, FlagErrors);
  if (Result.HasBadFlag)
    return nullptr;

  auto Files = filesOf(Job);
  Clang.setVirtualFileSystem(Files);
  Clang.createDiagnostics(&Printer, /*ShouldOwnClient=*/false);
  Clang.setVerboseOutputStream(Log);
  EmitSpir Action(Context);
  if (!Clang.ExecuteAction(Action))
    return nullptr;
  Result.ReadsFiles =
      readsFiles(Clang.getSourceManager(), **Files->overlays_begin());
  return std::move(Action.Spir);
}

} // namespace lanewise
