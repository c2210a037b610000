#include "tools/device-compiler/CodeGenerator.h"

#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/ToolOutputFile.h"

using namespace llvm;

namespace lanewise {

cl::OptionCategory &compilerOptions() {
  static cl::OptionCategory Ours("Device compiler options");
  return Ours;
}

Error writeOutput(StringRef Path, function_ref<void(raw_fd_ostream &)> Write) {
  std::error_code Failure;
  ToolOutputFile File(Path, Failure, sys::fs::OF_None);
  if (Failure)
    return createFileError(Path, Failure);
  Write(File.os());
  File.keep();
  return Error::success();
}

void emitCode(Module &M, TargetMachine &Machine, raw_pwrite_stream &Out,
              CodeGenFileType Kind) {
  legacy::PassManager Passes;
  Machine.addPassesToEmitFile(Passes, Out, nullptr, Kind);
  Passes.run(M);
}

} // namespace lanewise
