// How a built-in function finds its result type and reaches each element.
//
// Every built-in is one template, even for scalars. That is cheap to parse, and
// under `using namespace sycl` it yields to the C library's function of the
// same name instead of being ambiguous with it.
#pragma once

#include <sycl/marray.hpp>
#include <sycl/vec.hpp>

namespace sycl::detail {

float as_float(float);
double as_float(double);
half as_float(half);
ext::oneapi::bfloat16 as_float(ext::oneapi::bfloat16);

/// The type as which an argument counts. A proxy counts as what it stands for.
template <typename T, typename = void> struct operand {};
template <typename T>
struct operand<T, std::enable_if_t<size_v<T> != 0 || std::is_integral_v<T>>> {
  using type = plain_t<T>;
};
template <typename T>
struct operand<
    T, std::enable_if_t<size_v<T> == 0 && !std::is_integral_v<T>,
                        decltype(void(detail::as_float(std::declval<T>())))>> {
  using type = decltype(detail::as_float(std::declval<T>()));
};

/// An array outranks a floating-point scalar, and that an integer.
template <typename T>
inline constexpr int operand_rank = size_v<T> != 0  ? 16
                                    : is_float_v<T> ? sizeof(T)
                                                    : 0;

template <typename... Operands> struct highest_operand {};
template <typename T> struct highest_operand<T> {
  using type = T;
};
template <typename T, typename U, typename... Rest>
struct highest_operand<T, U, Rest...>
    : std::conditional_t<
          operand_rank<T> == operand_rank<U> && !std::is_same_v<T, U>,
          highest_operand<>,
          highest_operand<
              std::conditional_t<(operand_rank<T> < operand_rank<U>), U, T>,
              Rest...>> {};

template <typename... Args>
using number_result =
    typename highest_operand<typename operand<Args>::type...>::type;

template <typename... Args>
using float_result =
    std::enable_if_t<is_float_v<element_t<number_result<Args...>>>,
                     number_result<Args...>>;

template <typename... Args>
using integer_result =
    std::enable_if_t<std::is_integral_v<element_t<number_result<Args...>>>,
                     number_result<Args...>>;

template <typename T> using computed_t = promoted_t<element_t<T>>;

} // namespace sycl::detail

// These define NAME for scalars and arrays of KIND (float, integer or number).
// The expression sees one element of each argument, as `x`, `y` and `z` of type
// `T`. A parameter pack loses to any other template that fits as well.
#define LANEWISE_BUILTIN(KIND, NAME, COUNT, PARAMETERS, ...)                   \
  template <typename... Args,                                                  \
            sycl::detail::require<sizeof...(Args) == COUNT> = 0,               \
            typename R = sycl::detail::KIND##_result<Args...>>                 \
  R NAME(Args... args) {                                                       \
    using T = sycl::detail::computed_t<R>;                                     \
    return sycl::detail::map_elements<R>(                                      \
        [] PARAMETERS { return __VA_ARGS__; }, args...);                       \
  }
#define LANEWISE_BUILTIN_1(KIND, NAME, ...)                                    \
  LANEWISE_BUILTIN(KIND, NAME, 1, (T x), __VA_ARGS__)
#define LANEWISE_BUILTIN_2(KIND, NAME, ...)                                    \
  LANEWISE_BUILTIN(KIND, NAME, 2, (T x, T y), __VA_ARGS__)
#define LANEWISE_BUILTIN_3(KIND, NAME, ...)                                    \
  LANEWISE_BUILTIN(KIND, NAME, 3, (T x, T y, T z), __VA_ARGS__)
