// Times and checks kernels of many kinds. For each, prints
// `NAME SECONDS BYTES OPERATIONS`.
//
//   kernels [--small] [NAME]...    --small checks small inputs, in one run
//   kernels --list

#include <sycl/sycl.hpp>

#include "kernels/applied.h"
#include "kernels/compute.h"
#include "kernels/cooperative.h"
#include "kernels/irregular.h"
#include "kernels/mismatched.h"
#include "kernels/streaming.h"

#include <string_view>

namespace {

struct Kernel {
  const char *Name;
  void (*Run)(Bench &);
};

constexpr Kernel Kernels[] = {
    {"triad", triad},
    {"grid-stride", gridStride},
    {"dot", dot},
    {"stencil", stencil},
    {"convolution", convolution},
    {"particles", particles},
    {"grayscale", grayscale},
    {"fma-loop", fmaLoop},
    {"fma-unrolled", fmaUnrolled},
    {"black-scholes", blackScholes},
    {"haversine", haversine},
    {"hash", hash},
    {"nbody", nbody},
    {"matmul", matmul},
    {"matmul-tiled", matmulTiled},
    {"tree-sum", treeSum},
    {"transpose", transpose},
    {"bitonic-sort", bitonicSort},
    {"scan", scan},
    {"softmax", softmax},
    {"row-norm", rowNorm},
    {"histogram", histogram},
    {"mandelbrot", mandelbrot},
    {"collatz", collatz},
    {"spmv", spmv},
    {"binary-search", binarySearch},
    {"scatter-add", scatterAdd},
    {"row-filter", rowFilter},
    {"substitution", substitution},
    {"activation", activation},
    {"swap-channels", swapChannels},
    {"permute", permute},
    {"reverse-groups", reverseGroups},
    {"row-distance", rowDistance},
    {"turned-image", turnedImage},
    {"records", records},
    {"modular-power", modularPower},
    {"gamma-curve", gammaCurve},
};

} // namespace

int main(int Argc, char **Argv) {
  bool Small = false;
  std::vector<Kernel> Chosen;
  for (const std::string_view Argument : std::vector(Argv + 1, Argv + Argc)) {
    const Kernel *Named =
        std::find_if(std::begin(Kernels), std::end(Kernels),
                     [&](const Kernel &K) { return K.Name == Argument; });
    if (Named != std::end(Kernels)) {
      Chosen.push_back(*Named);
    } else if (Argument == "--small") {
      Small = true;
    } else if (Argument == "--list") {
      for (const Kernel &K : Kernels)
        std::puts(K.Name);
      return 0;
    } else {
      std::fprintf(stderr, "no kernel is named '%s'; try --list\n",
                   Argument.data());
      return 2;
    }
  }
  if (Chosen.empty())
    Chosen.assign(std::begin(Kernels), std::end(Kernels));

  sycl::queue Queue{sycl::property::queue::in_order()};
  bool AllPassed = true;
  for (const Kernel &K : Chosen) {
    Bench B(Queue, Small);
    K.Run(B);
    if (B.passed())
      std::printf("%s %.9f %zu %.0f\n", K.Name, B.seconds(), B.bytes(),
                  B.Operations);
    else
      std::fprintf(stderr, "%s: wrong result\n", K.Name);
    std::fflush(stdout);
    AllPassed &= B.passed();
  }
  return AllPassed ? 0 : 1;
}
