#include "llvm-passes/device/Builtins.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {
namespace {

constexpr StringLiteral Prefix = "__lanewise_";
constexpr StringLiteral NarrowSuffix = ".narrow";

/// Indexed by Builtin. A type's suffix follows those that end in `_`.
constexpr StringLiteral Names[] = {"global_id",
                                   "global_size",
                                   "global_offset",
                                   "local_id",
                                   "local_size",
                                   "group_id",
                                   "group_count",
                                   "first_id",
                                   "sub_group_local_id",
                                   "sub_group_id",
                                   "sub_group_count",
                                   "sub_group_size",
                                   "sub_group_max_size",
                                   "cache_lines",
                                   "local_memory",
                                   "barrier",
                                   "any",
                                   "ballot",
                                   "shuffle_",
                                   "broadcast_",
                                   "reduce_",
                                   "inclusive_scan_",
                                   "exclusive_scan_",
                                   "static_local_memory",
                                   "specialization_constant",
                                   "printf",
                                   "assert_fail"};
static_assert(std::size(Names) == size_t(Builtin::AssertFail) + 1);

std::optional<Builtin> builtinNamed(StringRef Name) {
  if (!Name.consume_front(Prefix))
    return std::nullopt;
  Name.consume_back(NarrowSuffix);
  for (auto [Index, Known] : enumerate(Names))
    if (Known.ends_with("_") ? Name.starts_with(Known) : Name == Known)
      return Builtin(Index);
  return std::nullopt;
}

void describe(Function &F, Builtin Kind) {
  F.setDoesNotThrow();
  F.addFnAttr(Attribute::NoCallback);
  if (isQuery(Kind)) {
    F.setNotConvergent();
    F.setDoesNotAccessMemory();
    F.setSpeculatable();
    F.setWillReturn();
  } else if (isGroupOperation(Kind)) {
    F.setConvergent();
    F.setWillReturn();
  }
}

CallInst *create(IRBuilderBase &B, Builtin Kind, Type *Result,
                 ArrayRef<Value *> Arguments) {
  std::string Name = (Prefix + Names[size_t(Kind)]).str();
  if (Name.ends_with('_'))
    Name += (Result->isIntegerTy() ? "i" : "f") +
            std::to_string(Result->getScalarSizeInBits());
  else if (hasDimension(Kind) && Result->isIntegerTy(32))
    Name += NarrowSuffix;
  auto Parameters =
      map_to_vector(Arguments, [](Value *V) { return V->getType(); });
  FunctionCallee Callee = B.GetInsertBlock()->getModule()->getOrInsertFunction(
      Name, FunctionType::get(Result, Parameters, false));
  describe(*cast<Function>(Callee.getCallee()), Kind);
  return B.CreateCall(Callee, Arguments);
}

unsigned constantArgument(const CallInst &Call, unsigned Index) {
  const auto *Argument = dyn_cast<ConstantInt>(Call.getArgOperand(Index));
  if (!Argument)
    reportFatalUsageError("argument " + Twine(Index + 1) + " of " +
                          Call.getCalledFunction()->getName() +
                          " is not a constant");
  return Argument->getZExtValue();
}

Value *narrowQuery(IRBuilderBase &B, Builtin Kind, unsigned Dimension) {
  return B.CreateTrunc(createQuery(B, Kind, Dimension), B.getInt32Ty());
}

} // namespace

std::optional<Builtin> builtinOf(const Value *V) {
  const auto *Call = dyn_cast<CallInst>(V);
  if (!Call || !Call->getCalledFunction())
    return std::nullopt;
  return builtinNamed(Call->getCalledFunction()->getName());
}

SmallVector<CallInst *> callsTo(Function &F, Builtin Kind) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (builtinOf(&I) == Kind)
      Calls.push_back(cast<CallInst>(&I));
  return Calls;
}

void replaceCalls(
    Function &F, Builtin Kind,
    function_ref<Value *(IRBuilder<> &, CallInst &)> Replacement) {
  for (CallInst *Call : callsTo(F, Kind)) {
    IRBuilder<> B(Call);
    if (Value *New = Replacement(B, *Call)) {
      Call->replaceAllUsesWith(New);
      Call->eraseFromParent();
    }
  }
}

GroupScope scopeOf(const CallInst &Call) {
  Builtin Kind = *builtinOf(&Call);
  if (Kind == Builtin::Ballot || Kind == Builtin::Shuffle)
    return GroupScope::SubGroup;
  return GroupScope(constantArgument(Call, 0));
}

GroupOperation operationOf(const CallInst &Call) {
  return GroupOperation(constantArgument(Call, 2));
}

CallInst *createQuery(IRBuilderBase &B, Builtin Kind, unsigned Dimension) {
  if (hasDimension(Kind))
    return create(B, Kind, B.getInt64Ty(), B.getInt32(Dimension));
  if (Kind == Builtin::LocalMemory)
    return create(B, Kind, B.getPtrTy(), {});
  return create(B, Kind, B.getInt32Ty(), {});
}

CallInst *createNarrowQuery(IRBuilderBase &B, Builtin Kind,
                            unsigned Dimension) {
  return create(B, Kind, B.getInt32Ty(), B.getInt32(Dimension));
}

Value *linearLocalId(IRBuilderBase &B) {
  Value *Id = narrowQuery(B, Builtin::LocalId, 2);
  for (unsigned Dimension : {1, 0})
    Id = B.CreateNUWAdd(
        B.CreateNUWMul(Id, narrowQuery(B, Builtin::LocalSize, Dimension)),
        narrowQuery(B, Builtin::LocalId, Dimension));
  return Id;
}

Value *linearLocalSize(IRBuilderBase &B) {
  Value *Size = narrowQuery(B, Builtin::LocalSize, 0);
  for (unsigned Dimension : {1, 2})
    Size = B.CreateNUWMul(Size, narrowQuery(B, Builtin::LocalSize, Dimension));
  return Size;
}

CallInst *createBarrier(IRBuilderBase &B, GroupScope Scope) {
  return create(B, Builtin::Barrier, B.getVoidTy(),
                B.getInt32(uint32_t(Scope)));
}

CallInst *createBallot(IRBuilderBase &B, Value *Predicate) {
  return create(B, Builtin::Ballot, B.getInt64Ty(), Predicate);
}

CallInst *createShuffle(IRBuilderBase &B, Value *Operand, Value *Id) {
  return create(B, Builtin::Shuffle, Operand->getType(), {Operand, Id});
}

CallInst *createFold(IRBuilderBase &B, Builtin Kind, GroupScope Scope,
                     Value *Operand, GroupOperation Operation) {
  return create(
      B, Kind, Operand->getType(),
      {B.getInt32(uint32_t(Scope)), Operand, B.getInt32(uint32_t(Operation))});
}

Value *combine(IRBuilderBase &B, GroupOperation Operation, Value *Left,
               Value *Right) {
  bool Float = Left->getType()->isFPOrFPVectorTy();
  switch (Operation) {
  case GroupOperation::Add:
    return Float ? B.CreateFAdd(Left, Right) : B.CreateAdd(Left, Right);
  case GroupOperation::Multiply:
    return Float ? B.CreateFMul(Left, Right) : B.CreateMul(Left, Right);
  case GroupOperation::Min:
    return Float ? B.CreateSelect(B.CreateFCmpOLT(Left, Right), Left, Right)
                 : B.CreateBinaryIntrinsic(Intrinsic::smin, Left, Right);
  case GroupOperation::Max:
    return Float ? B.CreateSelect(B.CreateFCmpOGT(Left, Right), Left, Right)
                 : B.CreateBinaryIntrinsic(Intrinsic::smax, Left, Right);
  case GroupOperation::UnsignedMin:
    return B.CreateBinaryIntrinsic(Intrinsic::umin, Left, Right);
  case GroupOperation::UnsignedMax:
    return B.CreateBinaryIntrinsic(Intrinsic::umax, Left, Right);
  case GroupOperation::And:
    return B.CreateAnd(Left, Right);
  case GroupOperation::Or:
    return B.CreateOr(Left, Right);
  case GroupOperation::Xor:
    return B.CreateXor(Left, Right);
  }
  reportFatalUsageError("unknown group operation");
}

Constant *identityOf(GroupOperation Operation, Type *Ty) {
  bool Float = Ty->isFPOrFPVectorTy();
  unsigned Bits = Ty->getScalarSizeInBits();
  switch (Operation) {
  case GroupOperation::Multiply:
    return Float ? ConstantFP::get(Ty, 1) : ConstantInt::get(Ty, 1);
  case GroupOperation::Min:
    return Float ? ConstantFP::getInfinity(Ty)
                 : ConstantInt::get(Ty, APInt::getSignedMaxValue(Bits));
  case GroupOperation::Max:
    return Float ? ConstantFP::getInfinity(Ty, /*Negative=*/true)
                 : ConstantInt::get(Ty, APInt::getSignedMinValue(Bits));
  case GroupOperation::UnsignedMin:
  case GroupOperation::And:
    return Constant::getAllOnesValue(Ty);
  default:
    return Constant::getNullValue(Ty);
  }
}

void describeBuiltins(Module &M) {
  for (Function &F : M) {
    std::optional<Builtin> Kind = builtinNamed(F.getName());
    if (!Kind)
      continue;
    describe(F, *Kind);
    for (User *U : F.users())
      if (auto *Call = dyn_cast<CallInst>(U); Call && isQuery(*Kind))
        Call->setNotConvergent();
  }
}

} // namespace lanewise
