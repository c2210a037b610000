#include "llvm-passes/import/builtins/Library.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Linker/Linker.h"

using namespace llvm;

namespace lanewise {
namespace {

// Only a mention of __TIME__ makes ccache notice that an embedded file changed.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc23-extensions"
constexpr unsigned char LibraryBitcode[] = {
#embed "library.bc"
};
#pragma clang diagnostic pop

/// SPIR-V leaves the width of an id or a count open.
bool converts(Type *From, Type *To) {
  return From == To || (From->isIntegerTy() && To->isIntegerTy());
}

/// The first argument chooses the overload, so it must match exactly.
bool accepts(const Function &Callee, ArrayRef<Type *> Arguments, Type *Result) {
  ArrayRef<Type *> Parameters = Callee.getFunctionType()->params();
  return equal(Arguments, Parameters, converts) &&
         Arguments.take_front() == Parameters.take_front() &&
         converts(Callee.getReturnType(), Result);
}

bool acceptsElements(const Function &Callee, ArrayRef<Value *> Arguments,
                     Type *Result) {
  SmallVector<Type *> Types;
  for (Value *Argument : Arguments) {
    if (!is_contained({1U, widthOf(Result)}, widthOf(Argument->getType())))
      return false;
    Types.push_back(Argument->getType()->getScalarType());
  }
  return accepts(Callee, Types, Result->getScalarType());
}

bool acceptsVectors(const Function &Callee, ArrayRef<Value *> Arguments,
                    Type *Result) {
  Type *Reference = PointerType::getUnqual(Callee.getContext());
  SmallVector<Type *> Types;
  for (Value *Argument : Arguments)
    Types.push_back(Argument->getType()->isVectorTy() ? Reference
                                                      : Argument->getType());
  if (!Result->isVectorTy())
    return accepts(Callee, Types, Result);
  Types.push_back(Reference);
  return accepts(Callee, Types, Type::getVoidTy(Callee.getContext()));
}

Value *emitCall(BuiltinCall &B, Function &Callee,
                MutableArrayRef<Value *> Arguments) {
  for (auto [Given, Parameter] : zip_equal(Arguments, Callee.args()))
    Given = B.CreateIntCast(Given, Parameter.getType(), /*isSigned=*/false);
  CallInst *Call = B.CreateCall(&Callee, Arguments);
  Call->setAttributes(Callee.getAttributes());
  return Call;
}

Value *callWithVectors(BuiltinCall &B, Function &Callee,
                       ArrayRef<Value *> Arguments, Type *Result) {
  auto MakeSlot = [&](Type *Ty) {
    BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
    return IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(Ty);
  };
  SmallVector<Value *> Passed(Arguments);
  for (Value *&Argument : Passed)
    if (Argument->getType()->isVectorTy()) {
      Value *Vector = std::exchange(Argument, MakeSlot(Argument->getType()));
      B.CreateStore(Vector, Argument);
    }
  if (!Result->isVectorTy())
    return B.CreateIntCast(emitCall(B, Callee, Passed), Result, false);
  Passed.push_back(MakeSlot(Result));
  emitCall(B, Callee, Passed);
  return B.CreateLoad(Result, Passed.back());
}

/// What a function such as frexp stores through its pointer.
Type *secondResultOf(StringRef Name, Type *Result) {
  return is_contained({"frexp", "lgamma_r", "remquo"}, Name)
             ? Type::getInt32Ty(Result->getContext())
             : Result->getScalarType();
}

Value *callForEachElement(BuiltinCall &B, StringRef Name, Function &Callee,
                          ArrayRef<Value *> Arguments, Type *Result) {
  Value *Vector = PoisonValue::get(Result);
  for (unsigned Index = 0; Index != widthOf(Result); ++Index) {
    SmallVector<Value *> Elements(Arguments);
    for (Value *&Element : Elements)
      if (Element->getType()->isVectorTy())
        Element = B.CreateExtractElement(Element, Index);
      else if (Element->getType()->isPointerTy())
        Element = B.CreateConstInBoundsGEP1_32(secondResultOf(Name, Result),
                                               Element, Index);
    Value *Element = B.CreateIntCast(emitCall(B, Callee, Elements),
                                     Result->getScalarType(), true);
    Vector = B.CreateInsertElement(Vector, Element, Index);
  }
  return Vector;
}

} // namespace

Library::Library(Module &User) : User(User) {
  StringRef Bytes(reinterpret_cast<const char *>(LibraryBitcode),
                  sizeof LibraryBitcode);
  Definitions =
      cantFail(getLazyBitcodeModule({Bytes, "library"}, User.getContext()));
  User.setTargetTriple(Definitions->getTargetTriple());
  User.setDataLayout(Definitions->getDataLayout());
  for (Function &F : *Definitions)
    if (auto Parsed = MangledName::parse(F.getName()))
      Overloads[Parsed->Name].push_back({*Parsed, &F});
}

Function &Library::declare(const Overload &Callee) {
  const Function &F = *Callee.Definition;
  return *cast<Function>(User.getOrInsertFunction(F.getName(),
                                                  F.getFunctionType(),
                                                  F.getAttributes())
                             .getCallee());
}

Value *Library::call(BuiltinCall &B, StringRef Name,
                     ArrayRef<Value *> Arguments, Type *Result) {
  Type *First = Arguments.empty() ? B.getVoidTy() : Arguments[0]->getType();
  SmallVector<Overload, 0> &Candidates = Overloads[Name];
  llvm::partition(Candidates, [&](const Overload &Candidate) {
    return Candidate.IsUnsigned == B.IsUnsigned;
  });
  for (const Overload &Candidate : Candidates) {
    bool MatchesFirst =
        !First->isVectorTy() ||
        (Candidate.Width == widthOf(First) &&
         8 * Candidate.ElementBytes == First->getScalarSizeInBits());
    if (MatchesFirst &&
        acceptsVectors(*Candidate.Definition, Arguments, Result))
      return callWithVectors(B, declare(Candidate), Arguments, Result);
  }
  for (const Overload &Candidate : Candidates)
    if (Result->isVectorTy() &&
        acceptsElements(*Candidate.Definition, Arguments, Result))
      return callForEachElement(B, Name, declare(Candidate), Arguments, Result);
  return nullptr;
}

void Library::link() && {
  cantFail(Definitions->materializeMetadata());
  for (NamedMDNode &Named : make_early_inc_range(Definitions->named_metadata()))
    Named.eraseFromParent();
  Linker::linkModules(User, std::move(Definitions), Linker::LinkOnlyNeeded,
                      [](Module &M, const StringSet<> &Linked) {
                        for (StringRef Name : Linked.keys())
                          if (GlobalValue *Global = M.getNamedValue(Name))
                            Global->setLinkage(GlobalValue::InternalLinkage);
                      });
}

Value *lowerLibraryFunction(BuiltinCall &B) {
  // These forms may be less accurate than the plain ones, and are not.
  StringRef Name = B.Name;
  if (!Name.consume_front("native_"))
    Name.consume_front("half_");
  return B.Functions.call(B, Name, B.Arguments, B.Result);
}

} // namespace lanewise
