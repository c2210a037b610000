// libdevice names its functions `__nv_sinf`, and libclc as OpenCL C mangles
// them. libclc/Mended.cpp replaces those that miss SYCL's limits.
#include "llvm-passes/device/MathFunctions.h"
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/nvptx/Passes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace lanewise::nvptx {
namespace {

// Naming __TIME__ makes ccache preprocess this file, and so see what it embeds.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc23-extensions"
constexpr unsigned char MendedBitcode[] = {
#embed "Mended.bc"
};
#pragma clang diagnostic pop

constexpr StringLiteral MixedFunctions[] = {
#define LANEWISE_MIXED_MATH(Name) #Name,
#include "lanewise/math_functions.def"
};

/// The name of the double form of the C function that `I` needs, or nothing.
StringRef libraryFunctionFor(const Instruction &I) {
  if (const MathFunction *Row = mathFunctionOf(I))
    return Row->Name;
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || !Call->getCalledFunction())
    return {};
  StringRef Name = mathNameOf(*Call->getCalledFunction());
  if (Name == "scalbn")
    return "ldexp";
  return Name == "powi" || is_contained(MixedFunctions, Name) ? Name : "";
}

class MathLibrary {
public:
  MathLibrary(Module &Into, StringRef Path) : Into(Into) {
    if (Path.empty())
      reportFatalUsageError(
          "math functions on an NVIDIA GPU need libclc (Debian's libclc-22) or "
          "the CUDA toolkit's libdevice, and neither was found");
    SMDiagnostic Problem;
    Code = getLazyIRFileModule(Path, Problem, Into.getContext());
    if (!Code)
      reportFatalUsageError(Path + ": " + Problem.getMessage());
    Mended = cantFail(getLazyBitcodeModule(
        MemoryBufferRef(toStringRef(ArrayRef(MendedBitcode)), "mended"),
        Into.getContext()));
  }

  /// Calls it with the operands of `I`.
  Value *call(Instruction &I, StringRef Name) {
    IRBuilder<> B(&I);
    auto *Call = dyn_cast<CallInst>(&I);
    SmallVector<Value *> Operands(Call ? Call->args() : I.operands());
    // An intrinsic returns what the C function stores through a pointer.
    auto *Pair = dyn_cast<StructType>(I.getType());
    BasicBlock &Entry = I.getFunction()->getEntryBlock();
    if (Pair)
      Operands.push_back(IRBuilder<>(&Entry, Entry.begin())
                             .CreateAlloca(Pair->getElementType(1)));
    bool IsApproximate = isa<FPMathOperator>(I) && I.hasApproxFunc();
    Value *Result = B.CreateCall(find(Name, Operands, IsApproximate), Operands);
    if (!Pair)
      return Result;
    Value *Stored = B.CreateLoad(Pair->getElementType(1), Operands.back());
    return B.CreateInsertValue(
        B.CreateInsertValue(PoisonValue::get(Pair), Result, 0), Stored, 1);
  }

  void link() && {
    link(std::move(Mended));
    link(std::move(Code));
    for (GlobalObject &Global : Into.global_objects()) {
      auto *F = dyn_cast<Function>(&Global);
      if (Global.isDeclaration() || (F && isKernel(*F)))
        continue;
      Global.setComdat(nullptr);
      Global.setVisibility(GlobalValue::DefaultVisibility);
      Global.setLinkage(GlobalValue::InternalLinkage);
      if (F) {
        F->removeFnAttr("target-cpu");
        F->removeFnAttr("target-features");
      }
    }
  }

private:
  void link(std::unique_ptr<Module> Part) {
    Part->setTargetTriple(Into.getTargetTriple());
    Part->setDataLayout(Into.getDataLayout());
    if (Error Failure = Part->materializeMetadata())
      reportFatalUsageError(std::move(Failure));
    // Its own flags, such as the size of wchar_t, would clash with the host's.
    for (NamedMDNode &Node : make_early_inc_range(Part->named_metadata()))
      Node.eraseFromParent();
    if (Linker::linkModules(Into, std::move(Part), Linker::LinkOnlyNeeded))
      reportFatalUsageError("cannot link the math library");
  }

  static std::string libclcName(StringRef Name, ArrayRef<Value *> Operands) {
    if (Name == "powi")
      Name = "pown";
    std::string Real = Operands[0]->getType()->isFloatTy() ? "f" : "d";
    std::string Symbol = ("_Z" + Twine(Name.size()) + Name).str();
    for (Value *Operand : Operands)
      if (Operand->getType()->isPointerTy())
        Symbol += "P" + (Name == "modf" ? Real : "i");
      else
        Symbol += Operand->getType()->isIntegerTy() ? "i" : Real;
    return Symbol;
  }

  FunctionCallee find(StringRef Name, ArrayRef<Value *> Operands,
                      bool IsApproximate) {
    std::string Typed =
        Name.str() + (Operands[0]->getType()->isFloatTy() ? "f" : "");
    for (const std::string &Symbol :
         {(IsApproximate ? "__nv_fast_" : "__nv_") + Typed, "__nv_" + Typed,
          "lanewise_mended_" + Typed, libclcName(Name, Operands)})
      for (Module *Part : {Code.get(), Mended.get()})
        if (Function *Found = Part->getFunction(Symbol);
            Found && !Found->isDeclaration())
          return Into.getOrInsertFunction(Symbol, Found->getFunctionType());
    reportFatalUsageError(Twine(Code->getModuleIdentifier()) + " lacks " +
                          Typed);
  }

  Module &Into;
  std::unique_ptr<Module> Code, Mended;
};

/// SYCL's rsqrt arrives as a quotient, and may be off by 2 ULP.
void useReciprocalRoots(Function &Kernel) {
  using namespace PatternMatch;
  for (Instruction &I : instructions(Kernel))
    if (Value *X; I.getType()->isFloatTy() &&
                  match(&I, m_FDiv(m_FPOne(), m_Sqrt(m_Value(X)))))
      I.replaceAllUsesWith(
          IRBuilder<>(&I).CreateIntrinsic(Intrinsic::nvvm_rsqrt_approx_f, {X}));
}

} // namespace

void linkMath(Module &M, StringRef LibraryPath) {
  std::optional<MathLibrary> Library;
  bool FlushesDenormals = true;
  for (Function *Kernel : kernelsOf(M)) {
    FlushesDenormals &=
        Kernel->getDenormalModeRaw() == DenormalMode::getPreserveSign();
    useReciprocalRoots(*Kernel);
    for (Instruction &I : make_early_inc_range(instructions(Kernel))) {
      StringRef Name = libraryFunctionFor(I);
      if (Name.empty())
        continue;
      if (!Library)
        Library.emplace(M, LibraryPath);
      I.replaceAllUsesWith(Library->call(I, Name));
      I.eraseFromParent();
    }
  }
  if (!Library)
    return;
  std::move(*Library).link();
  M.addModuleFlag(Module::Override, "nvvm-reflect-ftz", FlushesDenormals);
}

} // namespace lanewise::nvptx
