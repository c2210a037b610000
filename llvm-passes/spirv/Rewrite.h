// What the SPIR-V passes share.
#pragma once

#include "llvm/IR/IRBuilder.h"

namespace lanewise::spirv {

enum Scope : uint32_t { DeviceScope = 1, WorkGroupScope, SubGroupScope };

/// Replaces and erases each instruction for which the function returns a value.
/// New instructions are not visited.
void rewrite(
    llvm::Module &M,
    llvm::function_ref<llvm::Value *(llvm::IRBuilder<> &, llvm::Instruction &)>
        Replacement);

/// Makes instructions of the constant expressions that instructions use.
void expandConstantExpressions(llvm::Module &M);

/// Calls a function that the back end turns into an instruction: `__spirv_OP`,
/// `__spirv_ocl_OP` or one of OpenCL C's.
llvm::CallInst *callBuiltin(llvm::IRBuilderBase &B, const llvm::Twine &Name,
                            llvm::Type *Result,
                            llvm::ArrayRef<llvm::Value *> Arguments);
llvm::CallInst *callBuiltin(llvm::IRBuilderBase &B, llvm::FunctionCallee Callee,
                            llvm::ArrayRef<llvm::Value *> Arguments);

/// The memory semantics operand for an order, over local and global memory.
llvm::Value *semanticsOf(llvm::IRBuilderBase &B, llvm::AtomicOrdering Order);

llvm::AllocaInst *createTemporary(llvm::IRBuilderBase &B, llvm::Type *Ty);
llvm::Value *createPair(llvm::IRBuilderBase &B, llvm::Value *First,
                        llvm::Value *Second);

/// Whether SPIR-V has arithmetic on integers of that many bits.
inline bool isLegalWidth(unsigned Bits) {
  return Bits == 8 || Bits == 16 || Bits == 32 || Bits == 64;
}

} // namespace lanewise::spirv
