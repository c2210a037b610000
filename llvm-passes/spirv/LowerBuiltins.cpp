// Maps <lanewise/builtins.h> to SPIR-V.
#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/spirv/Passes.h"
#include "llvm-passes/spirv/Rewrite.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace lanewise::spirv {
namespace {

constexpr std::pair<Builtin, StringLiteral> Queries[] = {
    {Builtin::GlobalId, "get_global_id"},
    {Builtin::GlobalSize, "get_global_size"},
    {Builtin::GlobalOffset, "get_global_offset"},
    {Builtin::LocalId, "get_local_id"},
    {Builtin::LocalSize, "get_local_size"},
    {Builtin::GroupId, "get_group_id"},
    {Builtin::GroupCount, "get_num_groups"},
    {Builtin::SubGroupLocalId, "get_sub_group_local_id"},
    {Builtin::SubGroupId, "get_sub_group_id"},
    {Builtin::SubGroupCount, "get_num_sub_groups"},
    {Builtin::SubGroupSize, "get_sub_group_size"},
    {Builtin::SubGroupMaxSize, "get_max_sub_group_size"}};

Value *constantString(IRBuilder<> &B, StringRef Text) {
  return B.CreateGlobalString(Text, "", ConstantSpace);
}

/// OpenCL has one spelling for 64-bit integers.
std::string openClFormat(StringRef Format) {
  static const Regex Conversion("%[-+ #0-9.]*(ll|z|j|t|.)");
  std::string Result;
  SmallVector<StringRef, 2> Match;
  while (Conversion.match(Format, &Match)) {
    Result.append(Format.begin(), Match[1].begin());
    Result += is_contained({"ll", "z", "j", "t"}, Match[1]) ? "l" : Match[1];
    Format = Format.substr(Match[1].end() - Format.begin());
  }
  return Result + Format.str();
}

/// Strings must be literals. Otherwise the call stays, for checkAllowed.
Value *lowerPrintf(IRBuilder<> &B, CallInst &Call) {
  StringRef Format;
  if (!getConstantStringInfo(Call.getArgOperand(0), Format))
    return nullptr;
  SmallVector<Value *> Arguments = {constantString(B, openClFormat(Format))};
  for (Value *X : drop_begin(Call.args())) {
    StringRef Text;
    if (X->getType()->isPointerTy() && getConstantStringInfo(X, Text))
      X = constantString(B, Text);
    // The device may lack doubles, and prints a float as it is.
    else if (auto *Promoted = dyn_cast<FPExtInst>(X);
             Promoted && Promoted->getSrcTy()->isFloatTy())
      X = Promoted->getOperand(0);
    Arguments.push_back(X);
  }
  FunctionCallee Printf = Call.getModule()->getOrInsertFunction(
      "_Z18__spirv_ocl_printfPU3AS2Kcz",
      FunctionType::get(B.getInt32Ty(), B.getPtrTy(ConstantSpace), true));
  return callBuiltin(B, Printf, Arguments);
}

/// Not every driver moves values of less than 32 bits between work-items.
Type *widened(Type *Ty) {
  return Ty->getScalarSizeInBits() < 32 ? Ty->getWithNewBitWidth(32) : Ty;
}

Value *exchange(IRBuilder<> &B, StringRef Name, Value *X, Value *Id) {
  Type *Ty = X->getType();
  Type *Moved = widened(Ty);
  return B.CreateTrunc(
      callBuiltin(B, Name, Moved,
                  {B.getInt32(SubGroupScope), B.CreateZExt(X, Moved), Id}),
      Ty);
}

Value *scopeOperand(IRBuilder<> &B, const CallInst &Call) {
  return B.getInt32(scopeOf(Call) == GroupScope::WorkGroup ? WorkGroupScope
                                                           : SubGroupScope);
}

/// A sum, minimum or maximum over the work-group.
Value *lowerFold(IRBuilder<> &B, CallInst &Call, Builtin Kind) {
  using enum GroupOperation;
  GroupOperation Operation = operationOf(Call);
  Type *Ty = Call.getType();
  bool Signed = Operation == Min || Operation == Max;
  StringRef Family = !Ty->isIntegerTy() ? "F"
                     : Operation == Add ? "I"
                     : Signed           ? "S"
                                        : "U";
  StringRef Name = Operation == Add                               ? "Add"
                   : Operation == Min || Operation == UnsignedMin ? "Min"
                                                                  : "Max";
  Type *Wide = widened(Ty);
  auto Widen = [&](Value *X) { return B.CreateIntCast(X, Wide, Signed); };
  Value *Result = callBuiltin(B, "__spirv_Group" + Family + Name, Wide,
                              {scopeOperand(B, Call),
                               B.getInt32(int(Kind) - int(Builtin::Reduce)),
                               Widen(Call.getArgOperand(1))});
  if (Wide == Ty)
    return Result;
  // An exclusive scan starts from the wide type's identity.
  Value *Identity = Widen(identityOf(Operation, Ty));
  if (Operation != Add)
    Result = B.CreateSelect(B.CreateICmpEQ(Result, identityOf(Operation, Wide)),
                            Identity, Result);
  return B.CreateTrunc(Result, Ty);
}

Value *lower(IRBuilder<> &B, Instruction &I) {
  std::optional<Builtin> Kind = builtinOf(&I);
  if (!Kind)
    return nullptr;
  auto &Call = cast<CallInst>(I);
  for (auto [Known, Name] : Queries)
    if (Known == Kind)
      return callBuiltin(B, Name, I.getType(),
                         SmallVector<Value *>(Call.args()));

  switch (*Kind) {
  case Builtin::Barrier: {
    Value *Scope =
        B.getInt32(scopeOf(Call) == GroupScope::WorkGroup ? WorkGroupScope
                                                          : SubGroupScope);
    return callBuiltin(
        B, "__spirv_ControlBarrier", B.getVoidTy(),
        {Scope, Scope, semanticsOf(B, AtomicOrdering::SequentiallyConsistent)});
  }
  case Builtin::Any:
    return callBuiltin(B, "__spirv_GroupAny", B.getInt1Ty(),
                       {scopeOperand(B, Call), Call.getArgOperand(1)});
  case Builtin::Ballot: {
    Value *Words =
        callBuiltin(B, "__spirv_GroupNonUniformBallot",
                    FixedVectorType::get(B.getInt32Ty(), 4),
                    {B.getInt32(SubGroupScope), Call.getArgOperand(0)});
    auto Word = [&](uint64_t Index) {
      return B.CreateZExt(B.CreateExtractElement(Words, Index), I.getType());
    };
    return B.CreateOr(Word(0), B.CreateShl(Word(1), 32));
  }
  case Builtin::Shuffle:
    return exchange(B, "__spirv_GroupNonUniformShuffle", Call.getArgOperand(0),
                    Call.getArgOperand(1));
  case Builtin::Broadcast:
    return exchange(B, "__spirv_GroupBroadcast", Call.getArgOperand(1),
                    Call.getArgOperand(2));
  case Builtin::Reduce:
  case Builtin::InclusiveScan:
  case Builtin::ExclusiveScan:
    return lowerFold(B, Call, *Kind);
  case Builtin::Printf:
    return lowerPrintf(B, Call);
  default:
    return nullptr;
  }
}

} // namespace

void lowerBuiltins(Module &M) { rewrite(M, lower); }

} // namespace lanewise::spirv
