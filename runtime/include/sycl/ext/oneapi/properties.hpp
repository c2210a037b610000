// sycl_ext_oneapi_properties: a property list whose contents are in its type.
#pragma once

#include <type_traits>

#define SYCL_EXT_ONEAPI_PROPERTIES 1

namespace sycl {
namespace detail {

template <typename... Types> struct type_list {};

/// A run-time property derives from this, and is its own key.
struct runtime_property {};
/// The key of a compile-time property derives from this.
struct compile_time_property_key {};

template <typename Parameter, typename = void> struct parameter_value {};
template <typename Parameter>
struct parameter_value<Parameter, std::void_t<decltype(Parameter::value)>> {
  static constexpr auto value = Parameter::value;
};

template <typename... Parameters> struct single_parameter {};
template <typename Parameter>
struct single_parameter<Parameter> : parameter_value<Parameter> {
  using value_t = Parameter;
};

} // namespace detail

namespace ext::oneapi::experimental {

template <typename Key, typename... Parameters>
struct property_value : sycl::detail::single_parameter<Parameters...> {
  using key_t = Key;
};

template <typename Key, typename... Left, typename... Right>
constexpr bool operator==(property_value<Key, Left...>,
                          property_value<Key, Right...>) {
  return std::is_same_v<sycl::detail::type_list<Left...>,
                        sycl::detail::type_list<Right...>>;
}

template <typename Key, typename... Left, typename... Right>
constexpr bool operator!=(property_value<Key, Left...> left,
                          property_value<Key, Right...> right) {
  return !(left == right);
}

template <typename T>
struct is_property_key
    : std::disjunction<
          std::is_base_of<sycl::detail::runtime_property, T>,
          std::is_base_of<sycl::detail::compile_time_property_key, T>> {};

template <typename T>
struct is_property_value
    : std::bool_constant<
          is_property_key<T>::value &&
          !std::is_base_of_v<sycl::detail::compile_time_property_key, T>> {};
template <typename Key, typename... Parameters>
struct is_property_value<property_value<Key, Parameters...>> : std::true_type {
};

template <typename Key, typename Object>
struct is_property_key_of : std::false_type {};

template <typename Value, typename Object>
struct is_property_value_of : is_property_key_of<Value, Object> {};
template <typename Key, typename Object, typename... Parameters>
struct is_property_value_of<property_value<Key, Parameters...>, Object>
    : is_property_key_of<Key, Object> {};

template <typename T>
inline constexpr bool is_property_key_v = is_property_key<T>::value;
template <typename T>
inline constexpr bool is_property_value_v = is_property_value<T>::value;
template <typename Key, typename Object>
inline constexpr bool is_property_key_of_v =
    is_property_key_of<Key, Object>::value;
template <typename Value, typename Object>
inline constexpr bool is_property_value_of_v =
    is_property_value_of<Value, Object>::value;

} // namespace ext::oneapi::experimental

namespace detail {

template <typename Value> struct key_of {
  using type = Value;
};
template <typename Key, typename... Parameters>
struct key_of<ext::oneapi::experimental::property_value<Key, Parameters...>> {
  using type = Key;
};
template <typename Value> using key_of_t = typename key_of<Value>::type;

template <typename Key> constexpr const char *key_spelling() {
  return __PRETTY_FUNCTION__;
}

/// Lists are sorted by the spelling of their keys, so that the order of a
/// constructor's arguments does not change the type.
template <typename Left, typename Right>
inline constexpr bool sorts_before =
    __builtin_strcmp(key_spelling<key_of_t<Left>>(),
                     key_spelling<key_of_t<Right>>()) < 0;

template <typename Value, typename... Before>
auto insert_sorted(type_list<Before...>, type_list<>) {
  return type_list<Before..., Value>{};
}

template <typename Value, typename... Before, typename Next, typename... After>
auto insert_sorted(type_list<Before...>, type_list<Next, After...>) {
  static_assert(!std::is_same_v<key_of_t<Value>, key_of_t<Next>>,
                "a property list holds at most one value of each property");
  if constexpr (sorts_before<Value, Next>)
    return type_list<Before..., Value, Next, After...>{};
  else
    return insert_sorted<Value>(type_list<Before..., Next>{},
                                type_list<After...>{});
}

template <typename... Values> struct sorted_properties {
  using type = type_list<>;
};
template <typename First, typename... Rest>
struct sorted_properties<First, Rest...> {
  using type = decltype(insert_sorted<First>(
      type_list<>{}, typename sorted_properties<Rest...>::type{}));
};

template <typename Value> constexpr Value pick_property() { return Value{}; }

template <typename Value, typename First, typename... Rest>
constexpr Value pick_property(const First &first, const Rest &...rest) {
  if constexpr (std::is_same_v<Value, First>)
    return first;
  else
    return pick_property<Value>(rest...);
}

/// Stores a run-time property, and nothing for a compile-time one.
template <typename Key, typename Value> struct property_slot {
  template <typename... Given>
  constexpr explicit property_slot(const Given &...) {}
};
template <typename Value> struct property_slot<Value, Value> {
  template <typename... Given>
  constexpr explicit property_slot(const Given &...given)
      : m_value(pick_property<Value>(given...)) {}
  Value m_value;
};

template <typename Key, typename Value>
Value slot_value(const property_slot<Key, Value> *);

template <typename T, typename... Types>
inline constexpr bool is_one_of_types = (std::is_same_v<T, Types> || ...);

} // namespace detail

namespace ext::oneapi::experimental {

template <typename Values> class properties;

template <typename... Values>
class properties<sycl::detail::type_list<Values...>>
    : sycl::detail::property_slot<sycl::detail::key_of_t<Values>, Values>... {
  template <typename Value>
  using slot =
      sycl::detail::property_slot<sycl::detail::key_of_t<Value>, Value>;
  struct slots : slot<Values>... {};

  template <typename Key>
  static constexpr bool stores = sycl::detail::is_one_of_types<Key, Values...>;

public:
  template <typename... Given,
            std::enable_if_t<(stores<Given> && ...), int> = 0>
  constexpr properties([[maybe_unused]] Given... given)
      : slot<Values>(given...)... {}

  template <typename Key> static constexpr bool has_property() {
    return sycl::detail::is_one_of_types<Key,
                                         sycl::detail::key_of_t<Values>...>;
  }

  template <typename Key, std::enable_if_t<stores<Key>, int> = 0>
  constexpr Key get_property() const {
    return slot<Key>::m_value;
  }

  template <typename Key,
            std::enable_if_t<has_property<Key>() && !stores<Key>, bool> = true>
  static constexpr auto get_property() {
    return decltype(sycl::detail::slot_value<Key>(
        static_cast<slots *>(nullptr))){};
  }
};

template <typename... Values,
          std::enable_if_t<(is_property_value_v<Values> && ...), int> = 0>
properties(Values...)
    -> properties<typename sycl::detail::sorted_properties<Values...>::type>;

using empty_properties_t = properties<sycl::detail::type_list<>>;

template <typename T> struct is_property_list : std::false_type {};
template <typename Values>
struct is_property_list<properties<Values>> : std::true_type {};

template <typename T>
inline constexpr bool is_property_list_v = is_property_list<T>::value;

} // namespace ext::oneapi::experimental
} // namespace sycl
