#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/nvptx/Passes.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise::nvptx {
namespace {

SmallVector<Type *> typesOf(ArrayRef<Value *> Values) {
  return map_to_vector(Values, [](Value *V) { return V->getType(); });
}

Value *callSystem(IRBuilder<> &B, StringRef Name, Type *Result,
                  ArrayRef<Value *> Arguments) {
  Module &M = *B.GetInsertBlock()->getModule();
  return B.CreateCall(
      M.getOrInsertFunction(
          Name, FunctionType::get(Result, typesOf(Arguments), false)),
      Arguments);
}

/// `vprintf` takes the promoted arguments as the fields of a struct.
Value *lowerPrintf(IRBuilder<> &B, CallInst &Call) {
  SmallVector<Value *> Arguments(drop_begin(Call.args()));
  Value *Fields = ConstantPointerNull::get(B.getPtrTy());
  if (!Arguments.empty()) {
    Type *Layout = StructType::get(B.getContext(), typesOf(Arguments));
    BasicBlock &Entry = Call.getFunction()->getEntryBlock();
    Fields = IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(Layout);
    for (auto [Index, Argument] : enumerate(Arguments))
      B.CreateStore(Argument, B.CreateStructGEP(Layout, Fields, Index));
  }
  return callSystem(B, "vprintf", B.getInt32Ty(),
                    {Call.getArgOperand(0), Fields});
}

Value *lowerAssertion(IRBuilder<> &B, CallInst &Call) {
  SmallVector<Value *> Arguments(Call.args());
  Arguments.push_back(B.getInt64(sizeof(char)));
  return callSystem(B, "__assertfail", B.getVoidTy(), Arguments);
}

} // namespace

void lowerOutput(Module &M) {
  for (Function *Kernel : kernelsOf(M)) {
    replaceCalls(*Kernel, Builtin::Printf, lowerPrintf);
    replaceCalls(*Kernel, Builtin::AssertFail, lowerAssertion);
  }
}

} // namespace lanewise::nvptx
