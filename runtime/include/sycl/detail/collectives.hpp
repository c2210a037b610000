// Moves a value of any trivially copyable type between work-items.
#pragma once

#include <lanewise/builtins.h>
#include <sycl/detail/type_traits.hpp>

namespace sycl::detail {

using lanewise::GroupOperation;
using lanewise::GroupScope;

/// The collective builtins of one of LANEWISE_COLLECTIVE_TYPES.
template <typename T> struct collectives;

#define LANEWISE_COMBINING_BUILTIN(NAME, T, SUFFIX)                            \
  template <GroupScope Scope, GroupOperation Operation>                        \
  static T NAME(T x) noexcept {                                                \
    return __lanewise_##NAME##_##SUFFIX(Scope, x, Operation);                  \
  }
#define LANEWISE_COLLECTIVES(T, SUFFIX)                                        \
  template <> struct collectives<T> {                                          \
    static T shuffle(T x, std::uint32_t id) noexcept {                         \
      return __lanewise_shuffle_##SUFFIX(x, id);                               \
    }                                                                          \
    template <GroupScope Scope>                                                \
    static T broadcast(T x, std::uint32_t id) noexcept {                       \
      return __lanewise_broadcast_##SUFFIX(Scope, x, id);                      \
    }                                                                          \
    LANEWISE_COMBINING_BUILTIN(reduce, T, SUFFIX)                              \
    LANEWISE_COMBINING_BUILTIN(inclusive_scan, T, SUFFIX)                      \
    LANEWISE_COMBINING_BUILTIN(exclusive_scan, T, SUFFIX)                      \
  };
LANEWISE_COLLECTIVE_TYPES(LANEWISE_COLLECTIVES)
#undef LANEWISE_COLLECTIVES
#undef LANEWISE_COMBINING_BUILTIN

/// The type in whose pieces the builtins take a `T`. Following the alignment
/// keeps each member of a struct in pieces of its own.
template <typename T>
using word_of =
    std::conditional_t<std::is_same_v<T, float> || std::is_same_v<T, double>, T,
                       signed_of_size<alignof(T) <= 8 ? alignof(T) : 4>>;

template <typename T, typename Function>
T transform_words(T x, Function function) noexcept {
  // Looser than trivially copyable, to admit std::pair and std::tuple.
  static_assert(std::is_trivially_copy_constructible_v<T>,
                "only trivially copyable values move between work-items");
  word_of<T> words[sizeof(T) / sizeof(word_of<T>)];
  __builtin_memcpy(words, static_cast<const void *>(&x), sizeof(T));
#pragma unroll
  for (word_of<T> &word : words)
    word = function(word);
  __builtin_memcpy(static_cast<void *>(&x), words, sizeof(T));
  return x;
}

template <typename T> T shuffle(const T &x, std::uint32_t id) noexcept {
  return detail::transform_words(x, [id](word_of<T> word) {
    return collectives<word_of<T>>::shuffle(word, id);
  });
}

template <GroupScope Scope, typename T>
T broadcast(const T &x, std::uint32_t id) noexcept {
  return detail::transform_words(x, [id](word_of<T> word) {
    return collectives<word_of<T>>::template broadcast<Scope>(word, id);
  });
}

} // namespace sycl::detail
