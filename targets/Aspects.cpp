#include "targets/Aspects.h"

namespace lanewise {

std::string aspectName(Aspect Which) {
#define LANEWISE_ASPECT(Name, Number, NativeCpuHasIt)                          \
  if (Which == Aspect::Name)                                                   \
    return #Name;
#include "lanewise/aspects.def"
  return std::to_string(uint32_t(Which));
}

bool nativeCpuHas(Aspect Which) {
#define LANEWISE_ASPECT(Name, Number, NativeCpuHasIt)                          \
  if (Which == Aspect::Name)                                                   \
    return NativeCpuHasIt;
#include "lanewise/aspects.def"
  return false;
}

} // namespace lanewise
