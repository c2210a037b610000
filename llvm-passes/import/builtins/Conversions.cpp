// `convert_int4_sat_rte` and its kin, and the loads and stores of halves.
#include "llvm-passes/import/builtins/Library.h"

#include "llvm/ADT/APSInt.h"

#include <cmath>

using namespace llvm;

namespace lanewise {
namespace {

/// The last letter of a rounding suffix, or 0.
char consumeRounding(StringRef &Name) {
  for (StringRef Suffix : {"_rte", "_rtz", "_rtp", "_rtn"})
    if (Name.consume_back(Suffix))
      return Suffix.back();
  return 0;
}

StringRef withoutWidth(StringRef Name) { return Name.rtrim("123468"); }

Value *toFloat(BuiltinCall &B, Value *From, Type *To, char Rounding) {
  if (Rounding && Rounding != 'e') {
    unsigned Bits = To->getScalarSizeInBits();
    return B.Functions.call(B,
                            Bits == 16   ? "round_to_half"
                            : Bits == 32 ? "round_to_float"
                                         : "round_to_double",
                            {From, B.getInt8(Rounding)}, To);
  }
  if (From->getType()->isFPOrFPVectorTy())
    return B.CreateFPCast(From, To);
  return B.IsUnsigned ? B.CreateUIToFP(From, To) : B.CreateSIToFP(From, To);
}

struct IntegerRange {
  IntegerRange(Type *Ty, bool IsSigned)
      : Min(APSInt::getMinValue(Ty->getScalarSizeInBits(), !IsSigned)),
        Max(APSInt::getMaxValue(Ty->getScalarSizeInBits(), !IsSigned)) {}

  APSInt Min, Max;
};

Value *floatToInteger(BuiltinCall &B, Value *From, bool IsSigned,
                      bool Saturates, char Rounding) {
  if (From->getType()->getScalarType()->isHalfTy())
    From = B.CreateFPExt(From, From->getType()->getWithNewType(B.getFloatTy()));
  if (Rounding && Rounding != 'z')
    From = B.CreateUnaryIntrinsic(Rounding == 'e'   ? Intrinsic::rint
                                  : Rounding == 'p' ? Intrinsic::ceil
                                                    : Intrinsic::floor,
                                  From);
  // A value out of range gives an unspecified result, and never poison.
  Value *To = B.CreateFreeze(IsSigned ? B.CreateFPToSI(From, B.Result)
                                      : B.CreateFPToUI(From, B.Result));
  if (!Saturates)
    return To;
  // x86 has no vector form of llvm.fptosi.sat.
  IntegerRange Range(B.Result, IsSigned);
  double PastMax = std::ldexp(1, Range.Max.getActiveBits());
  auto Bound = [&](double X) { return ConstantFP::get(From->getType(), X); };
  To = B.CreateSelect(B.CreateFCmpOGE(From, Bound(PastMax)),
                      ConstantInt::get(B.Result, Range.Max), To);
  To = B.CreateSelect(B.CreateFCmpOLE(From, Bound(IsSigned ? -PastMax : 0)),
                      ConstantInt::get(B.Result, Range.Min), To);
  return B.CreateSelect(B.CreateFCmpUNO(From, From),
                        Constant::getNullValue(B.Result), To);
}

Value *saturate(BuiltinCall &B, Value *From, bool IsSigned) {
  Type *Ty = From->getType();
  IntegerRange Source(Ty, !B.IsUnsigned), Target(B.Result, IsSigned);
  auto Limit = [&](Intrinsic::ID Id, const APSInt &Bound) {
    From = B.CreateBinaryIntrinsic(
        Id, From,
        ConstantInt::get(Ty, Bound.extOrTrunc(Ty->getScalarSizeInBits())));
  };
  if (APSInt::compareValues(Source.Min, Target.Min) < 0)
    Limit(Intrinsic::smax, Target.Min);
  if (APSInt::compareValues(Source.Max, Target.Max) > 0)
    Limit(B.IsUnsigned ? Intrinsic::umin : Intrinsic::smin, Target.Max);
  return From;
}

} // namespace

Value *lowerConversion(BuiltinCall &B) {
  StringRef Name = B.Name;
  if (!Name.consume_front("convert_") || !B.takes(1) || !B.ElementBytes)
    return nullptr;
  char Rounding = consumeRounding(Name);
  bool Saturates = Name.consume_back("_sat");
  bool IsSigned = !Name.consume_front("u");
  Value *From = B.Arguments[0];
  if (is_contained({"half", "float", "double"}, withoutWidth(Name)))
    return toFloat(B, From, B.Result, Rounding);
  if (!is_contained({"char", "short", "int", "long"}, withoutWidth(Name)))
    return nullptr;
  if (From->getType()->isFPOrFPVectorTy())
    return floatToInteger(B, From, IsSigned, Saturates, Rounding);
  return B.CreateIntCast(Saturates ? saturate(B, From, IsSigned) : From,
                         B.Result, !B.IsUnsigned);
}

Value *lowerHalfAccess(BuiltinCall &B) {
  StringRef Name = B.Name;
  char Rounding = consumeRounding(Name);
  Name = withoutWidth(Name);
  bool Loads = Name.consume_front("vload") && B.takes(2);
  if (!Loads && !(Name.consume_front("vstore") && B.takes(3)))
    return nullptr;
  bool IsPadded = Name.consume_front("a");
  if (Name != "_half")
    return nullptr;

  Type *Wide = Loads ? B.Result : B.Arguments[0]->getType();
  Type *Halves = Wide->getWithNewType(B.getHalfTy());
  uint64_t Stride = IsPadded ? PowerOf2Ceil(widthOf(Wide)) : widthOf(Wide);
  Value *Address =
      B.CreateInBoundsGEP(ArrayType::get(B.getHalfTy(), Stride),
                          B.Arguments.back(), B.Arguments[Loads ? 0 : 1]);
  if (Loads)
    return B.CreateFPExt(B.CreateAlignedLoad(Halves, Address, Align(2)), Wide);
  Value *Rounded = toFloat(B, B.Arguments[0], Halves, Rounding);
  return Rounded ? B.CreateAlignedStore(Rounded, Address, Align(2)) : nullptr;
}

} // namespace lanewise
