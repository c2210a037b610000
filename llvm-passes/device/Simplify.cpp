#include "llvm-passes/device/Simplify.h"

#include "llvm-passes/device/RunPasses.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {
namespace {

bool hasIrreducibleCycle(Function &F) {
  if (F.isDeclaration())
    return false;
  ReversePostOrderTraversal<const Function *> Order(&F);
  return containsIrreducibleCFG<const BasicBlock *>(Order,
                                                    LoopInfo(DominatorTree(F)));
}

} // namespace

// Left out on purpose: jump threading and full unswitching copy code that lanes
// would then run one copy after the other; reassociation drops the no-wrap
// flags that prove addresses consecutive; indvars doubles the width of vectors;
// partial redundancy elimination joins uniform values in a divergent phi.
void simplifyKernels(Module &M) {
  runPasses(M, "function(sroa,early-cse<memssa>,simplifycfg," + InstCombine +
                   ",loop-mssa(loop-instsimplify,loop-simplifycfg,licm,"
                   "loop-rotate,licm,simple-loop-unswitch),"
                   "lower-constant-intrinsics,simplifycfg,"
                   "loop-unroll<O3;no-partial;no-peeling;no-runtime>,"
                   "memcpyopt,sroa,gvn<no-pre;no-load-pre>,sccp,"
                   "correlated-propagation," +
                   InstCombine +
                   ",dse,loop-mssa(licm),loop(loop-deletion),adce,"
                   "simplifycfg<switch-range-to-icmp>)");
}

void normalizeControlFlow(Module &M) {
  runPasses(M, "function(lower-switch,unreachableblockelim)");
  // LLVM 22's fix-irreducible loses a phi's operand where a branch goes to two
  // entries of a cycle and only one of the edges has to move.
  if (any_of(M, hasIrreducibleCycle))
    runPasses(M, "function(break-crit-edges,fix-irreducible)");
  runPasses(M, "function(loop-simplify,lcssa)");
}

} // namespace lanewise
