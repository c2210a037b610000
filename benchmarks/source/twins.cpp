// Usage: twins KERNELS.cl KERNELS.spv
// Prints each kernel's best time in seconds: in SYCL, OpenCL C and SPIR-V.
#include <sycl/sycl.hpp>

#include <chrono>
#include <fstream>

namespace ex = sycl::ext::oneapi::experimental;
using sycl::nd_item, sycl::nd_range;

constexpr int Items = 1 << 20, Rounds = 40;

std::string readFile(const char *Path) {
  std::ifstream File(Path);
  return {std::istreambuf_iterator<char>(File), {}};
}

struct Twins {
  sycl::queue Queue;
  std::vector<sycl::kernel_bundle<sycl::bundle_state::executable>> Bundles;
  float *In = sycl::malloc_shared<float>(2 * Items, Queue);
  float *Out = sycl::malloc_shared<float>(Items, Queue);

  Twins(const std::string &Text, const std::string &SpirV) {
    const auto *Bytes = reinterpret_cast<const std::byte *>(SpirV.data());
    Bundles = {
        ex::build(ex::create_kernel_bundle_from_source(
                      Queue.get_context(), ex::source_language::opencl, Text),
                  ex::build_options{"-cl-std=CL3.0"}),
        ex::build(ex::create_kernel_bundle_from_source(
            Queue.get_context(), ex::source_language::spirv,
            std::vector(Bytes, Bytes + SpirV.size())))};
    for (int I = 0; I != 2 * Items; ++I)
      In[I] = float(I % 1021) / 1021;
  }

  /// The three take turns, so that a busy machine slows them alike.
  template <int Dims, typename Body>
  void compare(const char *Name, nd_range<Dims> Space, Body Twin) {
    int N = Space.get_global_range()[Dims - 1];
    double Best[3] = {1e9, 1e9, 1e9}, Sums[3] = {};
    for (int Turn = 0; Turn != 3 * Rounds; ++Turn) {
      int Language = Turn % 3;
      auto Submit = [&](sycl::handler &Handler) {
        if (Language == 0) {
          Handler.parallel_for(Space, [=, Out = Out, In = In](nd_item<Dims> I) {
            Twin(I, Out, In, N);
          });
          return;
        }
        Handler.set_args(Out, In, N);
        Handler.parallel_for(Space,
                             Bundles[Language - 1].ext_oneapi_get_kernel(Name));
      };
      if (Turn < 3)
        std::fill_n(Out, Items, 0);
      auto Start = std::chrono::steady_clock::now();
      Queue.submit(Submit).wait();
      std::chrono::duration<double> Time =
          std::chrono::steady_clock::now() - Start;
      Best[Language] = std::min(Best[Language], Time.count());
      for (int I = 0; Turn < 3 && I != Items; ++I)
        Sums[Language] += std::abs(Out[I]);
    }
    for (double Sum : Sums)
      if (!(std::abs(Sum / Sums[0] - 1) < 1e-3))
        throw std::runtime_error(std::string(Name) + "'s results differ");
    std::printf("%s %g %g %g\n", Name, Best[0], Best[1], Best[2]);
  }
};

int main(int, char **Arguments) {
  Twins All(readFile(Arguments[1]), readFile(Arguments[2]));
  nd_range<1> Line(Items, 128);
  All.compare("triad", Line, [](auto Item, float *Out, float *In, int N) {
    size_t I = Item.get_global_id(0);
    Out[I] = In[I] + 3 * In[I + N];
  });
  All.compare("math", Line, [](auto Item, float *Out, float *In, int) {
    size_t I = Item.get_global_id(0);
    float X = In[I] + 1;
    Out[I] = sycl::exp(-X) * sycl::log(X) + sycl::sin(X) / sycl::sqrt(X);
  });
  All.compare("escape", Line, [](auto Item, float *Out, float *In, int) {
    size_t I = Item.get_global_id(0);
    float C = In[I] * 0.3f, Z = 0;
    int Steps = 0;
    for (; Steps < 64 && Z < 2; ++Steps)
      Z = Z * Z + C;
    Out[I] = Steps;
  });
  All.compare("sum", Line, [](auto Item, float *Out, float *In, int) {
    size_t I = Item.get_global_id(0);
    float Total =
        sycl::reduce_over_group(Item.get_sub_group(), In[I], sycl::plus<>());
    Out[I] = Total + sycl::reduce_over_group(Item.get_group(), Total,
                                             sycl::maximum<>());
  });
  All.compare("stencil", nd_range<2>({1024, 1024}, {4, 64}),
              [](auto Item, float *Out, float *In, int N) {
                int X = Item.get_global_id(1), Y = Item.get_global_id(0);
                int I = (Y + 1) * N + X;
                Out[Y * N + X] =
                    In[I - 1] + In[I + 1] + In[I - N] + In[I + N] - 4 * In[I];
              });
  All.compare("tiles", nd_range<2>({256, 256}, {16, 16}),
              [](auto Item, float *Out, float *In, int N) {
                using sycl::ext::oneapi::group_local_memory_for_overwrite;
                auto Group = Item.get_group();
                auto &A =
                    *group_local_memory_for_overwrite<float[16][16]>(Group);
                auto &B =
                    *group_local_memory_for_overwrite<float[16][16]>(Group);
                int X = Item.get_global_id(1), Y = Item.get_global_id(0);
                int U = Item.get_local_id(1), V = Item.get_local_id(0);
                float Total = 0;
                for (int First = 0; First < N; First += 16) {
                  A[V][U] = In[Y * N + First + U];
                  B[V][U] = In[(First + V) * N + X];
                  sycl::group_barrier(Group);
                  for (int K = 0; K < 16; ++K)
                    Total += A[V][K] * B[K][U];
                  sycl::group_barrier(Group);
                }
                Out[Y * N + X] = Total;
              });
}
