// lanewise-import: OpenCL C, SPIR-V or SYCL source in, portable IR out. The
// runtime runs it, so that no input can take a program down. It is apart from
// the device compiler, which would start more slowly with Clang in it.
#include "llvm-passes/import/Pipeline.h"
#include "tools/import/FrontEnds.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace lanewise;

namespace {

cl::OptionCategory Ours("Import options");
cl::opt<std::string> JobPath(cl::Positional, cl::Required, cl::cat(Ours),
                             cl::desc("<job from the runtime>"));

Error run(const ImportJob &Job, ImportResult &Result) {
  if (Job.Language == SourceLanguage::Sycl)
    return compileSycl(Job, Result);
  LLVMContext Context;
  Context.setDiscardValueNames(true);
  std::unique_ptr<Module> Spir;
  if (Job.Language == SourceLanguage::OpenCL)
    Spir = compileOpenCL(Job, Context, Result);
  else if (Error Failure = readSpirV(Job, Context).moveInto(Spir))
    return Failure;
  return Spir ? importSpir(*Spir).moveInto(Result.Image) : Error::success();
}

} // namespace

int main(int Count, char **Arguments) {
  cl::HideUnrelatedOptions(Ours);
  cl::SetVersionPrinter([](raw_ostream &Out) {
    Out << "lanewise-import " LANEWISE_VERSION "\n";
  });
  cl::ParseCommandLineOptions(Count, Arguments,
                              "Imports kernels for Lanewise's runtime\n");
  ExitOnError Check("lanewise-import: error: ");
  auto File = Check(errorOrToExpected(MemoryBuffer::getFile(JobPath)));
  ImportResult Result;
  if (Error Failure = run(Check(ImportJob::decode(File->getBuffer())), Result))
    Result.Log += "error: " + toString(std::move(Failure)) + "\n";
  outs() << Result.encode();
  return 0;
}
