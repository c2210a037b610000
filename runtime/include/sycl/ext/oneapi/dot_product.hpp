// sycl_ext_oneapi_dot_accumulate: a dot product of four bytes, plus a number.
#pragma once

#include <sycl/bit_cast.hpp>
#include <sycl/vec.hpp>

#define SYCL_EXT_ONEAPI_DOT_ACCUMULATE 1

namespace sycl::ext::oneapi {

template <typename A, typename B,
          sycl::detail::require<sizeof(A) == 1 && sizeof(B) == 1> = 0>
std::int32_t dot_acc(vec<A, 4> a, vec<B, 4> b, std::int32_t c) {
  const std::uint32_t dot =
      a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
  return static_cast<std::int32_t>(dot + c);
}

/// Each word holds four bytes, which are signed if the word is.
template <typename A, typename B,
          sycl::detail::require<std::is_integral_v<A> && sizeof(A) == 4 &&
                                std::is_integral_v<B> && sizeof(B) == 4> = 0>
std::int32_t dot_acc(A a, B b, std::int32_t c) {
  const auto bytes = [](auto word) {
    return bit_cast<
        std::conditional_t<std::is_signed_v<decltype(word)>, char4, uchar4>>(
        word);
  };
  return oneapi::dot_acc(bytes(a), bytes(b), c);
}

} // namespace sycl::ext::oneapi
