// Run-time properties, and the list that holds them without allocating.
#pragma once

#include <sycl/exception.hpp>

#include <mutex>
#include <type_traits>

namespace sycl {
namespace detail {

enum class property_id {
  in_order,
  enable_profiling,
  discard_events,
  priority_low,
  priority_normal,
  priority_high,
  no_init,
  use_host_ptr,
  use_mutex,
  context_bound,
  initialize_to_identity
};

/// The values of the properties that have one.
struct property_values {
  std::mutex *mutex = nullptr;
  handle<lanewise::Context> context;
};

struct property_tag {};

/// A property with a value hides `store` and `load`.
template <class Property, property_id Id> struct property_base : property_tag {
  static constexpr unsigned mask = 1u << static_cast<unsigned>(Id);
  void store(property_values &) const {}
  static Property load(const property_values &) { return {}; }
};

} // namespace detail

template <class Property>
struct is_property
    : std::bool_constant<std::is_base_of_v<detail::property_tag, Property>> {};
template <class Property>
inline constexpr bool is_property_v = is_property<Property>::value;

template <class Property, class SyclObject>
struct is_property_of : std::false_type {};
template <class Property, class SyclObject>
inline constexpr bool is_property_of_v =
    is_property_of<Property, SyclObject>::value;

class property_list {
public:
  property_list() = default;

  template <class... Properties,
            std::enable_if_t<(is_property_v<Properties> && ...), int> = 0>
  property_list(Properties... props) : m_mask((Properties::mask | ... | 0u)) {
    (props.store(m_values), ...);
  }

  template <class Property> bool has_property() const noexcept {
    if constexpr (is_property_v<Property>)
      return m_mask & Property::mask;
    else
      return false;
  }

  template <class Property> Property get_property() const {
    if (!has_property<Property>())
      detail::throw_error(errc::invalid,
                          "the object was not given that property");
    return Property::load(m_values);
  }

private:
  unsigned m_mask = 0;
  detail::property_values m_values;
};

namespace detail {

/// Gives a class the common property members, from its private
/// `properties()`.
template <class Object> class with_properties {
public:
  template <class Property> bool has_property() const noexcept {
    return self().properties().template has_property<Property>();
  }
  template <class Property> Property get_property() const {
    return self().properties().template get_property<Property>();
  }

private:
  const Object &self() const { return static_cast<const Object &>(*this); }
};

} // namespace detail

namespace property {

struct no_init : detail::property_base<no_init, detail::property_id::no_init> {
};

namespace reduction {
struct initialize_to_identity
    : detail::property_base<initialize_to_identity,
                            detail::property_id::initialize_to_identity> {};
} // namespace reduction

} // namespace property

inline constexpr property::no_init no_init{};

#define LANEWISE_QUEUE_PROPERTY(Namespace, Name)                               \
  namespace Namespace {                                                        \
  struct Name                                                                  \
      : sycl::detail::property_base<Name, sycl::detail::property_id::Name> {}; \
  }                                                                            \
  template <> struct is_property_of<Namespace::Name, queue> : std::true_type {};

LANEWISE_QUEUE_PROPERTY(property::queue, in_order)
LANEWISE_QUEUE_PROPERTY(property::queue, enable_profiling)
// Hints, which the CPU has no use for.
LANEWISE_QUEUE_PROPERTY(ext::oneapi::property::queue, discard_events)
LANEWISE_QUEUE_PROPERTY(ext::oneapi::property::queue, priority_low)
LANEWISE_QUEUE_PROPERTY(ext::oneapi::property::queue, priority_normal)
LANEWISE_QUEUE_PROPERTY(ext::oneapi::property::queue, priority_high)

#undef LANEWISE_QUEUE_PROPERTY

} // namespace sycl
