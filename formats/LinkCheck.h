// The rules for joining images.
#pragma once

#include "formats/CodeSummary.h"

namespace lanewise {

/// Sizes match exactly, except that core SYCL lets a function that has only a
/// `reqd_sub_group_size` attribute call one that states no size.
inline bool mayCall(SubGroupSize Caller, SubGroupSizeOrigin CallerOrigin,
                    SubGroupSize Callee, SubGroupSizeOrigin CalleeOrigin) {
  return Caller == Callee ||
         (CallerOrigin == SubGroupSizeOrigin::CoreAttribute &&
          CalleeOrigin == SubGroupSizeOrigin::None);
}

/// The SYCL_EXTERNAL definitions of some images, by symbol.
class ExportTable {
public:
  struct Definition {
    const CodeSummary *Image;
    const ExportRecord *Function;
  };

  /// A symbol keeps its first definition. The summary must outlive the table.
  void add(const CodeSummary &Image);
  const Definition *find(llvm::StringRef Symbol) const;

  /// `Root`, then each image that it needs, directly or not.
  std::vector<const CodeSummary *>
  imagesNeededBy(const CodeSummary &Root) const;

  /// The definitions that a function reaches. Fails on a size mismatch and,
  /// unless that is allowed, on an unresolved import.
  llvm::Expected<std::vector<Definition>>
  calleesOf(const CodeSummary &Image, const FunctionRecord &Caller,
            bool AllowUnresolved = false) const;

private:
  llvm::StringMap<Definition> Definitions;
};

/// Reports each unresolved import, duplicate export and size mismatch among
/// `Linked`, and each inline kernel that was built with two sizes. `Libraries`
/// only provide definitions.
llvm::Error checkLink(llvm::ArrayRef<const CodeSummary *> Linked,
                      llvm::ArrayRef<const CodeSummary *> Libraries,
                      bool AllowUnresolved);

} // namespace lanewise
