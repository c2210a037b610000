// link fast|normal FILE...
//
// Prints the seconds from `link` to the first result, then those of one launch
// over a million work-items.
#include <sycl/sycl.hpp>

#include <chrono>
#include <optional>

namespace ex = sycl::ext::oneapi::experimental;

template <class Action> static double secondsFor(Action Act) {
  auto Start = std::chrono::steady_clock::now();
  Act();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - Start)
      .count();
}

int main(int Count, char **Arguments) {
  constexpr size_t Items = 1 << 20, GroupSize = 256;
  sycl::queue Queue;
  unsigned *Out = sycl::malloc_shared<unsigned>(Items, Queue);
  std::vector<sycl::kernel_bundle<sycl::bundle_state::object>> Objects;
  for (int Index = 2; Index < Count; ++Index)
    Objects.push_back(ex::get_kernel_bundle<sycl::bundle_state::object>(
        Queue.get_context(), Arguments[Index]));

  std::optional<sycl::kernel> Kernel;
  auto Launch = [&](size_t Size) {
    Queue
        .submit([&](sycl::handler &Handler) {
          Handler.set_args(Out);
          Handler.parallel_for(sycl::nd_range<1>(Size, GroupSize), *Kernel);
        })
        .wait();
  };
  ex::fast_link Fast(Arguments[1] == std::string("fast"));
  double FirstResult = secondsFor([&] {
    Kernel =
        ex::link(Objects, ex::properties{Fast}).ext_oneapi_get_kernel("chain");
    Launch(GroupSize);
  });
  double Best = INFINITY;
  for (int Round = 0; Round < 5; ++Round)
    Best = std::min(Best, secondsFor([&] { Launch(Items); }));

  for (size_t Id = 0; Id < Items; Id += 997) {
    unsigned Value = Id;
    for (size_t Left = Objects.size(); Left; --Left)
      Value = (Value ^ Value >> 7) * 31 + 1;
    if (Out[Id] != Value) {
      std::fprintf(stderr, "wrong result at %zu\n", Id);
      return 1;
    }
  }
  std::printf("%g %g\n", FirstResult, Best);
}
