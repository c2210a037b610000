// The optional features that kernels need and devices have.
#pragma once

#include <cstdint>
#include <string>

namespace lanewise {

/// The same names and numbers as `sycl::aspect`.
enum class Aspect : uint32_t {
#define LANEWISE_ASPECT(Name, Number, NativeCpuHasIt) Name = Number,
#include "lanewise/aspects.def"
};

/// The number in decimal, if the table lacks it.
std::string aspectName(Aspect Which);
bool nativeCpuHas(Aspect Which);

} // namespace lanewise
