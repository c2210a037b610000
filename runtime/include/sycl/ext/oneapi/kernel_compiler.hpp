// sycl_ext_oneapi_kernel_compiler, with its OpenCL C and SPIR-V extensions.
#pragma once

#include <sycl/ext/oneapi/properties.hpp>
#include <sycl/kernel_bundle.hpp>

#define SYCL_EXT_ONEAPI_KERNEL_COMPILER 1
#define SYCL_EXT_ONEAPI_KERNEL_COMPILER_OPENCL 1
#define SYCL_EXT_ONEAPI_KERNEL_COMPILER_SPIRV 1

namespace lanewise {
class SourceBundle;
} // namespace lanewise

namespace sycl {
namespace ext::oneapi::experimental {

// Their members are in the library, so that only a program that uses them pays
// for instantiating the containers.

struct LANEWISE_API include_files : sycl::detail::runtime_property {
  include_files() = default;
  include_files(const std::string &name, const std::string &content);
  /// Throws errc::invalid if the name has been added before.
  void add(const std::string &name, const std::string &content);

  std::vector<std::string> names, contents;
};
using include_files_key = include_files;

struct LANEWISE_API build_options : sycl::detail::runtime_property {
  build_options() = default;
  build_options(const std::string &option);
  build_options(const std::vector<std::string> &options);
  build_options(std::initializer_list<const char *> options);
  void add(const std::string &option);

  std::vector<std::string> opts;
};
using build_options_key = build_options;

struct save_log : sycl::detail::runtime_property {
  save_log(std::string *to) : log(to) {}

  std::string *log;
};
using save_log_key = save_log;

struct LANEWISE_API registered_names : sycl::detail::runtime_property {
  registered_names() = default;
  registered_names(const std::string &name);
  registered_names(const std::vector<std::string> &list);
  registered_names(std::initializer_list<const char *> list);
  void add(const std::string &name);

  std::vector<std::string> names;
};
using registered_names_key = registered_names;

} // namespace ext::oneapi::experimental

template <>
class LANEWISE_API kernel_bundle<bundle_state::ext_oneapi_source>
    : public detail::handle<lanewise::SourceBundle> {
public:
  explicit kernel_bundle(handle impl) : handle(std::move(impl)) {}

  backend get_backend() const noexcept;
  context get_context() const noexcept;
  std::vector<device> get_devices() const noexcept;
};

namespace detail {

using source_bundle = kernel_bundle<bundle_state::ext_oneapi_source>;

struct LANEWISE_API source_properties {
  void take(const ext::oneapi::experimental::include_files &given);

  ext::oneapi::experimental::include_files files;
};

struct LANEWISE_API build_properties {
  void take(const ext::oneapi::experimental::build_options &given);
  void take(const ext::oneapi::experimental::registered_names &given);
  void take(ext::oneapi::experimental::save_log given) { log = given.log; }

  std::vector<std::string> options, names;
  std::string *log = nullptr;
};

/// Reads one property, or a list. Neither compiles if `All` does not take it.
template <class All, class Property>
auto read_properties(const Property &property)
    -> std::enable_if_t<std::is_base_of_v<runtime_property, Property>,
                        decltype(All().take(property), All())> {
  All all;
  all.take(property);
  return all;
}
template <class All, class... Values>
auto read_properties(
    [[maybe_unused]] const ext::oneapi::experimental::properties<
        type_list<Values...>> &list)
    -> decltype((All().take(std::declval<Values>()), ..., All())) {
  All all;
  (all.take(list.template get_property<Values>()), ...);
  return all;
}

template <class All, class Props>
using if_takes = decltype(read_properties<All>(std::declval<Props>()), 0);

LANEWISE_API source_bundle create_source_bundle(
    const context &ctxt, ext::oneapi::experimental::source_language lang,
    const void *source, std::size_t bytes, bool is_text,
    const source_properties &props);
/// `state` is `object` or `executable`.
LANEWISE_API bundle_base build_source(bundle_state state,
                                      const source_bundle &source,
                                      const std::vector<device> &devs,
                                      const build_properties &props);

} // namespace detail

namespace ext::oneapi::experimental {

template <
    class PropertyListT = empty_properties_t,
    sycl::detail::if_takes<sycl::detail::source_properties, PropertyListT> = 0>
sycl::detail::source_bundle
create_kernel_bundle_from_source(const context &ctxt, source_language lang,
                                 const std::string &source,
                                 PropertyListT props = {}) {
  using namespace sycl::detail;
  return create_source_bundle(ctxt, lang, source.data(), source.size(), true,
                              read_properties<source_properties>(props));
}

template <
    class PropertyListT = empty_properties_t,
    sycl::detail::if_takes<sycl::detail::source_properties, PropertyListT> = 0>
sycl::detail::source_bundle
create_kernel_bundle_from_source(const context &ctxt, source_language lang,
                                 const std::vector<std::byte> &bytes,
                                 PropertyListT props = {}) {
  using namespace sycl::detail;
  return create_source_bundle(ctxt, lang, bytes.data(), bytes.size(), false,
                              read_properties<source_properties>(props));
}

#define LANEWISE_BUILD_STEP(NAME, STATE)                                       \
  template <class PropertyListT = empty_properties_t,                          \
            sycl::detail::if_takes<sycl::detail::build_properties,             \
                                   PropertyListT> = 0>                         \
  kernel_bundle<STATE> NAME(const sycl::detail::source_bundle &sourceBundle,   \
                            const std::vector<device> &devs,                   \
                            PropertyListT props = {}) {                        \
    using namespace sycl::detail;                                              \
    return kernel_bundle<STATE>(build_source(                                  \
        STATE, sourceBundle, devs, read_properties<build_properties>(props))); \
  }                                                                            \
  template <class PropertyListT = empty_properties_t,                          \
            sycl::detail::if_takes<sycl::detail::build_properties,             \
                                   PropertyListT> = 0>                         \
  kernel_bundle<STATE> NAME(const sycl::detail::source_bundle &sourceBundle,   \
                            PropertyListT props = {}) {                        \
    return experimental::NAME(sourceBundle, sourceBundle.get_devices(),        \
                              props);                                          \
  }
LANEWISE_BUILD_STEP(compile, bundle_state::object)
LANEWISE_BUILD_STEP(build, bundle_state::executable)
#undef LANEWISE_BUILD_STEP

} // namespace ext::oneapi::experimental
} // namespace sycl

template <>
struct std::hash<sycl::detail::source_bundle> : sycl::detail::handle_hash {};
