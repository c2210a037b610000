// A sub-group is a warp. A warp instruction names the lanes that take part, and
// the last warp of a block may lack some.
#include "formats/PtxImage.h"
#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/GpuCollectives.h"
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/nvptx/Passes.h"

#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace lanewise::nvptx {
namespace {

constexpr unsigned WarpSize = 32;

Value *memberMask(IRBuilder<> &B) {
  Value *Absent = B.CreateNUWSub(B.getInt32(WarpSize),
                                 createQuery(B, Builtin::SubGroupSize));
  return B.CreateLShr(B.getInt32(UINT32_MAX), Absent);
}

struct ShuffleMode {
  Intrinsic::ID Instruction;
  Value *Operand;
};

/// The relative modes need no register for the lane, and leave a lane whose
/// source is outside the warp its own value.
ShuffleMode modeFor(Value *Id) {
  using namespace PatternMatch;
  Value *Lane, *Operand;
  const APInt *Distance;
  auto IsLane = [&] { return builtinOf(Lane) == Builtin::SubGroupLocalId; };
  if (match(Id, m_Xor(m_Value(Lane), m_Value(Operand))) &&
      (IsLane() || (std::swap(Lane, Operand), IsLane())))
    return {Intrinsic::nvvm_shfl_sync_bfly_i32, Operand};
  if (match(Id, m_Add(m_Value(Lane), m_APInt(Distance))) && IsLane())
    return {Distance->isNegative() ? Intrinsic::nvvm_shfl_sync_up_i32
                                   : Intrinsic::nvvm_shfl_sync_down_i32,
            ConstantInt::get(Id->getType(), Distance->abs())};
  if (match(Id, m_Sub(m_Value(Lane), m_APInt(Distance))) && IsLane() &&
      Distance->isNonNegative())
    return {Intrinsic::nvvm_shfl_sync_up_i32,
            ConstantInt::get(Id->getType(), *Distance)};
  return {Intrinsic::nvvm_shfl_sync_idx_i32, Id};
}

Value *shuffle(IRBuilder<> &B, Value *Operand, Value *Id) {
  auto [Instruction, Source] = modeFor(Id);
  Value *Limit = B.getInt32(
      Instruction == Intrinsic::nvvm_shfl_sync_up_i32 ? 0 : WarpSize - 1);
  Value *Mask = memberMask(B);
  unsigned Width = Operand->getType()->getScalarSizeInBits();
  Value *Bits = B.CreateBitCast(Operand, B.getIntNTy(Width));
  auto ShuffleWord = [&](unsigned Shift) {
    Value *Word =
        B.CreateZExtOrTrunc(B.CreateLShr(Bits, Shift), B.getInt32Ty());
    Word = B.CreateIntrinsic(Instruction, {Mask, Word, Source, Limit});
    return B.CreateShl(B.CreateZExtOrTrunc(Word, Bits->getType()), Shift);
  };
  Value *Result = ShuffleWord(0);
  if (Width == 64)
    Result = B.CreateOr(Result, ShuffleWord(32));
  return B.CreateBitCast(Result, Operand->getType());
}

/// The one instruction that does the reduction, if the GPU has it.
Intrinsic::ID reduxFor(const CallInst &Call) {
  if (builtinOf(&Call) != Builtin::Reduce || !Call.getType()->isIntegerTy(32) ||
      computeCapability(*Call.getFunction()) < 80)
    return Intrinsic::not_intrinsic;
  switch (operationOf(Call)) {
  case GroupOperation::Add:
    return Intrinsic::nvvm_redux_sync_add;
  case GroupOperation::Min:
    return Intrinsic::nvvm_redux_sync_min;
  case GroupOperation::Max:
    return Intrinsic::nvvm_redux_sync_max;
  case GroupOperation::UnsignedMin:
    return Intrinsic::nvvm_redux_sync_umin;
  case GroupOperation::UnsignedMax:
    return Intrinsic::nvvm_redux_sync_umax;
  case GroupOperation::And:
    return Intrinsic::nvvm_redux_sync_and;
  case GroupOperation::Or:
    return Intrinsic::nvvm_redux_sync_or;
  case GroupOperation::Xor:
    return Intrinsic::nvvm_redux_sync_xor;
  default:
    return Intrinsic::not_intrinsic;
  }
}

void lowerVotes(Function &Kernel) {
  replaceCalls(Kernel, Builtin::Any, [](IRBuilder<> &B, CallInst &Call) {
    Value *Predicate = Call.getArgOperand(1);
    if (scopeOf(Call) == GroupScope::WorkGroup)
      return B.CreateIntrinsic(Intrinsic::nvvm_barrier_cta_red_or_aligned_all,
                               {B.getInt32(0), Predicate});
    return B.CreateIntrinsic(Intrinsic::nvvm_vote_any_sync,
                             {memberMask(B), Predicate});
  });
  replaceCalls(Kernel, Builtin::Ballot, [](IRBuilder<> &B, CallInst &Call) {
    return B.CreateZExt(
        B.CreateIntrinsic(Intrinsic::nvvm_vote_ballot_sync,
                          {memberMask(B), Call.getArgOperand(0)}),
        Call.getType());
  });
}

void lowerWarpOperations(Function &Kernel) {
  replaceCalls(Kernel, Builtin::Reduce, [](IRBuilder<> &B, CallInst &Call) {
    return B.CreateIntrinsic(reduxFor(Call),
                             {Call.getArgOperand(1), memberMask(B)});
  });
  replaceCalls(Kernel, Builtin::Shuffle, [](IRBuilder<> &B, CallInst &Call) {
    return shuffle(B, Call.getArgOperand(0), Call.getArgOperand(1));
  });
  replaceCalls(Kernel, Builtin::Broadcast, [](IRBuilder<> &B, CallInst &Call) {
    return shuffle(B, Call.getArgOperand(1), Call.getArgOperand(2));
  });
  replaceCalls(Kernel, Builtin::Barrier, [](IRBuilder<> &B, CallInst &Call) {
    if (scopeOf(Call) == GroupScope::SubGroup)
      return B.CreateIntrinsic(Intrinsic::nvvm_bar_warp_sync, {memberMask(B)});
    return B.CreateIntrinsic(Intrinsic::nvvm_barrier_cta_sync_aligned_all,
                             {B.getInt32(0)});
  });
}

} // namespace

void lowerCollectives(Module &M) {
  for (Function *Kernel : kernelsOf(M)) {
    lowerVotes(*Kernel);
    shareWorkGroupCollectives(*Kernel, PtxMaxWorkGroupSize);
    expandSubGroupFolds(*Kernel,
                        [](const CallInst &Call) { return !reduxFor(Call); });
    lowerWarpOperations(*Kernel);
    computeSubGroupIds(*Kernel);
  }
  foldQueries(M);
}

} // namespace lanewise::nvptx
