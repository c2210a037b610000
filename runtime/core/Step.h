// The operations that a device runs.
#pragma once

#include "formats/CpuImage.h"
#include "lanewise/kernel_descriptor.h"

#include "llvm/ADT/ArrayRef.h"

#include <variant>

namespace sycl::detail {
struct local_block;
} // namespace sycl::detail

namespace lanewise {

class Kernel;

struct KernelLaunch {
  KernelForm Form;
  CpuLaunch Shape;
  const void *Closure;
  size_t ClosureBytes;
  /// What its local accessors need for each work-group.
  size_t LocalBytes = 0;
  /// Those in its closure; valid only during `Device::prepare`.
  llvm::ArrayRef<sycl::detail::local_block> LocalAccessors = {};
  /// Where each red zone in its local memory starts.
  llvm::ArrayRef<size_t> RedZones = {};
  Kernel *Which = nullptr;
  /// The device's own, set by `Device::prepare`.
  const void *Code = nullptr;
};

/// Rows of bytes, in planes. Positions in it count only the bytes of its rows.
struct Region {
  char *First;
  size_t RowBytes;
  size_t RowsPerPlane = 1;
  size_t RowPitch = 0;
  size_t PlanePitch = 0;

  char *address(size_t Position) const {
    size_t Row = Position / RowBytes;
    return First + Row / RowsPerPlane * PlanePitch +
           Row % RowsPerPlane * RowPitch + Position % RowBytes;
  }
  size_t bytesLeftInRow(size_t Position) const {
    return RowBytes - Position % RowBytes;
  }
};

struct Copy {
  Region From, To;
  size_t Bytes;
};

struct Fill {
  Region To;
  size_t Bytes;
  const void *Pattern;
  size_t PatternBytes;
};

/// None is empty: a command group leaves those out.
using Step = std::variant<KernelLaunch, Copy, Fill>;

} // namespace lanewise
