// What the device compiler asks of each family of targets.
#pragma once

#include "llvm-passes/device/DescribeLaunch.h"
#include "targets/Cpu.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetMachine.h"

namespace lanewise {

enum class Output { Native, Llvm, Assembly, Sizes };

struct CodeRequest {
  const Target &Device;
  /// Matters only to `native_cpu`.
  const Cpu &Processor;
  LaunchFacts Launch;
  unsigned OptimizationLevel;
  /// Anything but Sizes.
  Output Emit;
  /// `-` is standard output.
  std::string OutputPath;
  // The rest matter only to SPIR-V.
  llvm::ArrayRef<std::string> DeviceGlobals;
  llvm::ArrayRef<std::string> CompileOptions;
  llvm::StringRef LinkOptions;
};

// Each takes linked and flattened kernels whose sub-group sizes are numbers.

llvm::Error generateCpuCode(llvm::Module &M, const CodeRequest &Request);
llvm::Error generatePtx(llvm::Module &M, const CodeRequest &Request);
/// For `spir64`, named sizes are still open.
llvm::Error generateSpirvCode(llvm::Module &M, const CodeRequest &Request);

/// For the options that `--help` shows.
llvm::cl::OptionCategory &compilerOptions();

/// Writes the file whole or not at all.
llvm::Error writeOutput(llvm::StringRef Path,
                        llvm::function_ref<void(llvm::raw_fd_ostream &)> Write);

/// Runs LLVM's code generator.
void emitCode(llvm::Module &M, llvm::TargetMachine &Machine,
              llvm::raw_pwrite_stream &Out, llvm::CodeGenFileType Kind);

} // namespace lanewise
