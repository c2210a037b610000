// reducer: what a kernel receives for each of its reductions.
#pragma once

#include <sycl/detail/builder.hpp>
#include <sycl/detail/group_combine.hpp>

namespace sycl {

/// Refers to accumulators that are private to the work-item, so combining is
/// plain arithmetic.
template <typename T, typename BinaryOperation, int Dimensions = 0,
          bool HasIdentity = has_known_identity_v<BinaryOperation, T>>
class reducer {
  using accumulator = detail::accumulator<T, HasIdentity>;

  static constexpr bool does(detail::operation kind) {
    return Dimensions == 0 && detail::operation_v<BinaryOperation, T> == kind;
  }

public:
  using value_type = T;
  using binary_operation = BinaryOperation;
  static constexpr int dimensions = Dimensions;

  reducer(const reducer &) = delete;
  reducer &operator=(const reducer &) = delete;

  template <int D = Dimensions, detail::require<D == 0> = 0>
  reducer &combine(const T &partial) {
    m_accumulators->add(partial, *m_operation);
    return *this;
  }

  template <int D = Dimensions, detail::require<D == 1> = 0>
  auto operator[](std::size_t index) {
    return reducer<T, BinaryOperation, 0, HasIdentity>(m_accumulators + index,
                                                       m_operation, m_identity);
  }

  template <bool Known = HasIdentity, detail::require<Known> = 0>
  T identity() const {
    return m_identity->value();
  }

#define LANEWISE_SHORTHAND(OP, KIND)                                           \
  template <detail::operation Kind = detail::operation::KIND,                  \
            detail::require<does(Kind)> = 0>                                   \
  reducer &operator OP(const T &partial) {                                     \
    return combine(partial);                                                   \
  }
  LANEWISE_SHORTHAND(+=, plus)
  LANEWISE_SHORTHAND(*=, multiplies)
  LANEWISE_SHORTHAND(&=, bit_and)
  LANEWISE_SHORTHAND(|=, bit_or)
  LANEWISE_SHORTHAND(^=, bit_xor)
#undef LANEWISE_SHORTHAND

  template <typename U = T, detail::require<does(detail::operation::plus) &&
                                            std::is_integral_v<U> &&
                                            !std::is_same_v<U, bool>> = 0>
  reducer &operator++() {
    return combine(1);
  }
  template <typename Self = reducer>
  auto operator++(int) -> decltype(void(++std::declval<Self &>())) {
    ++*this;
  }

private:
  friend detail::builder;
  friend reducer<T, BinaryOperation, 1, HasIdentity>;

  reducer(accumulator *accumulators, const BinaryOperation *operation,
          const accumulator *identity)
      : m_accumulators(accumulators), m_operation(operation),
        m_identity(identity) {}

  accumulator *m_accumulators;
  const BinaryOperation *m_operation;
  const accumulator *m_identity;
};

} // namespace sycl
