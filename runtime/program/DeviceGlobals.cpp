#include "runtime/program/DeviceGlobals.h"

#include "runtime/core/Device.h"
#include "runtime/program/LoadedModule.h"
#include "runtime/program/OrFail.h"

#include <mutex>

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

void *deviceGlobalOn(Device &Where, const void *Variable, size_t Bytes) {
  if (!Where.limits().HasOwnMemory)
    return const_cast<void *>(Variable);
  static std::mutex Lock;
  static auto &Copies =
      *new std::map<std::tuple<Device *, const void *, size_t>, void *>;
  std::lock_guard Guard(Lock);
  void *&Copy = Copies[{&Where, Variable, Bytes}];
  if (Copy)
    return Copy;
  void *Block = Where.allocate(Bytes, Where.limits().BaseAlignment,
                               sycl::usm::alloc::device);
  if (!Block)
    fail(sycl::errc::memory_allocation,
         "cannot allocate " + Twine(Bytes) + " bytes for a device_global");
  Where.transfer(Block, Variable, Bytes);
  return Copy = Block;
}

void *deviceGlobalOn(Device &Where, const BuildPlan &Plan,
                     const DeviceGlobalRecord &Record) {
  return deviceGlobalOn(Where, hostVariable(Plan, Record.Symbol), Record.Size);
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
