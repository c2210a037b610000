// sycl_ext_oneapi_sub_group_mask: one bit for each work-item of a sub-group.
#pragma once

#include <sycl/marray.hpp>
#include <sycl/sub_group.hpp>

#define SYCL_EXT_ONEAPI_SUB_GROUP_MASK 2

namespace sycl::ext::oneapi {

class sub_group_mask {
public:
  static constexpr std::size_t max_bits = 64;

  class reference {
  public:
    reference(const reference &) = default;
    reference &operator=(bool value) {
      m_mask.set(m_index, value);
      return *this;
    }
    reference &operator=(const reference &other) {
      return *this = static_cast<bool>(other);
    }
    operator bool() const { return m_mask.test(m_index); }
    bool operator~() const { return !*this; }
    reference &flip() { return *this = !*this; }

  private:
    friend sub_group_mask;
    reference(sub_group_mask &mask, id<1> index)
        : m_mask(mask), m_index(index) {}

    sub_group_mask &m_mask;
    id<1> m_index;
  };

  sub_group_mask(unsigned long long bits = 0) { assign(bits); }
  template <typename T, std::size_t N>
  sub_group_mask(const marray<T, N> &words) {
    insert_bits(words);
  }

  std::uint32_t size() const { return m_size; }
  std::uint32_t count() const { return __builtin_popcountll(m_bits); }
  bool any() const { return m_bits != 0; }
  bool none() const { return m_bits == 0; }
  bool all() const { return count() == size(); }
  bool test(id<1> index) const { return shifted_down(m_bits, index) & 1; }
  bool operator[](id<1> index) const { return test(index); }
  reference operator[](id<1> index) { return {*this, index}; }

  /// Both give `size()` if no bit is set.
  id<1> find_low() const { return any() ? __builtin_ctzll(m_bits) : m_size; }
  id<1> find_high() const {
    return any() ? 63 - __builtin_clzll(m_bits) : m_size;
  }

  /// `T` is an integer or a marray of integers.
  template <typename T> void insert_bits(const T &words, id<1> position = 0) {
    using word = std::make_unsigned_t<sycl::detail::element_t<T>>;
    for (std::size_t i = 0; i < sizeof(T) / sizeof(word); ++i) {
      const std::size_t at = position[0] + 8 * sizeof(word) * i;
      const auto value = static_cast<word>(sycl::detail::element_at(words, i));
      assign((m_bits & ~shifted_up(word(-1), at)) | shifted_up(value, at));
    }
  }
  template <typename T> void extract_bits(T &words, id<1> position = 0) const {
    using word = sycl::detail::element_t<T>;
    for (std::size_t i = 0; i < sizeof(T) / sizeof(word); ++i)
      sycl::detail::element_at(words, i) = static_cast<word>(
          shifted_down(m_bits, position[0] + 8 * sizeof(word) * i));
  }

  void set() { assign(UINT64_MAX); }
  void set(id<1> index, bool value = true) {
    assign((m_bits & ~shifted_up(1, index)) | shifted_up(value, index));
  }
  void reset() { assign(0); }
  void reset(id<1> index) { set(index, false); }
  void reset_low() { reset(find_low()); }
  void reset_high() { reset(find_high()); }
  void flip() { assign(~m_bits); }
  void flip(id<1> index) { set(index, !test(index)); }

  friend bool operator==(const sub_group_mask &lhs, const sub_group_mask &rhs) {
    return lhs.m_bits == rhs.m_bits;
  }
  friend bool operator!=(const sub_group_mask &lhs, const sub_group_mask &rhs) {
    return !(lhs == rhs);
  }
  sub_group_mask operator~() const {
    return sub_group_mask(*this).assign(~m_bits);
  }

#define LANEWISE_OPERATOR(OP, RHS, ...)                                        \
  sub_group_mask &operator OP## = (RHS rhs) { return assign(__VA_ARGS__); }    \
  friend sub_group_mask operator OP(sub_group_mask lhs, RHS rhs) {             \
    return lhs OP## = rhs;                                                     \
  }
  LANEWISE_OPERATOR(&, sub_group_mask, m_bits &rhs.m_bits)
  LANEWISE_OPERATOR(|, sub_group_mask, m_bits | rhs.m_bits)
  LANEWISE_OPERATOR(^, sub_group_mask, m_bits ^ rhs.m_bits)
  LANEWISE_OPERATOR(<<, std::size_t, shifted_up(m_bits, rhs))
  LANEWISE_OPERATOR(>>, std::size_t, shifted_down(m_bits, rhs))
#undef LANEWISE_OPERATOR

private:
  static std::uint64_t shifted_up(std::uint64_t bits, std::size_t distance) {
    return distance < max_bits ? bits << distance : 0;
  }
  static std::uint64_t shifted_down(std::uint64_t bits, std::size_t distance) {
    return distance < max_bits ? bits >> distance : 0;
  }

  sub_group_mask &assign(std::uint64_t bits) {
    m_bits = bits & ~shifted_up(UINT64_MAX, m_size);
    return *this;
  }

  std::uint64_t m_bits = 0;
  std::uint32_t m_size =
      __lanewise_is_device() ? __lanewise_sub_group_max_size() : max_bits;
};

inline sub_group_mask group_ballot(sycl::sub_group, bool predicate = true) {
  return __lanewise_ballot(predicate);
}

} // namespace sycl::ext::oneapi
