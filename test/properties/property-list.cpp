// RUN: %cxx -std=c++17 -Wextra -pedantic %s -o %t && %t
#include <sycl/ext/oneapi/kernel_properties.hpp>

#include "check.h"

#include <vector>

namespace ex = sycl::ext::oneapi::experimental;

struct flag_key;
inline constexpr ex::property_value<flag_key> flag;

struct samples {
  std::vector<int> values;
};
template <> struct ex::is_property_key<samples> : std::true_type {};
template <> struct ex::is_property_key_of<flag_key, int> : std::true_type {};

using Sizes =
    decltype(ex::properties{ex::sub_group_size<8>, ex::work_group_size<2, 16>});
static_assert(
    std::is_same_v<Sizes, decltype(ex::properties{ex::work_group_size<2, 16>,
                                                  ex::sub_group_size<8>})>);
static_assert(
    !std::is_same_v<Sizes, decltype(ex::properties{ex::work_group_size<2, 16>,
                                                   ex::sub_group_size<4>})>);
static_assert(
    std::is_same_v<ex::empty_properties_t, decltype(ex::properties{})>);
static_assert(std::is_empty_v<Sizes> && std::is_trivially_copyable_v<Sizes>);
static_assert(!std::is_constructible_v<Sizes, int>);
static_assert(ex::is_property_list_v<Sizes> && !ex::is_property_list_v<int>);

static_assert(Sizes::has_property<ex::sub_group_size_key>());
static_assert(!Sizes::has_property<ex::device_has_key>());
static_assert(Sizes::get_property<ex::sub_group_size_key>().value == 8);
static_assert(Sizes::get_property<ex::work_group_size_key>()[1] == 16);
static_assert(ex::device_has<sycl::aspect::fp64>.value[0] ==
              sycl::aspect::fp64);

static_assert(ex::sub_group_size_primary ==
              ex::sub_group_size<ex::named_sub_group_size::primary>);
static_assert(ex::sub_group_size_primary != ex::sub_group_size_automatic);

static_assert(ex::is_property_value_of_v<ex::property_value<flag_key>, int>);
static_assert(!ex::is_property_value_of_v<ex::property_value<flag_key>, long>);
static_assert(
    ex::has_compile_time_kernel_effect_v<ex::sub_group_size_key::value_t<8>>);
static_assert(!ex::has_compile_time_kernel_effect_v<samples>);

static_assert(SYCL_EXT_ONEAPI_PROPERTIES == 1);
static_assert(SYCL_EXT_ONEAPI_KERNEL_PROPERTIES == 1);
static_assert(SYCL_EXT_ONEAPI_NAMED_SUB_GROUP_SIZES == 1);

int main() {
  ex::properties list{samples{{1, 2, 3}}, flag, ex::sub_group_size_automatic};
  ex::properties copy{list};
  static_assert(std::is_same_v<decltype(list), decltype(copy)>);
  static_assert(decltype(list)::has_property<flag_key>());
  EXPECT(copy.get_property<samples>().values == std::vector{1, 2, 3});
  EXPECT(copy.get_property<ex::sub_group_size_key>() ==
         ex::sub_group_size_automatic);

  decltype(list) defaulted;
  EXPECT(defaulted.get_property<samples>().values.empty());
}
