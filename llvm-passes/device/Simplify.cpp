#include "llvm-passes/device/Simplify.h"

#include "llvm-passes/device/RunPasses.h"

using namespace llvm;

namespace lanewise {

// Left out on purpose: jump threading and full unswitching copy code that lanes
// would then run one copy after the other; reassociation drops the no-wrap
// flags that prove addresses consecutive; indvars doubles the width of vectors.
void simplifyKernels(Module &M) {
  runPasses(M, "function(sroa,early-cse<memssa>,simplifycfg," + InstCombine +
                   ",loop-mssa(loop-instsimplify,loop-simplifycfg,licm,"
                   "loop-rotate,licm,simple-loop-unswitch),"
                   "lower-constant-intrinsics,simplifycfg,"
                   "loop-unroll<O3;no-partial;no-peeling;no-runtime>,"
                   "memcpyopt,sroa,gvn,sccp,correlated-propagation," +
                   InstCombine +
                   ",dse,loop-mssa(licm),loop(loop-deletion),adce,"
                   "simplifycfg<switch-range-to-icmp>)");
}

void normalizeControlFlow(Module &M) {
  runPasses(M, "function(lower-switch,unreachableblockelim,fix-irreducible,"
               "loop-simplify,lcssa)");
}

} // namespace lanewise
