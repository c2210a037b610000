// Where every access to a private array is in view, the lanes' copies are
// interleaved word by word, so `array[i]` with a uniform `i` is one vector.
// Otherwise the copies follow each other, and addresses keep their meaning.
#include "llvm-passes/cpu/CpuKernelInfo.h"
#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/PortableIR.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {
namespace {

/// The loads and stores of an alloca, if nothing else uses its address.
std::optional<SmallVector<Instruction *>> accessesOf(AllocaInst &Variable) {
  SmallSetVector<Value *, 16> Addresses;
  SmallVector<Instruction *> Accesses;
  Addresses.insert(&Variable);
  for (unsigned Next = 0; Next != Addresses.size(); ++Next) {
    for (Use &U : Addresses[Next]->uses()) {
      auto *I = cast<Instruction>(U.getUser());
      if (isa<GetElementPtrInst, PHINode, SelectInst>(I))
        Addresses.insert(I);
      else if (isa<LoadInst>(I) || (isa<StoreInst>(I) && U.getOperandNo() == 1))
        Accesses.push_back(I);
      else if (!isa<ICmpInst>(I))
        return std::nullopt;
    }
  }
  bool MixesWithOthers = any_of(Addresses, [&](Value *Address) {
    return any_of(cast<User>(Address)->operands(), [&](Value *Operand) {
      return Operand->getType()->isPointerTy() && !isa<UndefValue>(Operand) &&
             !Addresses.contains(Operand);
    });
  });
  return MixesWithOthers ? std::nullopt : std::optional(Accesses);
}

/// The size of which every access is an aligned multiple, or 0 if splitting the
/// accesses into such words is not worth it.
uint64_t commonWord(ArrayRef<Instruction *> Accesses) {
  Align Word(8);
  uint64_t Widest = 0;
  for (Instruction *I : Accesses) {
    Type *Ty = getLoadStoreType(I);
    if ((!Ty->isIntOrPtrTy() && !Ty->isFloatingPointTy()) || I->isAtomic() ||
        !I->getDataLayout().typeSizeEqualsStoreSize(Ty))
      return 0;
    uint64_t Bytes = I->getDataLayout().getTypeStoreSize(Ty);
    Word = commonAlignment(std::min(Word, getLoadStoreAlignment(I)), Bytes);
    Widest = std::max(Widest, Bytes);
  }
  return Widest <= 8 ? Word.value() : 0;
}

/// The offset of an address in its alloca.
Value *offsetIn(IRBuilder<> &B, Value *Address, AllocaInst &Variable) {
  if (Address == &Variable)
    return B.getInt64(0);
  if (auto *Step = dyn_cast<GetElementPtrInst>(Address))
    return B.CreateAdd(offsetIn(B, Step->getPointerOperand(), Variable),
                       emitGEPOffset(&B, Variable.getDataLayout(), Step));
  return B.CreateSub(B.CreatePtrToInt(Address, B.getInt64Ty()),
                     B.CreatePtrToInt(&Variable, B.getInt64Ty()));
}

void interleave(Instruction &Access, AllocaInst &Variable, uint64_t WordBytes,
                unsigned Width) {
  IRBuilder<> B(&Access);
  Type *Word = B.getIntNTy(WordBytes * 8);
  Value *Lane =
      B.CreateZExt(createQuery(B, Builtin::SubGroupLocalId), B.getInt64Ty());
  Value *Row =
      B.CreateGEP(ArrayType::get(B.getInt8Ty(), Width), &Variable,
                  offsetIn(B, getLoadStorePointerOperand(&Access), Variable));
  Value *Address = B.CreateGEP(Word, Row, Lane);

  Type *Ty = getLoadStoreType(&Access);
  uint64_t Bytes = Access.getDataLayout().getTypeStoreSize(Ty);
  Type *Whole = B.getIntNTy(Bytes * 8);
  auto *Store = dyn_cast<StoreInst>(&Access);
  Value *Contents = Store
                        ? B.CreateBitOrPointerCast(Store->getOperand(0), Whole)
                        : Constant::getNullValue(Whole);
  for (uint64_t Offset = 0; Offset != Bytes; Offset += WordBytes) {
    Value *Part = B.CreatePtrAdd(Address, B.getInt64(Offset * Width));
    if (Store)
      B.CreateStore(B.CreateTrunc(B.CreateLShr(Contents, Offset * 8), Word),
                    Part);
    else
      Contents =
          B.CreateOr(B.CreateShl(B.CreateZExt(B.CreateLoad(Word, Part), Whole),
                                 Offset * 8),
                     Contents);
  }
  if (!Store)
    Access.replaceAllUsesWith(B.CreateBitOrPointerCast(Contents, Ty));
  Access.eraseFromParent();
}

void layOut(AllocaInst &Variable, unsigned Width) {
  std::optional<TypeSize> Size =
      Variable.getAllocationSize(Variable.getDataLayout());
  if (!Size)
    reportFatalUsageError("a kernel allocates private memory of a size that is "
                          "known only at run time");
  Function &Kernel = *Variable.getFunction();
  Variable.moveBefore(Kernel.getEntryBlock().begin());
  IRBuilder<> B(Variable.getNextNode());
  uint64_t Bytes = alignTo(*Size, std::max(Variable.getAlign(), Align(8)));
  Variable.setAllocatedType(ArrayType::get(B.getInt8Ty(), Bytes * Width));
  Variable.setOperand(0, B.getInt32(1));
  Variable.setAlignment(std::max(Variable.getAlign(), Align(64)));
  Variable.setMetadata(PrivateMetadata, MDNode::get(B.getContext(), {}));
  if (Width == 1)
    return;

  std::optional<SmallVector<Instruction *>> Accesses = accessesOf(Variable);
  if (uint64_t Word = Accesses ? commonWord(*Accesses) : 0) {
    for (Instruction *Access : *Accesses)
      interleave(*Access, Variable, Word, Width);
    return;
  }
  B.SetInsertPointPastAllocas(&Kernel);
  Value *Own = B.CreateGEP(
      ArrayType::get(B.getInt8Ty(), Bytes), &Variable,
      B.CreateZExt(createQuery(B, Builtin::SubGroupLocalId), B.getInt64Ty()));
  Variable.replaceUsesWithIf(Own, [&](Use &U) { return U.getUser() != Own; });
}

} // namespace

void layOutPrivateMemory(Module &M) {
  for (Function *Kernel : kernelsOf(M)) {
    SmallVector<AllocaInst *> Variables;
    for (Instruction &I : make_early_inc_range(instructions(*Kernel))) {
      // One lane's variable may die while another's lives on.
      if (I.isLifetimeStartOrEnd())
        I.eraseFromParent();
      else if (isa<AllocaInst>(I) && !I.hasMetadata(PrivateMetadata))
        Variables.push_back(cast<AllocaInst>(&I));
    }
    for (AllocaInst *Variable : Variables)
      layOut(*Variable, subGroupSize(*Kernel).Value);
  }
}

} // namespace lanewise
