#include "llvm-passes/host/Passes.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {

void readAnnotations(Module &Host) {
  GlobalVariable *List = Host.getNamedGlobal("llvm.global.annotations");
  if (!List)
    return;

  SmallVector<Constant *> Foreign;
  for (Value *Operand : List->getInitializer()->operands()) {
    auto *Entry = cast<Constant>(Operand);
    StringRef Text;
    getConstantStringInfo(Entry->getOperand(1), Text);
    if (!Text.starts_with(AnnotationPrefix)) {
      Foreign.push_back(Entry);
      continue;
    }
    auto *F =
        dyn_cast<Function>(Entry->getOperand(0)->stripPointerCastsAndAliases());
    if (F && Text.consume_front(FactsAnnotation))
      F->addFnAttr(FactsAttribute, Text);
  }

  if (!Foreign.empty()) {
    auto *Type = ArrayType::get(Foreign.front()->getType(), Foreign.size());
    List->replaceInitializer(ConstantArray::get(Type, Foreign));
    return;
  }
  List->eraseFromParent();
}

} // namespace lanewise
