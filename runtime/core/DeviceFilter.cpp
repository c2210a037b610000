#include "runtime/core/DeviceFilter.h"
#include "targets/Limits.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using sycl::info::device_type;

namespace lanewise {
namespace {

// Indexed by sycl::backend.
constexpr StringLiteral BackendNames[] = {"native_cpu", "opencl", "cuda",
                                          "level_zero", "hip"};

template <typename T> bool matches(std::optional<T> Field, T Value) {
  return Field.value_or(Value) == Value;
}

} // namespace

StringRef backendName(sycl::backend Backend) {
  return BackendNames[size_t(Backend)];
}

Error DeviceFilter::addTerm(StringRef Term) {
  std::vector<Pattern> &Patterns =
      Term.consume_front("!") ? Discarded : Accepted;
  auto [Name, Devices] = Term.split(':');
  std::optional<sycl::backend> Backend;
  if (const auto *Found = find(BackendNames, Name.trim());
      Found != std::end(BackendNames))
    Backend = sycl::backend(Found - BackendNames);
  else if (Name.trim() != "*")
    return createStringError("'" + Name + "' is not a back end; use " +
                             join(ArrayRef(BackendNames), ", ") + " or *");
  if (Devices.trim().empty())
    return createStringError("'" + Term + "' names no device; write '" + Name +
                             ":*' for all");

  for (StringRef Device : split(Devices, ',')) {
    Device = Device.trim();
    Pattern New{Backend, std::nullopt, std::nullopt};
    New.Type = StringSwitch<std::optional<device_type>>(Device)
                   .Case("cpu", device_type::cpu)
                   .Case("gpu", device_type::gpu)
                   .Case("fpga", device_type::accelerator)
                   .Default(std::nullopt);
    if (unsigned Index; !Device.getAsInteger(10, Index))
      New.Index = Index;
    else if (!New.Type && Device != "*")
      return createStringError("'" + Device +
                               "' is not a device; use cpu, gpu, fpga, a "
                               "number or *");
    Patterns.push_back(New);
  }
  return Error::success();
}

Expected<DeviceFilter> DeviceFilter::parse(StringRef Text) {
  if (Error Excess = limits::SelectorBytes.check(Text.size()))
    return Excess;
  DeviceFilter Filter;
  std::string Lower = Text.lower();
  for (StringRef Term : split(Lower, ';'))
    if (!Term.trim().empty())
      if (Error Bad = Filter.addTerm(Term.trim()))
        return std::move(Bad);
  if (Filter.Accepted.empty())
    Filter.Accepted.emplace_back();
  return Filter;
}

bool DeviceFilter::mayAllow(sycl::backend Backend) const {
  auto Names = [&](const Pattern &P) { return matches(P.Backend, Backend); };
  auto NamesAllOf = [&](const Pattern &P) {
    return Names(P) && !P.Type && !P.Index;
  };
  return any_of(Accepted, Names) && none_of(Discarded, NamesAllOf);
}

bool DeviceFilter::allows(sycl::backend Backend, device_type Type,
                          unsigned Index) const {
  auto Matches = [&](const Pattern &P) {
    return matches(P.Backend, Backend) && matches(P.Type, Type) &&
           matches(P.Index, Index);
  };
  return any_of(Accepted, Matches) && none_of(Discarded, Matches);
}

} // namespace lanewise
