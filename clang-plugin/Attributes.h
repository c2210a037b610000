// The attributes that the plugin knows. In the AST each is an AnnotateAttr,
// whose arguments Clang instantiates with the function.
#pragma once

#include "targets/SubGroupSize.h"

#include "llvm/ADT/StringRef.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace lanewise {

enum class AttributeKind {
  SubGroupSize,
  NamedSubGroupSize,
  WorkGroupSize,
  WorkGroupSizeHint,
  VectorTypeHint,
  DeviceHas,
};

struct AttributeSpelling {
  /// With its namespace. After AnnotationPrefix, it is also the annotation.
  llvm::StringLiteral Name;
  AttributeKind Kind;
  SubGroupSizeOrigin Origin = SubGroupSizeOrigin::CoreAttribute;
};

inline constexpr AttributeSpelling AttributeSpellings[] = {
    {"sycl::reqd_sub_group_size", AttributeKind::SubGroupSize},
    {"intel::reqd_sub_group_size", AttributeKind::SubGroupSize},
    {"cl::intel_reqd_sub_group_size", AttributeKind::SubGroupSize},
    {"intel::sub_group_size", AttributeKind::SubGroupSize,
     SubGroupSizeOrigin::Extension},
    {"intel::named_sub_group_size", AttributeKind::NamedSubGroupSize,
     SubGroupSizeOrigin::Extension},
    {"sycl::reqd_work_group_size", AttributeKind::WorkGroupSize},
    {"cl::reqd_work_group_size", AttributeKind::WorkGroupSize},
    {"sycl::work_group_size_hint", AttributeKind::WorkGroupSizeHint},
    {"sycl::vec_type_hint", AttributeKind::VectorTypeHint},
    {"sycl::device_has", AttributeKind::DeviceHas},
};

inline const AttributeSpelling *findAttribute(llvm::StringRef Name) {
  for (const AttributeSpelling &Spelling : AttributeSpellings)
    if (Spelling.Name == Name)
      return &Spelling;
  return nullptr;
}

// The annotations that the SYCL headers write.
inline constexpr llvm::StringLiteral ExternalAnnotation = "lanewise:external";
inline constexpr llvm::StringLiteral PropertyAnnotation = "lanewise:property";
inline constexpr llvm::StringLiteral EntryAnnotation = "lanewise:kernel_entry";
inline constexpr llvm::StringLiteral QueryAnnotation = "lanewise:kernel_query";
inline constexpr llvm::StringLiteral AnySizeAnnotation =
    "lanewise:any_sub_group_size";

/// Makes Clang accept the attributes wherever SYCL writes them.
void watchForAttributes(clang::Preprocessor &Tokens);

} // namespace lanewise
