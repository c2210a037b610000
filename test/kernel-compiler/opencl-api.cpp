// Source bundles in OpenCL C: queries, options, logs, linking and the cache.
// RUN: %cxx %s -o %t
// RUN: rm -rf %t.dir && mkdir -p %t.dir/folder && cd %t.dir
// RUN: %t
//
// With -g, the machine code has the source's lines.
// RUN: lanewise inspect --extract images debug.syclbin > log
// RUN: lanewise-device-compiler images/*.bc --compile-options=-g --emit=asm | FileCheck %s --check-prefix=LINES
// LINES: .loc 1 2 39
//
// A second run starts no tool, and still has the log.
// RUN: env SYCL_CACHE_DIR=%t.dir LANEWISE_TRACE=1 %t cached 2>&1 | FileCheck %s --check-prefixes=BOTH,COLD
// RUN: env SYCL_CACHE_DIR=%t.dir LANEWISE_TRACE=1 %t cached 2>&1 | FileCheck %s --check-prefix=BOTH --implicit-check-not=running
// COLD: running the importer
// BOTH: compile options of source.cl: -cl-opt-disable -cl-mad-enable{{$}}
// BOTH-NEXT: link options: -cl-mad-enable{{$}}
// COLD: running the device compiler
#include <sycl/sycl.hpp>

#include "Inputs/sources.h"

using Strings = std::vector<std::string>;

sycl::queue Queue;

int resultOf(const Executable &Bundle) {
  int *Out = sycl::malloc_shared<int>(1, Queue);
  launch(Queue, Bundle, "k", SingleTask(), Out);
  int Result = *Out;
  sycl::free(Out, Queue);
  return Result;
}

std::string storing(const std::string &Value) {
  return "\nkernel void k(global int *out) { *out = " + Value + "; }";
}

Executable build(const std::string &Source, const Strings &Options = {}) {
  return ex::build(fromOpenCL(Queue, Source),
                   ex::properties{ex::build_options{Options}});
}

void queries() {
  sycl::device Device = Queue.get_device();
  EXPECT(Device.ext_oneapi_can_build(ex::source_language::opencl));
  EXPECT(Device.ext_oneapi_can_compile(ex::source_language::opencl));
  EXPECT(Device.ext_oneapi_supports_cl_c_version(ex::opencl_c_1_2));
  EXPECT(Device.ext_oneapi_supports_cl_c_version(ex::opencl_c_3_0));
  EXPECT(!Device.ext_oneapi_supports_cl_c_version({2, 1, 0}));
  EXPECT(Device.ext_oneapi_cl_profile() == "FULL_PROFILE");
  ex::cl_version Version{};
  EXPECT(Device.ext_oneapi_supports_cl_extension("cl_khr_subgroups", &Version));
  EXPECT(Version.major == 1);

  // The macros agree with the queries.
  std::string Source;
  for (std::string Name :
       {"__opencl_c_fp64", "__opencl_c_subgroups", "__opencl_c_images",
        "__opencl_c_pipes", "cl_khr_fp16", "cl_khr_subgroup_ballot",
        "cl_khr_subgroup_clustered_reduce", "__IMAGE_SUPPORT__"}) {
    bool Has = Device.ext_oneapi_supports_cl_c_feature(Name) ||
               Device.ext_oneapi_supports_cl_extension(Name);
    Source += (Has ? "#ifndef " : "#ifdef ") + Name + "\n#error\n#endif\n";
  }
  build(Source, {"-cl-std=CL3.0"});
}

void bundles() {
  auto Source = fromOpenCL(Queue, storing("1") + " void helper() {}");
  EXPECT(Source.get_context() == Queue.get_context());
  EXPECT(Source.get_backend() == Queue.get_backend());
  Executable Bundle = ex::build(Source, {Queue.get_device()});
  EXPECT(Bundle.ext_oneapi_has_kernel("k") && Bundle.get_kernel_ids().empty());
  EXPECT(Bundle.ext_oneapi_get_raw_kernel_name("k") == "k");
  EXPECT_FAILS(invalid, "'helper'", Bundle.ext_oneapi_get_kernel("helper"));
  EXPECT_FAILS(invalid, "device",
               ex::build(Source, std::vector<sycl::device>()));
  EXPECT_FAILS(invalid, "as a string",
               ex::create_kernel_bundle_from_source(Queue.get_context(),
                                                    ex::source_language::opencl,
                                                    std::vector<std::byte>(4)));
  EXPECT_FAILS(invalid, "none of the bundle's devices can run",
               resultOf(build("__attribute__((intel_reqd_sub_group_size(3)))" +
                              storing("1"))));

  // A variable keeps its value between launches, and a saved bundle has its own.
  Executable Counts = build("int n = 5;" + storing("++n"), {"-cl-std=CL2.0"});
  EXPECT(resultOf(Counts) == 6 && resultOf(Counts) == 7);
  EXPECT(resultOf(ex::get_kernel_bundle<sycl::bundle_state::executable>(
             Queue.get_context(), Counts.ext_oneapi_get_content())) == 6);
}

void options() {
  std::string Version = storing("__OPENCL_C_VERSION__");
  EXPECT(resultOf(build(Version)) == 120);
  EXPECT(resultOf(build(Version, {"-cl-std=CL3.0 -g"})) == 300);
  EXPECT(resultOf(build(storing("A + B + __FAST_RELAXED_MATH__"),
                        {"-D A=1", "-DB='(2 + 4)' -cl-fast-relaxed-math"})) ==
         8);
  EXPECT(resultOf(build(storing("sizeof(1.0) + intel_sub_group_shuffle(1, 0)"),
                        {"-cl-single-precision-constant"})) == 5);
  for (const char *Bad :
       {"-frobnicate", "-create-library", "-cl-std=CL9", "-D"})
    EXPECT_FAILS(invalid, Bad, build(Version, {Bad}));
}

void debugInformation() {
  std::vector<char> File =
      ex::compile(fromOpenCL(Queue, storing("1")), ex::build_options{"-g"})
          .ext_oneapi_get_content();
  std::ofstream("debug.syclbin").write(File.data(), File.size());
}

void headers() {
  ex::include_files Files("a/one.h", "#include \"two.h\"");
  Files.add("a/two.h", "#include <three.h>");
  Files.add("three.h", "#define THREE 3");
  EXPECT_FAILS(invalid, "three.h", Files.add("three.h", ""));
  EXPECT(resultOf(ex::build(ex::create_kernel_bundle_from_source(
             Queue.get_context(), ex::source_language::opencl,
             "#include \"a/one.h\"" + storing("THREE"),
             ex::properties{Files}))) == 3);

  // The cache must not hide a change to a header on the disk.
  for (int Value : {1, 2}) {
    std::ofstream("folder/value.h") << "#define VALUE " << Value;
    EXPECT(resultOf(build("#include <value.h>" + storing("VALUE"),
                          {"-I folder"})) == Value);
  }
}

SYCL_EXTERNAL extern "C" int from_sycl(int X) { return X + 100; }

void linking() {
  auto Caller =
      ex::compile(fromOpenCL(Queue, "int twice(int), from_sycl(int);" +
                                        storing("from_sycl(twice(4))")));
  auto Callee =
      ex::compile(fromOpenCL(Queue, "int twice(int x) { return 2 * x; }"));
  auto Application = sycl::compile(
      sycl::get_kernel_bundle<sycl::bundle_state::input>(Queue.get_context()));
  EXPECT(resultOf(sycl::link({Caller, Callee, Application})) == 108);
  EXPECT(resultOf(ex::link({Caller, Callee, Application},
                           ex::properties{ex::fast_link{}})) == 108);
  EXPECT_FAILS(invalid, "'twice'", sycl::link({Caller, Application}));
}

void errors() {
  EXPECT_FAILS(build, "source.cl:3:41: error: use of undeclared identifier 'x'",
               build("\n" + storing("x")));
  EXPECT_FAILS(build, "error: careful", build("#warning careful", {"-Werror"}));
  EXPECT_FAILS(build, "'missing'",
               build("int missing();" + storing("missing()")));
  EXPECT_FAILS(build, "'f' is recursive",
               build("int f(int n) { return f(n); }" + storing("f(1)")));
  EXPECT_FAILS(build, "argument 0 of kernel 'k'",
               build("kernel void k(read_only image2d_t image) {}"));
  EXPECT_FAILS(build, "printf do not match", build(storing("printf(\"%d\")")));
  EXPECT_FAILS(
      build, "'p' is initialised with an address",
      build("constant int n = 1; constant int *p = &n;" + storing("*p"),
            {"-cl-std=CL2.0"}));
  EXPECT_FAILS(
      build, "cannot tell the address space",
      build(storing("!to_local(*(int *global *)out)"), {"-cl-std=CL2.0"}));
}

void cached() {
  std::string Log;
  EXPECT(
      resultOf(ex::build(fromOpenCL(Queue, "\n#warning careful" + storing("9")),
                         ex::properties{ex::build_options{{"-cl-opt-disable",
                                                           "-cl-mad-enable"}},
                                        ex::save_log{&Log}})) == 9);
  EXPECT(Log.find("source.cl:2:2: warning: careful") == 0);
}

int main(int Count, char **) {
  if (Count > 1)
    cached();
  else
    for (auto Test : {queries, bundles, options, debugInformation, headers,
                      linking, errors})
      Test();
}
