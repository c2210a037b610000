// A GPU issues in order, so a loop hides the latency of its loads only if it is
// unrolled, and each branch costs as much as arithmetic. LLVM's thresholds for
// the target are lower than that calls for.
#include "formats/PtxImage.h"
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/device/RunPasses.h"
#include "llvm-passes/nvptx/Passes.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace lanewise::nvptx {
namespace {

// In instructions.
constexpr uint64_t MaxFullyUnrolled = 1024;
constexpr uint64_t MaxPartlyUnrolled = 192;
constexpr uint64_t MaxSmallKernel = 384;
constexpr uint64_t LibraryCallSize = 32;
constexpr uint64_t MaxCopies = 8;

/// Nothing if the loop is better left to LLVM.
std::optional<uint64_t> sizeOf(const Loop &L) {
  if (!L.isInnermost() || hasUnrollTransformation(&L) != TM_Unspecified)
    return std::nullopt;
  uint64_t Size = 0;
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block) {
      const auto *Call = dyn_cast<CallInst>(&I);
      if (Call && Call->isConvergent() && isa<IntrinsicInst>(Call))
        return std::nullopt;
      Size += Call && !isa<IntrinsicInst>(Call) ? LibraryCallSize : 1;
    }
  return Size;
}

/// Returns whether it has marked the loop.
bool chooseFor(Loop &L, ScalarEvolution &Evolution) {
  std::optional<uint64_t> Size = sizeOf(L);
  if (!Size)
    return false;
  uint64_t Copies = Evolution.getSmallConstantTripCount(&L);
  if (!Copies || Copies * *Size > MaxFullyUnrolled) {
    // Without a count, each copy keeps its exit, and no load can pass that.
    bool IsCounted = Evolution.hasLoopInvariantBackedgeTakenCount(&L);
    if (!IsCounted && !Evolution.getSmallConstantMaxTripCount(&L))
      return false;
    Copies = std::min(bit_floor(MaxPartlyUnrolled / *Size), MaxCopies);
  }
  if (Copies <= 1)
    return false;
  addStringMetadataToLoop(&L, "llvm.loop.unroll.count", Copies);
  return true;
}

/// The assembler tries to fit a small kernel in 32 registers, for the most
/// threads, and then issues the copies one after another. Asking for only 1024
/// threads lets it take 64; a large kernel may need more than that.
void allowRegisters(Function &Kernel) {
  if (Kernel.getInstructionCount() > MaxSmallKernel ||
      kernelForm(Kernel) == KernelForm::SingleTask)
    return;
  uint64_t Threads = PtxMaxRangeBlockSize;
  if (kernelForm(Kernel) == KernelForm::NdRange) {
    std::optional<WorkGroupSize> Size = requiredWorkGroupSize(Kernel);
    Threads = Size ? uint64_t((*Size)[0]) * (*Size)[1] * (*Size)[2]
                   : PtxMaxWorkGroupSize;
    if (!Size)
      Kernel.addFnAttr("nvvm.maxntid", utostr(Threads));
  }
  // No GPU holds fewer blocks than this.
  constexpr uint64_t MaxBlocks = 16;
  Kernel.addFnAttr("nvvm.minctasm",
                   utostr(std::clamp<uint64_t>(PtxMaxWorkGroupSize / Threads, 1,
                                               MaxBlocks)));
}

} // namespace

void chooseUnrolling(Module &M) {
  runPasses(M, "function(instsimplify,adce,loop-simplify)");
  TargetLibraryInfoImpl NoLibrary(M.getTargetTriple());
  TargetLibraryInfo Library(NoLibrary);
  for (Function *Kernel : kernelsOf(M)) {
    DominatorTree Dominators(*Kernel);
    LoopInfo Loops(Dominators);
    AssumptionCache Assumptions(*Kernel);
    ScalarEvolution Evolution(*Kernel, Library, Assumptions, Dominators, Loops);
    for (Loop *L : Loops.getLoopsInPreorder())
      // A work-group's loop with a fixed count mostly reads local memory.
      if (chooseFor(*L, Evolution) &&
          (kernelForm(*Kernel) == KernelForm::Range ||
           !Evolution.getSmallConstantTripCount(L)))
        allowRegisters(*Kernel);
  }
}

} // namespace lanewise::nvptx
