// Builds the kernels of the tests in this folder.
#pragma once

#include <sycl/sycl.hpp>

#include "check.h"

#include <fstream>
#include <sstream>

namespace ex = sycl::ext::oneapi::experimental;

using Executable = sycl::kernel_bundle<sycl::bundle_state::executable>;

inline std::string readFile(const std::string &Path) {
  std::ifstream File(Path);
  EXPECT(File);
  return (std::ostringstream() << File.rdbuf()).str();
}

inline auto fromSpirV(const sycl::queue &Queue, const std::string &Bytes) {
  const auto *First = reinterpret_cast<const std::byte *>(Bytes.data());
  return ex::create_kernel_bundle_from_source(
      Queue.get_context(), ex::source_language::spirv,
      std::vector(First, First + Bytes.size()));
}

inline auto fromOpenCL(const sycl::queue &Queue, const std::string &Text) {
  return ex::create_kernel_bundle_from_source(
      Queue.get_context(), ex::source_language::opencl, Text);
}

/// Takes SPIR-V or OpenCL C 3.0, by the file's extension.
inline Executable buildFile(const sycl::queue &Queue, const std::string &Path) {
  if (Path.substr(Path.rfind('.')) == ".spv")
    return ex::build(fromSpirV(Queue, readFile(Path)));
  return ex::build(fromOpenCL(Queue, readFile(Path)),
                   ex::properties{ex::build_options{"-cl-std=CL3.0"}});
}

struct SingleTask {};

template <typename Space, typename... Arguments>
void launch(sycl::queue &Queue, const Executable &Bundle,
            const std::string &Name, Space Size, const Arguments &...Given) {
  Queue
      .submit([&](sycl::handler &Handler) {
        Handler.set_args(Given...);
        if constexpr (std::is_same_v<Space, SingleTask>)
          Handler.single_task(Bundle.ext_oneapi_get_kernel(Name));
        else
          Handler.parallel_for(Size, Bundle.ext_oneapi_get_kernel(Name));
      })
      .wait();
}

/// Expects the statement to throw that errc, with the text in its message.
#define EXPECT_FAILS(Code, Text, ...)                                          \
  do {                                                                         \
    std::string Message = "nothing was thrown";                                \
    try {                                                                      \
      __VA_ARGS__;                                                             \
    } catch (const sycl::exception &Error) {                                   \
      Message = Error.code() == sycl::errc::Code ? Error.what()                \
                                                 : Error.code().message();     \
    }                                                                          \
    if (Message.find(Text) == std::string::npos)                               \
      std::fprintf(stderr, "%s\n", Message.c_str());                           \
    EXPECT(Message.find(Text) != std::string::npos);                           \
  } while (false)
