#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/device/AccessGroups.h"
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/device/RowLoops.h"
#include "llvm-passes/device/Simplify.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;

void lanewise::markRowLoops(Module &M) {
  normalizeControlFlow(M);
  LLVMContext &Context = M.getContext();
  for (Function *Kernel : kernelsOf(M)) {
    if (subGroupSize(*Kernel).Value < MinChunkLanes)
      continue;
    for (auto [Body, Count] : RowLoops(*Kernel).Unrollings) {
      MDNode *Request = MDNode::get(
          Context, {MDString::get(Context, "llvm.loop.unroll.count"),
                    ConstantAsMetadata::get(
                        ConstantInt::get(Type::getInt32Ty(Context), Count))});
      Instruction *Latch = Body->getTerminator();
      Latch->setMetadata(LLVMContext::MD_loop,
                         makePostTransformationMetadata(
                             Context, Latch->getMetadata(LLVMContext::MD_loop),
                             {"llvm.loop.unroll."}, Request));
    }
  }
}
