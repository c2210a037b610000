#include "formats/LinkCheck.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;

namespace lanewise {
namespace {

/// The name in the source and, if it is another, the symbol.
std::string describe(const std::string &Symbol) {
  std::string Name = demangle(Symbol);
  return Name == Symbol ? "'" + Name + "'" : "'" + Name + "' (" + Symbol + ")";
}

Error unresolved(const CodeSummary &Image, const std::string &Symbol) {
  return createStringError("undefined SYCL_EXTERNAL function " +
                           describe(Symbol) + ", called in " +
                           Image.SourceFile);
}

Error mismatch(const CodeSummary &Image, const FunctionRecord &Caller,
               ExportTable::Definition Callee) {
  return createStringError("sub-group size mismatch: SYCL_EXTERNAL function " +
                           describe(Callee.Function->Symbol) + " has size " +
                           Callee.Function->Size.str() + " in " +
                           Callee.Image->SourceFile + ", but its caller '" +
                           Caller.SourceName + "' has size " +
                           Caller.Size.str() + " in " + Image.SourceFile);
}

class LinkChecker {
public:
  LinkChecker(ArrayRef<const CodeSummary *> Linked,
              ArrayRef<const CodeSummary *> Libraries) {
    for (const CodeSummary *Image :
         concat<const CodeSummary *const>(Linked, Libraries))
      Exports.add(*Image);
  }

  void checkImports(const CodeSummary &Image) {
    for (const std::string &Symbol : Image.Imports)
      if (!Exports.find(Symbol))
        report(unresolved(Image, Symbol));
  }

  void checkExports(const CodeSummary &Image) {
    for (const ExportRecord &Export : Image.Exports) {
      auto [FirstImage, First] = *Exports.find(Export.Symbol);
      if (First != &Export && !(First->IsMergeable && Export.IsMergeable))
        report(createStringError(
            "SYCL_EXTERNAL function " + describe(Export.Symbol) +
            " is defined in both " + FirstImage->SourceFile + " and " +
            Image.SourceFile));
      else
        checkSameSize(*FirstImage, *First, Image, Export);
      // One that states no size is checked with each kernel that reaches it.
      if (Export.SizeOrigin != SubGroupSizeOrigin::None)
        checkCalls(Image, Export);
    }
  }

  void checkKernels(const CodeSummary &Image) {
    for (const KernelRecord &Kernel : Image.Kernels) {
      checkCalls(Image, Kernel);
      if (!Kernel.IsMergeable)
        continue;
      auto [FirstImage, First] =
          Kernels.try_emplace(Kernel.Symbol, &Image, &Kernel).first->second;
      checkSameSize(*FirstImage, *First, Image, Kernel);
    }
  }

  Error takeErrors() { return std::move(Errors); }

private:
  void report(Error Failure) {
    Errors = joinErrors(std::move(Errors), std::move(Failure));
  }

  void checkCalls(const CodeSummary &Image, const FunctionRecord &Caller) {
    report(
        Exports.calleesOf(Image, Caller, /*AllowUnresolved=*/true).takeError());
  }

  void checkSameSize(const CodeSummary &FirstImage, const FunctionRecord &First,
                     const CodeSummary &Image, const FunctionRecord &Again) {
    if (First.Size != Again.Size)
      report(createStringError("sub-group size mismatch: '" + First.SourceName +
                               "' has size " + First.Size.str() + " in " +
                               FirstImage.SourceFile + ", but size " +
                               Again.Size.str() + " in " + Image.SourceFile));
  }

  ExportTable Exports;
  StringMap<std::pair<const CodeSummary *, const KernelRecord *>> Kernels;
  Error Errors = Error::success();
};

} // namespace

void ExportTable::add(const CodeSummary &Image) {
  for (const ExportRecord &Export : Image.Exports)
    Definitions.try_emplace(Export.Symbol, Definition{&Image, &Export});
}

const ExportTable::Definition *ExportTable::find(StringRef Symbol) const {
  auto Found = Definitions.find(Symbol);
  return Found == Definitions.end() ? nullptr : &Found->second;
}

std::vector<const CodeSummary *>
ExportTable::imagesNeededBy(const CodeSummary &Root) const {
  SetVector<const CodeSummary *> Images;
  Images.insert(&Root);
  for (size_t Next = 0; Next < Images.size(); ++Next)
    for (const std::string &Symbol : Images[Next]->Imports)
      if (const Definition *Found = find(Symbol))
        Images.insert(Found->Image);
  return {Images.begin(), Images.end()};
}

Expected<std::vector<ExportTable::Definition>>
ExportTable::calleesOf(const CodeSummary &Image, const FunctionRecord &Caller,
                       bool AllowUnresolved) const {
  std::vector<Definition> Callees;
  SmallPtrSet<const ExportRecord *, 8> Seen;
  auto Follow = [&](const CodeSummary &In,
                    const FunctionRecord &From) -> Error {
    for (const std::string &Symbol : From.Calls) {
      const Definition *Callee = find(Symbol);
      if (!Callee && !AllowUnresolved)
        return unresolved(In, Symbol);
      if (!Callee || !Seen.insert(Callee->Function).second)
        continue;
      if (!mayCall(Caller.Size, Caller.SizeOrigin, Callee->Function->Size,
                   Callee->Function->SizeOrigin))
        return mismatch(Image, Caller, *Callee);
      Callees.push_back(*Callee);
    }
    return Error::success();
  };
  if (Error Failure = Follow(Image, Caller))
    return Failure;
  for (size_t Next = 0; Next < Callees.size(); ++Next)
    if (Error Failure = Follow(*Callees[Next].Image, *Callees[Next].Function))
      return Failure;
  return Callees;
}

Error checkLink(ArrayRef<const CodeSummary *> Linked,
                ArrayRef<const CodeSummary *> Libraries, bool AllowUnresolved) {
  LinkChecker Checker(Linked, Libraries);
  for (const CodeSummary *Image : Linked) {
    if (!AllowUnresolved)
      Checker.checkImports(*Image);
    Checker.checkExports(*Image);
    Checker.checkKernels(*Image);
  }
  return Checker.takeErrors();
}

} // namespace lanewise
