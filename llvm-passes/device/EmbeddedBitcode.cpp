#include "llvm-passes/device/EmbeddedBitcode.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Linker/Linker.h"

using namespace llvm;

namespace lanewise {

std::unique_ptr<Module> openEmbeddedBitcode(ArrayRef<unsigned char> Bytes,
                                            const Module &User) {
  std::unique_ptr<Module> Library = cantFail(
      getLazyBitcodeModule({toStringRef(Bytes), "library"}, User.getContext()));
  Library->setTargetTriple(User.getTargetTriple());
  Library->setDataLayout(User.getDataLayout());
  // Its module flags would conflict with the user's.
  cantFail(Library->materializeMetadata());
  for (NamedMDNode &Named : make_early_inc_range(Library->named_metadata()))
    Library->eraseNamedMetadata(&Named);
  return Library;
}

void linkNeeded(Module &User, std::unique_ptr<Module> Library) {
  Linker::linkModules(User, std::move(Library), Linker::LinkOnlyNeeded,
                      [](Module &M, const StringSet<> &Linked) {
                        for (StringRef Name : Linked.keys())
                          if (Function *F = M.getFunction(Name))
                            F->setLinkage(GlobalValue::InternalLinkage);
                      });
}

} // namespace lanewise
