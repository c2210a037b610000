// Kernel bundles in the source state, and the step from there to an object.
#include "runtime/program/Bundle.h"
#include "runtime/program/Importer.h"
#include "runtime/program/OrFail.h"
#include "runtime/program/SourceOptions.h"
#include "sycl/ext/oneapi/kernel_compiler.hpp"

using namespace llvm;

namespace lanewise {

class SourceBundle final : public sycl::detail::ref_counted {
public:
  SourceBundle(sycl::context Context, ImportJob Source)
      : Context(std::move(Context)), Source(std::move(Source)) {}

  const sycl::context Context;
  /// It has no flags yet.
  const ImportJob Source;
};

} // namespace lanewise

namespace sycl {

using namespace lanewise;
namespace ex = ext::oneapi::experimental;
using ex::source_language;

static_assert(int(source_language::opencl) == int(SourceLanguage::OpenCL) &&
              int(source_language::spirv) == int(SourceLanguage::SpirV) &&
              int(source_language::sycl) == int(SourceLanguage::Sycl));

namespace ext::oneapi::experimental {

include_files::include_files(const std::string &Name,
                             const std::string &Content) {
  add(Name, Content);
}

void include_files::add(const std::string &Name, const std::string &Content) {
  if (is_contained(names, Name))
    fail(errc::invalid, "there are two include files named '" + Name + "'");
  names.push_back(Name);
  contents.push_back(Content);
}

build_options::build_options(const std::string &Option) : opts{Option} {}
build_options::build_options(const std::vector<std::string> &All) : opts(All) {}
build_options::build_options(std::initializer_list<const char *> All)
    : opts(All.begin(), All.end()) {}
void build_options::add(const std::string &Option) { opts.push_back(Option); }

registered_names::registered_names(const std::string &Name) : names{Name} {}
registered_names::registered_names(const std::vector<std::string> &All)
    : names(All) {}
registered_names::registered_names(std::initializer_list<const char *> All)
    : names(All.begin(), All.end()) {}
void registered_names::add(const std::string &Name) { names.push_back(Name); }

} // namespace ext::oneapi::experimental

void detail::source_properties::take(const ex::include_files &Given) {
  files = Given;
}

void detail::build_properties::take(const ex::build_options &Given) {
  options = Given.opts;
}

void detail::build_properties::take(const ex::registered_names &Given) {
  names = Given.names;
}

backend detail::source_bundle::get_backend() const noexcept {
  return get_context().get_backend();
}

context detail::source_bundle::get_context() const noexcept {
  return impl_of(*this)->Context;
}

std::vector<device> detail::source_bundle::get_devices() const noexcept {
  return get_context().get_devices();
}

detail::source_bundle
detail::create_source_bundle(const context &Context, source_language Language,
                             const void *Source, std::size_t Bytes, bool IsText,
                             const source_properties &Properties) {
  bool IsSpirV = Language == source_language::spirv;
  if (IsText == IsSpirV)
    fail(errc::invalid, "SPIR-V is given as a vector of bytes, and the other "
                        "languages as a string");
  if (IsSpirV && !Properties.files.names.empty())
    fail(errc::invalid, "SPIR-V cannot have include files");
  if (IsSpirV)
    orFail(errc::invalid, findTranslator());
  else if (!Context.get_devices().front().ext_oneapi_can_build(Language))
    fail(errc::invalid, "the source language is not known");

  ImportJob Job;
  Job.Language = SourceLanguage(Language);
  Job.Source = StringRef(static_cast<const char *>(Source), Bytes);
  for (auto [Name, Text] :
       zip(Properties.files.names, Properties.files.contents))
    Job.Headers[Name] = Text;
  return source_bundle(
      handle<SourceBundle>(new SourceBundle(Context, std::move(Job))));
}

detail::bundle_base detail::build_source(bundle_state State,
                                         const source_bundle &From,
                                         const std::vector<device> &Wanted,
                                         const build_properties &Properties) {
  const SourceBundle &Given = *impl_of(From);
  auto Devices = checkDevices(Wanted, From.get_devices(), "context");
  bool Links = State == bundle_state::executable;
  ImportJob Job = Given.Source;
  if (Job.Language != SourceLanguage::Sycl && !Properties.names.empty())
    fail(errc::invalid, "only SYCL source has registered names");
  SourceOptions Options =
      sortOptions(Job.Language, Properties.options, Devices, Links);
  Job.Flags = Options.Flags;
  Job.RegisteredNames = Properties.names;

  ImportResult Result = importCached(std::move(Job));
  if (Properties.log)
    *Properties.log = Result.Log;
  std::shared_ptr<LoadedModule> Module = loadModule({*Result.Image});
  Module->addOptions(Options.Compile, Options.Link);

  // Each kernel gets its code at its first launch, made for that local size.
  BundleImage Image = makeImage(Module, Devices);
  Image.Wanted.clear();
  bundle_base Object = Bundle::create(bundle_state::object, Given.Context,
                                      Devices, share({Image}), {});
  if (!Links)
    return Object;
  orFail(errc::build,
         checkModules(Module.get(), {}, /*AllowUnresolved=*/false));
  return link_bundles({Object}, nullptr, /*fast=*/false);
}

} // namespace sycl
