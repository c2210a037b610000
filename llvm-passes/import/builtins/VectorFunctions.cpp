// The functions that only move or test bits, and so take any element type.
#include "llvm-passes/import/builtins/BuiltinCall.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanewise {
namespace {

bool hasWidthAfter(StringRef Name, StringRef Stem) {
  return Name.consume_front(Stem) && !Name.empty() && all_of(Name, isDigit);
}

Align elementAlignment(Type *Ty) {
  return Align(Ty->getScalarSizeInBits() / 8);
}

Value *addressOf(BuiltinCall &B, Type *Ty, Value *Offset, Value *Base) {
  return B.CreateInBoundsGEP(ArrayType::get(Ty->getScalarType(), widthOf(Ty)),
                             Base, Offset);
}

/// Picks from the arguments before the last, laid end to end.
Value *shuffle(BuiltinCall &B) {
  unsigned Width = widthOf(B.Arguments[0]->getType());
  Value *Shuffled = PoisonValue::get(B.Result);
  for (unsigned Index = 0; Index != widthOf(B.Result); ++Index) {
    Value *Choice = B.CreateExtractElement(B.Arguments.back(), Index);
    Value *Place = B.CreateAnd(Choice, Width - 1);
    Value *Element = B.CreateExtractElement(B.Arguments[0], Place);
    if (B.takes(3))
      Element =
          B.CreateSelect(B.CreateIsNull(B.CreateAnd(Choice, Width)), Element,
                         B.CreateExtractElement(B.Arguments[1], Place));
    Shuffled = B.CreateInsertElement(Shuffled, Element, Index);
  }
  return Shuffled;
}

Value *bitselect(BuiltinCall &B) {
  Type *Bits =
      B.Result->getWithNewType(B.getIntNTy(B.Result->getScalarSizeInBits()));
  Value *IfClear = B.CreateBitCast(B.Arguments[0], Bits);
  Value *IfSet = B.CreateBitCast(B.Arguments[1], Bits);
  Value *Mask = B.CreateBitCast(B.Arguments[2], Bits);
  return B.CreateBitCast(
      B.CreateXor(IfClear, B.CreateAnd(B.CreateXor(IfClear, IfSet), Mask)),
      B.Result);
}

Value *vote(BuiltinCall &B, Instruction::BinaryOps Operation) {
  Value *Votes = B.Arguments[0], *Combined = Votes;
  if (Votes->getType()->isVectorTy())
    Combined = B.CreateExtractElement(Votes, uint64_t(0));
  for (unsigned Index = 1; Index < widthOf(Votes->getType()); ++Index)
    Combined = B.CreateBinOp(Operation, Combined,
                             B.CreateExtractElement(Votes, Index));
  return B.CreateZExt(B.CreateIsNeg(Combined), B.Result);
}

} // namespace

Value *lowerVectorFunction(BuiltinCall &B) {
  ArrayRef<Value *> Given = B.Arguments;
  if (hasWidthAfter(B.Name, "vload") && B.takes(2))
    return B.CreateAlignedLoad(B.Result,
                               addressOf(B, B.Result, Given[0], Given[1]),
                               elementAlignment(B.Result));
  if (hasWidthAfter(B.Name, "vstore") && B.takes(3)) {
    Type *Ty = Given[0]->getType();
    return B.CreateAlignedStore(Given[0], addressOf(B, Ty, Given[1], Given[2]),
                                elementAlignment(Ty));
  }

  // The remaining names are common enough for a user's own functions.
  if (Given.empty() || Given[0]->getType()->isPointerTy() || !B.ElementBytes)
    return nullptr;
  bool EndsWithIntegers = Given.back()->getType()->isIntOrIntVectorTy();
  if (B.Name == "bitselect" && B.takes(3))
    return bitselect(B);
  if (!EndsWithIntegers)
    return nullptr;
  if (B.Name == "select" && B.takes(3))
    return B.CreateSelect(B.Result->isVectorTy() ? B.CreateIsNeg(Given[2])
                                                 : B.CreateIsNotNull(Given[2]),
                          Given[1], Given[0]);
  if ((B.Name == "any" || B.Name == "all") && B.takes(1))
    return vote(B, B.Name == "any" ? Instruction::Or : Instruction::And);
  if (B.Result->isVectorTy() && ((B.Name == "shuffle" && B.takes(2)) ||
                                 (B.Name == "shuffle2" && B.takes(3))))
    return shuffle(B);
  return nullptr;
}

} // namespace lanewise
