// Reductions and scans, copies by a work-group, and Intel's block accesses.
#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/import/builtins/Library.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace lanewise {
namespace {

std::optional<Builtin> consumeFold(StringRef &Name) {
  if (Name.consume_front("reduce_"))
    return Builtin::Reduce;
  if (Name.consume_front("scan_inclusive_"))
    return Builtin::InclusiveScan;
  if (Name.consume_front("scan_exclusive_"))
    return Builtin::ExclusiveScan;
  return std::nullopt;
}

std::optional<GroupOperation> operationNamed(StringRef Name, bool IsUnsigned) {
  using enum GroupOperation;
  return StringSwitch<std::optional<GroupOperation>>(Name)
      .Case("add", Add)
      .Case("mul", Multiply)
      .Case("min", IsUnsigned ? UnsignedMin : Min)
      .Case("max", IsUnsigned ? UnsignedMax : Max)
      .Case("and", And)
      .Case("or", Or)
      .Case("xor", Xor)
      .Default(std::nullopt);
}

/// The names are as in `sub_group_non_uniform_scan_inclusive_logical_and`.
Value *lowerFold(BuiltinCall &B) {
  StringRef Name = B.Name;
  bool IsSubGroup = Name.consume_front("sub_group_");
  if (!IsSubGroup && !Name.consume_front("work_group_"))
    return nullptr;
  Name.consume_front("non_uniform_");
  std::optional<Builtin> Kind = consumeFold(Name);
  Name.consume_front("bitwise_");
  bool IsLogical = Name.consume_front("logical_");
  std::optional<GroupOperation> Operation = operationNamed(Name, B.IsUnsigned);
  if (!Kind || !Operation || !B.takes(1) ||
      B.Arguments[0]->getType() != B.Result)
    return nullptr;

  auto Fold = [&](Value *Operand) -> Value * {
    if (IsLogical)
      Operand = B.CreateZExt(B.CreateIsNotNull(Operand), B.getInt32Ty());
    else if (Operand->getType()->isHalfTy())
      Operand = B.CreateFPExt(Operand, B.getFloatTy());
    Value *Folded = createFold(
        B, *Kind, IsSubGroup ? GroupScope::SubGroup : GroupScope::WorkGroup,
        Operand, *Operation);
    Type *Element = B.Result->getScalarType();
    return IsLogical ? B.CreateZExtOrTrunc(B.CreateAnd(Folded, 1), Element)
                     : B.CreateFPCast(Folded, Element);
  };
  if (!B.Result->isVectorTy())
    return Fold(B.Arguments[0]);
  Value *Vector = B.Arguments[0];
  for (unsigned Index = 0; Index != widthOf(B.Result); ++Index)
    Vector = B.CreateInsertElement(
        Vector, Fold(B.CreateExtractElement(Vector, Index)), Index);
  return Vector;
}

/// The work-items share the copying, and wait_group_events is a barrier.
Value *lowerAsyncCopy(BuiltinCall &B) {
  bool IsStrided = B.Name == "async_work_group_strided_copy" && B.takes(5);
  if (!IsStrided && !(B.Name == "async_work_group_copy" && B.takes(4)))
    return nullptr;
  Value *Bytes = B.getInt64(B.ElementBytes * PowerOf2Ceil(B.Width));
  Value *ToStride = Bytes, *FromStride = Bytes;
  if (IsStrided)
    (B.Space == LocalSpace ? FromStride : ToStride) =
        B.CreateMul(Bytes, B.CreateZExt(B.Arguments[3], B.getInt64Ty()));
  if (!B.ElementBytes ||
      !B.Functions.call(B, "copy_together",
                        {B.Arguments[0], B.Arguments[1], B.Arguments[2], Bytes,
                         ToStride, FromStride},
                        B.getVoidTy()))
    return nullptr;
  return B.Arguments.back();
}

/// The sub-group's first elements lie side by side, then its second ones.
Value *lowerBlockAccess(BuiltinCall &B) {
  bool Reads = B.Name.starts_with("intel_sub_group_block_read") && B.takes(1);
  if (!Reads &&
      !(B.Name.starts_with("intel_sub_group_block_write") && B.takes(2)))
    return nullptr;
  Value *Data = Reads ? PoisonValue::get(B.Result) : B.Arguments[1];
  Type *Element = Data->getType()->getScalarType();
  bool IsVector = Data->getType()->isVectorTy();
  Value *Address = B.CreateGEP(Element, B.Arguments[0],
                               createQuery(B, Builtin::SubGroupLocalId));
  Value *Step = createQuery(B, Builtin::SubGroupMaxSize);
  for (unsigned Index = 0; Index != widthOf(Data->getType()); ++Index) {
    if (!Reads)
      B.CreateStore(IsVector ? B.CreateExtractElement(Data, Index) : Data,
                    Address);
    else if (Value *Loaded = B.CreateLoad(Element, Address); IsVector)
      Data = B.CreateInsertElement(Data, Loaded, Index);
    else
      Data = Loaded;
    Address = B.CreateGEP(Element, Address, Step);
  }
  return Data;
}

} // namespace

Value *lowerGroupFunction(BuiltinCall &B) {
  for (auto Lower : {lowerFold, lowerAsyncCopy, lowerBlockAccess})
    if (Value *Lowered = Lower(B))
      return Lowered;
  return nullptr;
}

} // namespace lanewise
