#include "llvm-passes/import/Passes.h"
#include "llvm-passes/import/builtins/BuiltinCall.h"

#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;

namespace lanewise {
namespace {

/// Rewrites `%v2hd` as `%hd,%hd`, with one argument for each element.
class Expander : IRBuilder<> {
public:
  explicit Expander(CallInst &Call)
      : IRBuilder(&Call), Given(drop_begin(Call.args())) {}

  /// Returns printf's result: 0, or -1 after a failure.
  Value *expand(StringRef Rest) {
    for (size_t Start; (Start = Rest.find('%')) != StringRef::npos;) {
      Format += Rest.take_front(Start);
      size_t Last = Rest.find_first_of("diouxXfFeEgGaAcsp%", Start + 1);
      if (Last == StringRef::npos || !convert(Rest.slice(Start, Last + 1)))
        return nullptr;
      Rest = Rest.substr(Last + 1);
    }
    Passed.insert(Passed.begin(),
                  CreateGlobalString(Format + Rest.str(), "format", 0));
    FunctionCallee Printf = GetInsertBlock()->getModule()->getOrInsertFunction(
        "__lanewise_printf", FunctionType::get(getInt32Ty(), getPtrTy(), true));
    return CreateAShr(CreateCall(Printf, Passed), 31);
  }

private:
  bool convert(StringRef Conversion) {
    if (Conversion == "%%") {
      Format += Conversion;
      return true;
    }
    if (Next == Given.size())
      return false;
    Value *Argument = Given[Next++];
    bool IsSigned = StringRef("di").contains(Conversion.back());
    if (!Conversion.contains('v')) {
      Format += Conversion;
      pass(Argument, IsSigned);
      return !Argument->getType()->isVectorTy();
    }

    auto [Flags, Tail] = Conversion.split('v');
    unsigned Width = 0;
    if (Tail.consumeInteger(10, Width))
      return false;
    Type *Ty = Argument->getType();
    if (Width < 2 || widthOf(Ty) != Width)
      return false;
    StringRef Length = Ty->getScalarType()->isIntegerTy(64) ? "l" : "";
    for (unsigned Index = 0; Index != Width; ++Index) {
      Format += ((Index ? "," : "") + Flags + Length + Tail.take_back()).str();
      pass(CreateExtractElement(Argument, Index), IsSigned);
    }
    return true;
  }

  /// With C's default promotions.
  void pass(Value *Argument, bool IsSigned) {
    Type *Ty = Argument->getType();
    if (Ty->isFloatingPointTy())
      Argument = CreateFPExt(Argument, getDoubleTy());
    else if (Ty->isIntegerTy() && Ty->getIntegerBitWidth() < 32)
      Argument = CreateIntCast(Argument, getInt32Ty(), IsSigned);
    Passed.push_back(Argument);
  }

  SmallVector<Value *> Given, Passed;
  size_t Next = 0;
  std::string Format;
};

} // namespace

Error expandPrintf(Module &M) {
  Function *Printf = M.getFunction("printf");
  if (!Printf || !Printf->isDeclaration())
    return Error::success();
  for (User *U : make_early_inc_range(Printf->users())) {
    auto &Call = *cast<CallInst>(U);
    StringRef Format;
    if (!getConstantStringInfo(Call.getArgOperand(0), Format))
      return createStringError("the format of printf is not a string literal");
    Value *Result = Expander(Call).expand(Format);
    if (!Result)
      return createStringError("the arguments of printf do not match \"" +
                               Format + "\"");
    Call.replaceAllUsesWith(Result);
    Call.eraseFromParent();
  }
  return Error::success();
}

} // namespace lanewise
