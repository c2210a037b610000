// The parts of lowerVectorOperations. Each may erase its instruction.
#pragma once

#include "targets/Cpu.h"

#include "llvm/IR/IntrinsicInst.h"

namespace lanewise {

/// Integer division, and products of 128 bits.
void lowerVectorArithmetic(llvm::Instruction &I, CpuVectorSet Set);
/// A masked load or store, a gather or a scatter.
void lowerMaskedAccess(llvm::IntrinsicInst &Access, CpuVectorSet Set);

} // namespace lanewise
