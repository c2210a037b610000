#pragma once

#include <type_traits>

namespace sycl {

enum class aspect {
#define LANEWISE_ASPECT(Name, Number, NativeCpuHasIt) Name = Number,
#include <lanewise/aspects.def>
};

// A program carries portable code, so it may meet any device.
template <aspect> struct any_device_has : std::true_type {};
template <aspect> struct all_devices_have : std::false_type {};

template <aspect Aspect>
inline constexpr bool any_device_has_v = any_device_has<Aspect>::value;
template <aspect Aspect>
inline constexpr bool all_devices_have_v = all_devices_have<Aspect>::value;

} // namespace sycl
