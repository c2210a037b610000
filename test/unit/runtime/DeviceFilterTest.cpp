#include "runtime/core/DeviceFilter.h"

#include <gtest/gtest.h>

using namespace lanewise;
using sycl::backend;
using sycl::info::device_type;

namespace {

/// Which of a native CPU (n), an OpenCL CPU (o), an OpenCL GPU (g) and a CUDA
/// GPU (c) the text allows, or else its error.
std::string allowed(llvm::StringRef Text) {
  auto Filter = DeviceFilter::parse(Text);
  if (!Filter)
    return toString(Filter.takeError());
  std::string Found;
  auto Try = [&](char Mark, backend Backend, device_type Type, unsigned Index) {
    if (Filter->mayAllow(Backend) && Filter->allows(Backend, Type, Index))
      Found += Mark;
  };
  Try('n', backend::ext_oneapi_native_cpu, device_type::cpu, 0);
  Try('o', backend::opencl, device_type::cpu, 0);
  Try('g', backend::opencl, device_type::gpu, 1);
  Try('c', backend::ext_oneapi_cuda, device_type::gpu, 0);
  return Found;
}

TEST(DeviceFilter, Accepts) {
  EXPECT_EQ(allowed(""), "nogc");
  EXPECT_EQ(allowed("*:cpu"), "no");
  EXPECT_EQ(allowed("opencl:1"), "g");
  EXPECT_EQ(allowed(" OpenCL:cpu, gpu ; cuda:*;"), "ogc");
  EXPECT_EQ(allowed("level_zero:*"), "");
}

TEST(DeviceFilter, Discards) {
  EXPECT_EQ(allowed("!opencl:*"), "nc");
  EXPECT_EQ(allowed("*:gpu;!cuda:0"), "g");
}

TEST(DeviceFilter, LeavesUnwantedBackEndsClosed) {
  auto Opens = [](llvm::StringRef Text) {
    return cantFail(DeviceFilter::parse(Text)).mayAllow(backend::opencl);
  };
  EXPECT_FALSE(Opens("native_cpu:*"));
  EXPECT_FALSE(Opens("!opencl:*"));
  EXPECT_TRUE(Opens("!opencl:gpu"));
}

TEST(DeviceFilter, NamesTheMistake) {
  EXPECT_EQ(allowed("cuda"), "'cuda' names no device; write 'cuda:*' for all");
  EXPECT_EQ(allowed("cuda:0.1"),
            "'0.1' is not a device; use cpu, gpu, fpga, a number or *");
  EXPECT_EQ(allowed("gpu:0"), "'gpu' is not a back end; use native_cpu, "
                              "opencl, cuda, level_zero, hip or *");
}

} // namespace
