// Finds how far apart two addresses are.
#pragma once

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Value.h"

#include <map>

namespace lanewise {

/// An address as a sum of scaled values and a constant.
class AddressSum {
public:
  AddressSum(llvm::Value *Pointer, const llvm::DataLayout &Layout) {
    addPointer(Pointer, Layout);
  }

  /// If so, and no `Index` wraps, the offsets give the distance.
  bool hasSameTerms(const AddressSum &Other) const {
    return Terms == Other.Terms && IndexTerms == Other.IndexTerms &&
           IndexScale == Other.IndexScale;
  }
  int64_t offset() const { return Constant + IndexScale * IndexConstant; }

  /// The extension of the last 32-bit index, which is taken apart even if it
  /// may wrap.
  llvm::Value *Index = nullptr;
  int32_t IndexConstant = 0;
  uint64_t IndexScale = 0;
  bool IndexMayWrap = false;

private:
  using Sum = std::map<const llvm::Value *, uint64_t>;

  void addPointer(llvm::Value *V, const llvm::DataLayout &Layout);
  void addWide(llvm::Value *V, uint64_t Scale, unsigned Depth);
  void addSignExtended(const llvm::Value *V, uint64_t Scale);
  void addToIndex(const llvm::Value *V, uint32_t Scale, unsigned Depth);

  Sum Terms, IndexTerms;
  uint64_t Constant = 0;
};

} // namespace lanewise
