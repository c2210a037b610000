// SYCL source is compiled at run time, and its kernels are found by name.
// RUN: %cxx %s -o %t && %t
// RUN: env LANEWISE_TRACE=1 %t again 2>&1 | FileCheck %s --implicit-check-not=running
// CHECK: cache hit
#include <sycl/sycl.hpp>

#include "Inputs/sources.h"

const std::string Source = R"(#include <sycl/sycl.hpp>
#include <numbers/base.h>
namespace ex = sycl::ext::oneapi::experimental;
#define SINGLE SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((ex::single_task_kernel))
#warning careful

extern "C" SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((ex::nd_range_kernel<1>))
void iota(int *out) {
  auto item = sycl::ext::oneapi::this_work_item::get_nd_item<1>();
  out[item.get_global_id(0)] = BASE + STEP * item.get_global_id(0);
}
namespace space {
template <typename T> SINGLE void size(int *out) { *out = sizeof(T); }
}
SINGLE void set(int *out, int) { *out = 1; }
SINGLE void set(int *out, float) { *out = 2; }
void plain() {}
)";

int main(int Count, char **) {
  sycl::queue Queue;
  auto Create = [&](const std::string &Text, const char *Header) {
    return ex::create_kernel_bundle_from_source(
        Queue.get_context(), ex::source_language::sycl, Text,
        ex::properties{ex::include_files{Header, "#define BASE 100"}});
  };
  auto Given = Create(Source, "numbers/base.h");
  std::string Log, Overload = "(void (*)(int *, float))set";
  ex::registered_names Names(
      {"space::size<short>", "&space::size<long>", Overload});
  Executable Bundle =
      ex::build(Given, ex::properties{Names, ex::build_options{"-DSTEP=2"},
                                      ex::save_log{&Log}});
  EXPECT(Log.find("source.cpp:5:2: warning: careful") == 0);

  int *Out = sycl::malloc_shared<int>(8, Queue);
  launch(Queue, Bundle, "iota", sycl::nd_range<1>(8, 4), Out);
  EXPECT(Out[0] == 100 && Out[7] == 114);
  launch(Queue, Bundle, "space::size<short>", SingleTask(), Out);
  launch(Queue, Bundle,
         Bundle.ext_oneapi_get_raw_kernel_name("&space::size<long>"),
         SingleTask(), Out + 1);
  launch(Queue, Bundle, Overload, SingleTask(), Out + 2, 0.f);
  EXPECT(Out[0] == 2 && Out[1] == 8 && Out[2] == 2);
  EXPECT(!Bundle.ext_oneapi_has_kernel("space::size<int>"));
  sycl::free(Out, Queue);
  if (Count > 1)
    return 0;

  EXPECT_FAILS(build, "source.cpp:10:39: error: use of undeclared identifier",
               ex::build(Given));
  EXPECT_FAILS(build, "'plain' is not a kernel",
               ex::build(Given, ex::properties{ex::build_options{"-DSTEP=2"},
                                               ex::registered_names{"plain"}}));
  for (const char *Bad : {"-o", "-fno-such-flag"})
    EXPECT_FAILS(invalid, Bad,
                 ex::build(Given, ex::properties{ex::build_options{Bad}}));
  EXPECT_FAILS(build, "'../up.h'", ex::build(Create(Source, "../up.h")));
}
