// Turns lowered IR into a native CPU image.
#pragma once

#include "targets/Cpu.h"

#include "llvm/Target/TargetMachine.h"

namespace lanewise {

llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
createCpuMachine(const Cpu &For, unsigned OptimizationLevel);

void emitAssembly(llvm::Module &M, llvm::TargetMachine &Machine,
                  llvm::raw_pwrite_stream &Out);

/// Writes the shared object whole or not at all. `-` is standard output.
llvm::Error emitCpuImage(llvm::Module &M, llvm::TargetMachine &Machine,
                         const std::string &Path);

} // namespace lanewise
