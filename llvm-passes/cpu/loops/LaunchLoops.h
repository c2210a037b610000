// Builds the loops of CpuKernel::Run, and answers the queries inside them.
#pragma once

#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/PortableIR.h"

namespace lanewise {

class LaunchLoops {
public:
  /// The parameters of CpuKernel::Run.
  enum Parameter { Closure, Launch, Begin, End, LocalMemory, Scratch };
  static llvm::FunctionType *runType(llvm::LLVMContext &Context);

  /// `B` is at the start of the Run function for `Kernel`.
  LaunchLoops(llvm::IRBuilder<> &B, const llvm::Function &Kernel);

  using Body = llvm::function_ref<void()>;
  /// Runs the body once where the kernel has no work-groups.
  void forEachGroup(Body Emit);
  void forEachVector(Body Emit);

  /// The answer in the loops that are being built.
  llvm::Value *answer(Builtin Kind, unsigned Dimension = 0);

private:
  using Triple = std::array<llvm::Value *, 3>;
  using IndexedBody = llvm::function_ref<void(llvm::Value *)>;

  /// Runs at least once.
  void countUp(llvm::Value *From, llvm::Value *To, uint64_t Step,
               const llvm::Twine &Name, IndexedBody Emit);
  /// Walks the units [Begin, End) of a space, giving each row's part.
  void forEachRow(const Triple &Extent, Triple &Position,
                  llvm::function_ref<void(llvm::Value *, llvm::Value *)> Emit);
  void walkRow(llvm::Value *From, llvm::Value *To, IndexedBody Emit);
  Triple loadField(size_t Offset, uint64_t Missing);
  llvm::Value *parameter(Parameter Which) const;

  llvm::IRBuilder<> &B;
  KernelForm Form;
  unsigned Dimensions;
  unsigned Width;
  unsigned VectorDimension;
  bool MergesGroups, FinishesRows;
  Triple GlobalSize, GlobalOffset, LocalSize, GroupCount;
  llvm::Value *CacheLines;

  /// The space that the vectors of a work-group walk.
  Triple VectorSpace;
  llvm::Value *VectorsPerRow;
  Triple GroupId{}, FirstId{};
  /// The global ids of the merged groups that are being run.
  llvm::Value *MergedFrom = nullptr, *MergedTo = nullptr;
  llvm::Value *VectorIndex = nullptr;
  llvm::Value *ActiveLanes = nullptr;
};

} // namespace lanewise
