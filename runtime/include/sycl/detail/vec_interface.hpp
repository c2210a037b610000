// The members that vec and its swizzles share.
#pragma once

#include <sycl/access.hpp>
#include <sycl/detail/convert.hpp>
#include <sycl/detail/elementwise.hpp>
#include <sycl/multi_ptr.hpp>

#include <utility>

/// X(name, index) for each name of a vec's element.
#define LANEWISE_VEC_ELEMENTS(X)                                               \
  X(x, 0)                                                                      \
  X(y, 1)                                                                      \
  X(z, 2)                                                                      \
  X(w, 3)                                                                      \
  X(r, 0)                                                                      \
  X(g, 1)                                                                      \
  X(b, 2)                                                                      \
  X(a, 3)                                                                      \
  X(s0, 0)                                                                     \
  X(s1, 1)                                                                     \
  X(s2, 2)                                                                     \
  X(s3, 3)                                                                     \
  X(s4, 4)                                                                     \
  X(s5, 5)                                                                     \
  X(s6, 6)                                                                     \
  X(s7, 7)                                                                     \
  X(s8, 8)                                                                     \
  X(s9, 9)                                                                     \
  X(sA, 10)                                                                    \
  X(sB, 11)                                                                    \
  X(sC, 12)                                                                    \
  X(sD, 13)                                                                    \
  X(sE, 14)                                                                    \
  X(sF, 15)

namespace sycl {

struct elem {
#define LANEWISE_INDEX(NAME, INDEX) static constexpr int NAME = INDEX;
  LANEWISE_VEC_ELEMENTS(LANEWISE_INDEX)
#undef LANEWISE_INDEX
};

namespace detail {

constexpr bool is_vec_size(int size) {
  return (size >= 1 && size <= 4) || size == 8 || size == 16;
}

/// A vec of 3 elements is laid out as one of 4.
constexpr int padded_size(int size) { return size == 3 ? 4 : size; }

namespace operators {

/// `Self` has `operator[]`, and `view<Indices...>()` that makes a swizzle.
template <typename Self, typename T, int N>
class vec_interface : public elementwise<vec_shape<T, N>> {
  static_assert(is_vec_size(N), "a vec has 1, 2, 3, 4, 8 or 16 elements");

  using scalar = std::conditional_t<N == 1, T, no_conversion<>>;

  constexpr Self &self() { return static_cast<Self &>(*this); }
  constexpr const Self &self() const {
    return static_cast<const Self &>(*this);
  }

  template <int First, int Step, typename Source, int... I>
  static constexpr auto half_of(Source &source,
                                std::integer_sequence<int, I...>) {
    static_assert(N > 1, "a vec of one element has no halves");
    return source.template view<(First + Step * I)...>();
  }

public:
  using element_type = T;

  static constexpr std::size_t byte_size() noexcept {
    return sizeof(T) * padded_size(N);
  }
  constexpr std::size_t get_size() const { return byte_size(); }
  constexpr std::size_t get_count() const { return N; }

  constexpr operator scalar() const { return self()[0]; }
  template <typename U,
            require<N == 1 && size_v<U> == 0 && !std::is_same_v<U, T>> = 0,
            typename = decltype(static_cast<U>(std::declval<T>()))>
  explicit constexpr operator U() const {
    return static_cast<U>(self()[0]);
  }

  template <typename U, rounding_mode Mode = rounding_mode::automatic>
  vec<U, N> convert() const {
    return detail::map_elements<vec<U, N>>(
        [](T x) { return detail::convert<U, Mode>(x); }, self());
  }
  template <typename U> U as() const {
    const vec<T, N> value = self();
    return sycl::bit_cast<U>(value);
  }

  void load(std::size_t offset, const T *source) {
#pragma unroll
    for (int i = 0; i < N; ++i)
      self()[i] = source[offset * N + i];
  }
  void store(std::size_t offset, T *destination) const {
#pragma unroll
    for (int i = 0; i < N; ++i)
      destination[offset * N + i] = self()[i];
  }
  // These exist for the callers that name the address space.
  template <addrspace Space,
            access::decorated Decorated = access::decorated::legacy>
  void load(std::size_t offset, multi_ptr<const T, Space, Decorated> source) {
    load(offset, source.get());
  }
  template <addrspace Space,
            access::decorated Decorated = access::decorated::legacy>
  void store(std::size_t offset,
             multi_ptr<T, Space, Decorated> destination) const {
    store(offset, destination.get());
  }

#define LANEWISE_MEMBER(NAME, ...)                                             \
  constexpr decltype(auto) NAME() { __VA_ARGS__; }                             \
  constexpr decltype(auto) NAME() const { __VA_ARGS__; }

#define LANEWISE_ELEMENT(NAME, INDEX)                                          \
  LANEWISE_MEMBER(NAME, static_assert(INDEX < N, "the vec is too short");      \
                  return self()[INDEX])
  LANEWISE_VEC_ELEMENTS(LANEWISE_ELEMENT)
#undef LANEWISE_ELEMENT

#define LANEWISE_HALF(NAME, FIRST, STEP)                                       \
  LANEWISE_MEMBER(NAME,                                                        \
                  return half_of<FIRST, STEP>(                                 \
                      self(), std::make_integer_sequence<int, (N + 1) / 2>()))
  LANEWISE_HALF(lo, 0, 1)
  LANEWISE_HALF(hi, (N + 1) / 2, 1)
  LANEWISE_HALF(even, 0, 2)
  LANEWISE_HALF(odd, 1, 2)
#undef LANEWISE_HALF

  template <int... Indices, require<is_vec_size(sizeof...(Indices)) &&
                                    ((Indices >= 0 && Indices < N) && ...)> = 0>
  constexpr auto swizzle() {
    return self().template view<Indices...>();
  }
  template <int... Indices, require<is_vec_size(sizeof...(Indices)) &&
                                    ((Indices >= 0 && Indices < N) && ...)> = 0>
  constexpr auto swizzle() const {
    return self().template view<Indices...>();
  }

#ifdef SYCL_SIMPLE_SWIZZLES
  // Level K defines the swizzle NAME, of K letters, and appends each of the
  // letters A to D to it. A macro cannot call itself, so each has its own.
#define LANEWISE_SWIZZLE4(NAME, ...)                                           \
  LANEWISE_MEMBER(NAME, return swizzle<__VA_ARGS__>())
#define LANEWISE_SWIZZLE3(A, B, C, D, NAME, ...)                               \
  LANEWISE_SWIZZLE4(NAME, __VA_ARGS__)                                         \
  LANEWISE_SWIZZLE4(NAME##A, __VA_ARGS__, 0)                                   \
  LANEWISE_SWIZZLE4(NAME##B, __VA_ARGS__, 1)                                   \
  LANEWISE_SWIZZLE4(NAME##C, __VA_ARGS__, 2)                                   \
  LANEWISE_SWIZZLE4(NAME##D, __VA_ARGS__, 3)
#define LANEWISE_SWIZZLE2(A, B, C, D, NAME, ...)                               \
  LANEWISE_SWIZZLE4(NAME, __VA_ARGS__)                                         \
  LANEWISE_SWIZZLE3(A, B, C, D, NAME##A, __VA_ARGS__, 0)                       \
  LANEWISE_SWIZZLE3(A, B, C, D, NAME##B, __VA_ARGS__, 1)                       \
  LANEWISE_SWIZZLE3(A, B, C, D, NAME##C, __VA_ARGS__, 2)                       \
  LANEWISE_SWIZZLE3(A, B, C, D, NAME##D, __VA_ARGS__, 3)
#define LANEWISE_SWIZZLE1(A, B, C, D, NAME, INDEX)                             \
  LANEWISE_SWIZZLE2(A, B, C, D, NAME##A, INDEX, 0)                             \
  LANEWISE_SWIZZLE2(A, B, C, D, NAME##B, INDEX, 1)                             \
  LANEWISE_SWIZZLE2(A, B, C, D, NAME##C, INDEX, 2)                             \
  LANEWISE_SWIZZLE2(A, B, C, D, NAME##D, INDEX, 3)
#define LANEWISE_SWIZZLES(A, B, C, D)                                          \
  LANEWISE_SWIZZLE1(A, B, C, D, A, 0)                                          \
  LANEWISE_SWIZZLE1(A, B, C, D, B, 1)                                          \
  LANEWISE_SWIZZLE1(A, B, C, D, C, 2)                                          \
  LANEWISE_SWIZZLE1(A, B, C, D, D, 3)
  LANEWISE_SWIZZLES(x, y, z, w)
  LANEWISE_SWIZZLES(r, g, b, a)
#undef LANEWISE_SWIZZLES
#undef LANEWISE_SWIZZLE1
#undef LANEWISE_SWIZZLE2
#undef LANEWISE_SWIZZLE3
#undef LANEWISE_SWIZZLE4
#endif
#undef LANEWISE_MEMBER
};

} // namespace operators
} // namespace detail
} // namespace sycl
