// Small traits that the kernel-side headers share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace sycl::detail {

template <bool Condition> using require = std::enable_if_t<Condition, int>;

/// The target of a conversion that a specialization lacks. A conversion
/// template would not do: built-in operators ignore it.
template <int Distinct = 0> struct no_conversion {};

template <std::size_t Bytes>
using signed_of_size = std::conditional_t<
    Bytes == 1, std::int8_t,
    std::conditional_t<
        Bytes == 2, std::int16_t,
        std::conditional_t<Bytes == 4, std::int32_t, std::int64_t>>>;

template <std::size_t Bytes>
using unsigned_of_size = std::make_unsigned_t<signed_of_size<Bytes>>;

template <typename T> struct type_identity {
  using type = T;
};
/// A parameter of this type takes no part in template argument deduction.
template <typename T> using not_deduced = typename type_identity<T>::type;

} // namespace sycl::detail
