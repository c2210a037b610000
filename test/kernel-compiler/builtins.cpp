// The built-in functions give the specified results, in vector code of each
// width, and the math stays within OpenCL's limits.
// RUN: %cxx %s -o %t
// RUN: %t %S/Inputs/builtins.cl | FileCheck %s
// RUN: %if device-native_cpu %{ env LANEWISE_CPU_SUB_GROUP_SIZE=4 LANEWISE_CPU=x86-64 %t %S/Inputs/builtins.cl %}
// RUN: %if spirv-translator %{ %to-spirv %S/Inputs/builtins.cl -o %t.spv %}
// RUN: %if spirv-translator %{ %t %t.spv | FileCheck %s %}
// CHECK: vectors 100% 1.0,2.5,0.0 ff,0
#include <sycl/sycl.hpp>

#include "Inputs/sources.h"

#include <cmath>

void checkResults(sycl::queue &Queue, const char *Path) {
  Executable Bundle = buildFile(Queue, Path);
  int *Memory = sycl::malloc_shared<int>(256, Queue);
  std::vector Names = {"integers", "conversions", "vectors",    "floats",
                       "atomics",  "work_groups", "sub_groups", "variables"};
  if (Queue.get_device().ext_oneapi_supports_cl_extension(
          "cl_khr_subgroup_non_uniform_arithmetic"))
    Names.push_back("non_uniform");
  else
    EXPECT(!Bundle.ext_oneapi_has_kernel("non_uniform"));
  for (const char *Name : Names) {
    std::fill_n(Memory, 256, 0);
    Queue
        .submit([&](sycl::handler &Handler) {
          Handler.set_args(Memory, Memory + 64,
                           sycl::local_accessor<int>(64, Handler));
          Handler.parallel_for(sycl::nd_range<1>(32, 32),
                               Bundle.ext_oneapi_get_kernel(Name));
        })
        .wait();
    if (Memory[0])
      std::fprintf(stderr, "%s: line %d fails\n", Path, Memory[0]);
    EXPECT(!Memory[0]);
  }
  sycl::free(Memory, Queue);
}

struct Function {
  const char *Call;
  long double (*Exact)(long double);
  double Ulps;
};
#define LIMIT(Name, Ulps)                                                      \
  Function {                                                                   \
    #Name "(x)", [](long double X) { return std::Name(X); }, Ulps              \
  }

/// All are defined from 0 to 1. test/kernel-api covers the rest of the code that
/// these share with SYCL.
const Function Functions[] = {
    LIMIT(acos, 4),
    LIMIT(atanh, 5),
    LIMIT(cbrt, 2),
    LIMIT(cos, 4),
    LIMIT(erfc, 16),
    LIMIT(exp, 3),
    LIMIT(expm1, 3),
    LIMIT(log, 3),
    LIMIT(log1p, 2),
    LIMIT(sin, 4),
    LIMIT(tan, 5),
    LIMIT(tgamma, 16),
    {"rsqrt(x)", [](long double X) { return 1 / std::sqrt(X); }, 2},
    {"rootn(x, 5)", [](long double X) { return std::pow(X, 0.2L); }, 16},
    {"atanpi(x)", [](long double X) { return std::atan(X) / std::acos(-1.L); },
     5},
    {"pow(x, x)", [](long double X) { return std::pow(X, X); }, 16}};

template <typename T> void checkAccuracy(sycl::queue &Queue, std::string Type) {
  constexpr size_t Count = 1024;
  std::string Source = "kernel void each(global " + Type + " *p) {\n" +
                       "p += get_global_id(0); " + Type + " x = *p;\n";
  for (const Function &Each : Functions)
    Source += std::string("*(p += get_global_size(0)) = ") + Each.Call + ";\n";
  T *Values = sycl::malloc_shared<T>(Count * (1 + std::size(Functions)), Queue);
  for (size_t I = 0; I != Count; ++I)
    Values[I] = T(I + 1) / (Count + 3);
  launch(Queue, ex::build(fromOpenCL(Queue, Source + "}")), "each",
         sycl::nd_range<1>(Count / 2, 32), Values);

  const T *Result = Values + Count;
  for (const Function &Each : Functions)
    for (size_t I = 0; I != Count; ++I) {
      long double Exact = Each.Exact(Values[I]);
      long double Ulp =
          std::ldexp(std::numeric_limits<T>::epsilon(), std::ilogb(Exact));
      EXPECT(std::fabs(*Result++ - Exact) <= Each.Ulps * Ulp);
    }
  sycl::free(Values, Queue);
}

int main(int, char **Arguments) {
  sycl::queue Queue;
  checkResults(Queue, Arguments[1]);
  checkAccuracy<float>(Queue, "float2");
  if (Queue.get_device().has(sycl::aspect::fp64))
    checkAccuracy<double>(Queue, "double2");
}
