#include "runtime/program/DeviceGlobals.h"

#include "runtime/program/LoadedModule.h"
#include "runtime/program/OrFail.h"

using namespace llvm;

namespace lanewise {

static void *hostVariable(const BuildPlan &Plan, const std::string &Symbol) {
  for (const BuildPlan::Input &Input : Plan.Inputs)
    if (void *Address = asLoaded(*Input.Module).GlobalAddresses.lookup(Symbol))
      return Address;
  fail(sycl::errc::feature_not_supported,
       "the device_global '" + Symbol +
           "' is in a SYCLBIN file or a wrapped image, and has no variable in "
           "the application");
}

CpuLibrary loadWithGlobals(const BuiltCode &Code, const BuildPlan &Plan,
                           bool AlwaysSeparate) {
  if (!AlwaysSeparate && all_of(Plan.Inputs, [](const BuildPlan::Input &Input) {
        return Input.Module->DeviceGlobals.empty();
      }))
    return Code.load();
  CpuLibrary Library = CpuLibrary::separate(Code.Bytes);
  for (const BuildPlan::Input &Input : Plan.Inputs)
    for (const auto &[Symbol, Size] : Input.Module->DeviceGlobals)
      if (void *Slot = Library.find(CpuGlobalSymbolPrefix + Symbol))
        *static_cast<void **>(Slot) = hostVariable(Plan, Symbol);
  return Library;
}

} // namespace lanewise
