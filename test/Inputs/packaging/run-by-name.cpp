// run-by-name HOW KERNEL [FILE...]
//
// Gets an executable bundle, runs `KERNEL(int *out, int base)` in one
// work-group of 32 with base 100, and prints out[0] and out[31], or the error.
#include <sycl/sycl.hpp>

namespace ex = sycl::ext::oneapi::experimental;
using State = sycl::bundle_state;
using Executable = sycl::kernel_bundle<State::executable>;

static Executable load(const sycl::context &Context, const std::string &How,
                       const std::vector<std::string> &Files) {
  if (How == "application")
    return sycl::get_kernel_bundle<State::executable>(Context);
  if (How == "executable")
    return ex::get_kernel_bundle<State::executable>(Context, Files[0]);
  if (How == "build")
    return sycl::build(ex::get_kernel_bundle<State::input>(Context, Files[0]));
  std::vector<sycl::kernel_bundle<State::object>> Objects;
  for (const std::string &File : Files)
    Objects.push_back(ex::get_kernel_bundle<State::object>(Context, File));
  return ex::link(Objects, ex::properties{ex::fast_link{How == "fast-link"}});
}

int main(int Count, char **Arguments) try {
  sycl::queue Queue;
  sycl::kernel Kernel = load(Queue.get_context(), Arguments[1],
                             {Arguments + 3, Arguments + Count})
                            .ext_oneapi_get_kernel(Arguments[2]);
  int *Out = sycl::malloc_shared<int>(32, Queue);
  Queue
      .submit([&](sycl::handler &Handler) {
        Handler.set_args(Out, 100);
        Handler.parallel_for(sycl::nd_range<1>(32, 32), Kernel);
      })
      .wait();
  std::printf("out: %d %d\n", Out[0], Out[31]);
} catch (const sycl::exception &Error) {
  std::printf("errc %s: %s\n",
              Error.code() == sycl::errc::invalid ? "invalid"
              : Error.code() == sycl::errc::build ? "build"
                                                  : "other",
              Error.what());
} catch (const std::ios_base::failure &Error) {
  std::printf("ios_base::failure: %s\n", Error.what());
}
