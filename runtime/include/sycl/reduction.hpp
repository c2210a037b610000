// reduction(), which describes a variable that a kernel reduces into.
#pragma once

#include <sycl/buffer.hpp>
#include <sycl/detail/reduction_launch.hpp>
#include <sycl/span.hpp>

namespace sycl {
namespace detail {

/// `identity` is the user's, if there is one.
template <typename T, int Dimensions, std::size_t Count, typename Variables,
          typename Op, typename... Identity>
auto describe_reduction(const Variables &variables, const Op &op,
                        const property_list &properties,
                        const Identity &...identity) {
  static_assert(Count != dynamic_extent,
                "a reduction needs a span with a static extent");
  constexpr bool is_given = sizeof...(Identity) != 0;
  constexpr bool has_identity = is_given || has_known_identity_v<Op, T>;
  using sum = accumulator<T, has_identity>;
  using result =
      reduction_variable<T, Op, has_identity, Dimensions, Count, Variables>;

  const bool overwrite =
      properties.has_property<property::reduction::initialize_to_identity>();
  if (overwrite && !has_identity)
    throw_error(errc::invalid, "initialize_to_identity needs a reduction with "
                               "a given or known identity");
  if constexpr (has_identity && !is_given)
    return result{variables, op, sum(known_identity_v<Op, T>), overwrite};
  else
    return result{variables, op, sum(identity...), overwrite};
}

template <typename T, int Dimensions, typename Allocator>
auto access_variable(buffer<T, Dimensions, Allocator> &variable, handler &cgh) {
  if (variable.size() != 1)
    throw_error(errc::invalid,
                "the buffer of a reduction must hold exactly one element");
  return variable.template get_access<access_mode::read_write>(cgh);
}

/// Keeps a property from being taken for an operation.
template <typename Op>
using if_operation =
    require<!is_property_v<Op> && !std::is_same_v<Op, property_list>>;

} // namespace detail

template <typename T, typename Op>
auto reduction(T *variable, Op op, const property_list &properties = {}) {
  return detail::describe_reduction<T, 0, 1>(variable, op, properties);
}

template <typename T, typename Op, detail::if_operation<Op> = 0>
auto reduction(T *variable, const detail::not_deduced<T> &identity, Op op,
               const property_list &properties = {}) {
  return detail::describe_reduction<T, 0, 1>(variable, op, properties,
                                             identity);
}

template <typename T, std::size_t Extent, typename Op>
auto reduction(span<T, Extent> variables, Op op,
               const property_list &properties = {}) {
  return detail::describe_reduction<T, 1, Extent>(variables.data(), op,
                                                  properties);
}

template <typename T, std::size_t Extent, typename Op,
          detail::if_operation<Op> = 0>
auto reduction(span<T, Extent> variables,
               const detail::not_deduced<T> &identity, Op op,
               const property_list &properties = {}) {
  return detail::describe_reduction<T, 1, Extent>(variables.data(), op,
                                                  properties, identity);
}

template <typename T, int Dimensions, typename Allocator, typename Op>
auto reduction(buffer<T, Dimensions, Allocator> variable, handler &cgh, Op op,
               const property_list &properties = {}) {
  return detail::describe_reduction<T, 0, 1>(
      detail::access_variable(variable, cgh), op, properties);
}

template <typename T, int Dimensions, typename Allocator, typename Op,
          detail::if_operation<Op> = 0>
auto reduction(buffer<T, Dimensions, Allocator> variable, handler &cgh,
               const detail::not_deduced<T> &identity, Op op,
               const property_list &properties = {}) {
  return detail::describe_reduction<T, 0, 1>(
      detail::access_variable(variable, cgh), op, properties, identity);
}

} // namespace sycl
