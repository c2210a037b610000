// DPC++'s SPIR-V runs from a SYCLBIN file, from bytes and from a wrapped image.
// A damaged module is an exception.
// REQUIRES: spirv-translator
// DEFINE: %{in} = %root/test/Inputs/packaging/dpcpp
// RUN: rm -rf %t.dir && mkdir %t.dir && cd %t.dir
// RUN: %cxx -DEXPORTER -fsyclbin=object %s -o triple.syclbin
// RUN: lanewise inspect --extract split %{in}/basic.split.input.syclbin > log
// RUN: lanewise inspect --extract importer %{in}/importer.object.syclbin > log
// RUN: lanewise inspect --extract exporter %{in}/exporter.object.syclbin > log
// RUN: lanewise-offload-wrapper -o wrapped.bc -kind=sycl -target=spir64 -batch \
// RUN:   -offload-compress split/images.table importer/images.table exporter/images.table
// RUN: %cxx %s -w wrapped.bc -o test
// RUN: ./test %{in}/
// RUN: %if device-native_cpu %{ ./test %{in}/ damage %}
// RUN: env LANEWISE_LLVM_SPIRV=/no/translator ./test %{in}/ without
#include <sycl/sycl.hpp>

#ifdef EXPORTER
SYCL_EXTERNAL int triple(int X) { return 3 * X + 1; }
#else
#include "Inputs/sources.h"

#include <random>

using sycl::bundle_state;

sycl::queue Queue;
std::string Folder;

template <bundle_state State> auto load(const std::string &Path) {
  return ex::get_kernel_bundle<State>(Queue.get_context(), Path);
}

template <bundle_state State> auto fixture(const std::string &Name) {
  return load<State>(Folder + Name + ".syclbin");
}

/// Whether work-item `I` gives `First + Step * I`, from a base of 100.
bool fills(const Executable &Bundle, const char *Name, int First, int Step) {
  int *Out = sycl::malloc_shared<int>(32, Queue);
  launch(Queue, Bundle, Name, sycl::nd_range<1>(32, 32), Out, 100);
  bool IsRight = true;
  for (int I = 0; I != 32; ++I)
    IsRight &= Out[I] == First + Step * I;
  sycl::free(Out, Queue);
  return IsRight;
}

template <typename... Rest>
int stores(const Executable &Bundle, const char *Name, Rest... Arguments) {
  int *Out = sycl::malloc_shared<int>(1, Queue);
  launch(Queue, Bundle, Name, SingleTask(), Out, Arguments...);
  int Result = *Out;
  sycl::free(Out, Queue);
  return Result;
}

void checkBasic(const Executable &Bundle) {
  EXPECT(fills(Bundle, "fill_from", 100, 1));
  // The second argument has been removed from this one's SPIR-V.
  EXPECT(stores(Bundle, "store_42", 100) == 42);
  EXPECT(stores(Bundle, "_Z20__sycl_kernel_negatePii", 100) == -100);
}

void files() {
  checkBasic(fixture<bundle_state::executable>("basic.executable"));
  checkBasic(sycl::link(fixture<bundle_state::object>("basic.object")));
  checkBasic(sycl::build(fixture<bundle_state::input>("basic.input")));
  Executable Split =
      sycl::build(fixture<bundle_state::input>("basic.split.input"));
  checkBasic(Split);
  checkBasic(ex::get_kernel_bundle<bundle_state::executable>(
      Queue.get_context(), Split.ext_oneapi_get_content()));
  EXPECT(fills(fixture<bundle_state::executable>("hand.executable"), "evens",
               100, 2));
  auto Sizes =
      Queue.get_device().get_info<sycl::info::device::sub_group_sizes>();
  if (std::count(Sizes.begin(), Sizes.end(), 16))
    EXPECT(fills(fixture<bundle_state::executable>("subgroup.executable"),
                 "report_size", 116, 0));

  auto Importer = fixture<bundle_state::object>("importer.object");
  auto Theirs = fixture<bundle_state::object>("exporter.object");
  auto Ours = load<bundle_state::object>("triple.syclbin");
  EXPECT(fills(sycl::link({Importer, Theirs}), "fill_tripled", 300, 3));
  EXPECT(fills(sycl::link({Importer, Ours}), "fill_tripled", 301, 3));
  EXPECT(fills(ex::link({Importer, Ours}, ex::fast_link{}), "fill_tripled", 301,
               3));
  EXPECT_FAILS(invalid, "triple(int)", sycl::link(Importer));
  EXPECT_FAILS(invalid, "defined in both",
               sycl::link({Importer, Theirs, Ours}));
}

/// Bare SPIR-V has the entry points' own names and arguments.
void bytes() {
  Executable Bundle = buildFile(Queue, Folder + "basic.spv");
  EXPECT(fills(Bundle, "__sycl_kernel_fill_from", 100, 1));
  EXPECT(stores(Bundle, "__sycl_kernel_store_42") == 42);
  EXPECT_FAILS(invalid, "no kernel named", stores(Bundle, "store_42"));
  EXPECT_FAILS(invalid, "vector of bytes",
               ex::create_kernel_bundle_from_source(
                   Queue.get_context(), ex::source_language::spirv, "text"));
}

void wrapped() {
  auto Bundle =
      sycl::get_kernel_bundle<bundle_state::executable>(Queue.get_context());
  checkBasic(Bundle);
  EXPECT(fills(Bundle, "fill_tripled", 300, 3));
}

void damage() {
  const std::string Whole = readFile(Folder + "basic.spv");
  EXPECT_FAILS(build, "not a little-endian SPIR-V",
               ex::build(fromSpirV(Queue, "")));
  for (size_t Size = 4; Size < Whole.size(); Size += 61)
    EXPECT_FAILS(build, "damaged",
                 ex::build(fromSpirV(Queue, Whole.substr(0, Size))));

  // Some changes leave a valid module, but most must be refused.
  std::mt19937 Random(1);
  int Refused = 0;
  for (int Round = 0; Round != 24; ++Round) {
    std::string Changed = Whole;
    for (int Each = 0; Each != 2; ++Each)
      Changed[4 * (Random() % (Whole.size() / 4))] ^= char(1 + Random() % 255);
    try {
      ex::build(fromSpirV(Queue, Changed));
    } catch (const sycl::exception &Error) {
      EXPECT(Error.code() == sycl::errc::build);
      ++Refused;
    }
  }
  EXPECT(Refused > 12);
}

void withoutTranslator() {
  EXPECT(!Queue.get_device().ext_oneapi_can_build(ex::source_language::spirv));
  EXPECT_FAILS(invalid, "/no/translator", bytes());
  EXPECT_FAILS(build, "/no/translator", files());
  // The wrapped images are no obstacle until one of their kernels is wanted.
  auto Bundle =
      sycl::get_kernel_bundle<bundle_state::executable>(Queue.get_context());
  EXPECT_FAILS(build, "/no/translator", checkBasic(Bundle));
}

int main(int Count, char **Arguments) {
  Folder = Arguments[1];
  if (Count > 2)
    Arguments[2] == std::string("damage") ? damage() : withoutTranslator();
  else
    for (auto Test : {files, bytes, wrapped})
      Test();
}
#endif
