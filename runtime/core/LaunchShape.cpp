#include "runtime/core/LaunchShape.h"

#include "runtime/core/Errors.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;
using sycl::detail::launch_shape;

namespace lanewise {
namespace {

/// In SYCL's order, as the application wrote it.
template <typename Array> std::string spell(const Array &Size, int Dimensions) {
  std::string Text;
  for (int D = Dimensions - 1; D >= 0; --D)
    Text += std::to_string(Size[D]) + (D ? ", " : "");
  return "{" + Text + "}";
}

uint64_t product(const uint64_t (&Size)[3]) {
  return SaturatingMultiply(SaturatingMultiply(Size[0], Size[1]), Size[2]);
}

/// A hierarchical launch counts work-groups, and may leave their size open.
/// Programs then take the global id for the group's, as it is in DPC++.
void expandGroups(CpuLaunch &Shape, const KernelRecord &Record) {
  bool IsOpen = product(Shape.LocalSize) == 0;
  for (int D = 0; D < 3; ++D) {
    if (IsOpen)
      Shape.LocalSize[D] = std::max(Record.RequiredWorkGroupSize[D], 1u);
    Shape.GlobalSize[D] =
        SaturatingMultiply(Shape.GlobalSize[D], Shape.LocalSize[D]);
  }
}

void divideIntoGroups(CpuLaunch &Shape, const launch_shape &Asked,
                      const KernelRecord &Record, const Device &Target) {
  auto Refuse = [&](const Twine &Reason) {
    fail(sycl::errc::nd_range, "the local size " +
                                   spell(Shape.LocalSize, Asked.dimensions) +
                                   " " + Reason);
  };
  const DeviceLimits &Limits = Target.limits();
  if (Record.hasRequiredWorkGroupSize()) {
    // A kernel from OpenCL C may require more dimensions than its launch has.
    auto [X, Y, Z] = Record.RequiredWorkGroupSize;
    int Dimensions = std::max(Asked.dimensions, Z > 1 ? 3 : Y > 1 ? 2 : 1);
    if (!equal(Shape.LocalSize, Record.RequiredWorkGroupSize))
      Refuse("is not the one that the kernel requires, " +
             spell(Record.RequiredWorkGroupSize, Dimensions));
    if (product(Shape.LocalSize) > Limits.WorkGroupSize)
      fail(sycl::errc::kernel_not_supported,
           "the kernel requires work-groups larger than the device's limit "
           "of " +
               Twine(Limits.WorkGroupSize));
  }

  if (product(Shape.LocalSize) > Limits.WorkGroupSize)
    Refuse("has more work-items than the limit of " +
           Twine(Limits.WorkGroupSize));
  for (int D = 0; D < 3; ++D) {
    uint64_t Local = Shape.LocalSize[D];
    if (Local > Limits.WorkItemSizes[D])
      Refuse("exceeds the device's limits, " +
             spell(Limits.WorkItemSizes, Asked.dimensions));
    if (Local == 0 || Shape.GlobalSize[D] % Local)
      Refuse("does not divide the global size " +
             spell(Shape.GlobalSize, Asked.dimensions));
    Shape.GroupCount[D] = Shape.GlobalSize[D] / Local;
  }
}

} // namespace

CpuLaunch resolveShape(const launch_shape &Asked, const KernelRecord &Record,
                       const Device &Target) {
  bool HasGroups = Asked.kind == launch_shape::grouped ||
                   Asked.kind == launch_shape::hierarchical;
  CpuLaunch Shape;
  for (int D = 0; D < 3; ++D) {
    Shape.GlobalSize[D] = Asked.global[2 - D];
    Shape.GlobalOffset[D] = Asked.offset[2 - D];
    Shape.LocalSize[D] = HasGroups ? Asked.local[2 - D] : 1;
    Shape.GroupCount[D] = 1;
  }
  if (Asked.kind == launch_shape::hierarchical)
    expandGroups(Shape, Record);
  uint64_t Items = product(Shape.GlobalSize);
  if (Items > INT64_MAX)
    fail(sycl::errc::nd_range, "the global size " +
                                   spell(Shape.GlobalSize, Asked.dimensions) +
                                   " has too many work-items");
  if (HasGroups && Items)
    divideIntoGroups(Shape, Asked, Record, Target);
  return Shape;
}

} // namespace lanewise
