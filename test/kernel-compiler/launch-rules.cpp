// The same rules hold for a kernel in OpenCL C and for its SPIR-V.
// RUN: %cxx %s -o %t
// RUN: %t %S/Inputs/launch-rules.cl
// RUN: %if spirv-translator %{ %to-spirv %S/Inputs/launch-rules.cl -o %t.spv %}
// RUN: %if spirv-translator %{ %t %t.spv %}
#include <sycl/sycl.hpp>

#include "Inputs/sources.h"

using sycl::nd_range, std::uint64_t;

struct Test {
  sycl::queue Queue;
  Executable Bundle;
  uint64_t *Out = sycl::malloc_shared<uint64_t>(24 * 240, Queue);

  explicit Test(const char *Path) : Bundle(buildFile(Queue, Path)) {}
  ~Test() { sycl::free(Out, Queue); }

  template <typename... Arguments> void run(const Arguments &...Given) {
    launch(Queue, Bundle, Given...);
  }

  /// The sizes are in OpenCL's order.
  void checkItems(uint64_t Dimensions, sycl::range<3> Global,
                  sycl::range<3> Local, sycl::id<3> Offset = {}) const {
    for (size_t Item = 0; Item != Global.size(); ++Item) {
      const uint64_t *Seen = Out + 24 * Item;
      size_t Id[] = {Item % Global[0], Item / Global[0] % Global[1],
                     Item / Global[0] / Global[1]};
      for (int D = 0; D < 3; ++D) {
        EXPECT(Seen[D] == Id[D] + Offset[D] && Seen[3 + D] == Global[D]);
        EXPECT(Seen[6 + D] == Id[D] % Local[D] && Seen[9 + D] == Local[D]);
        EXPECT(Seen[12 + D] == Id[D] / Local[D]);
        EXPECT(Seen[15 + D] == Global[D] / Local[D]);
        EXPECT(Seen[18 + D] == Offset[D]);
      }
      EXPECT(Seen[21] == Dimensions && Seen[23] == Local[0]);
      EXPECT(Seen[22] == (Seen[8] * Local[1] + Seen[7]) * Local[0] + Seen[6]);
    }
  }

  void dimensionsAreReversed() {
    run("describe", nd_range<3>({4, 6, 10}, {2, 3, 5}), Out);
    checkItems(3, {10, 6, 4}, {5, 3, 2});
    run("describe", nd_range<2>({6, 8}, {3, 4}, {100, 7}), Out);
    checkItems(2, {8, 6, 1}, {4, 3, 1}, {7, 100, 0});
    run("describe", nd_range<1>(12, 4), Out);
    checkItems(1, {12, 1, 1}, {4, 1, 1});

    run("shaped", nd_range<2>({2, 4}, {2, 4}), Out);
    EXPECT(Out[0] == 42);
    EXPECT_FAILS(nd_range, "requires, {2, 4}",
                 run("shaped", nd_range<2>({4, 2}, {4, 2}), Out));
    EXPECT_FAILS(nd_range, "requires, {2, 4}",
                 run("shaped", nd_range<1>(4, 4), Out));
    EXPECT(Bundle.ext_oneapi_get_kernel("shaped")
               .get_info<
                   sycl::info::kernel_device_specific::compile_work_group_size>(
                   Queue.get_device()) == sycl::range<3>(1, 2, 4));
  }

  void subGroupSizes() {
    run("sized", nd_range<1>(64, 64), Out);
    EXPECT(Out[0] == 32032 && Out[63] == 32032);
    run("unsized", nd_range<1>(64, 64), Out);
    EXPECT(Out[0] ==
           Queue.get_device()
               .get_info<sycl::info::device::primary_sub_group_size>());
  }

  /// One local accessor for two arguments gives two blocks of its size.
  template <typename Launch> void reverse(Launch Start) {
    Queue
        .submit([&](sycl::handler &Handler) {
          sycl::local_accessor<char, 2> Bytes({8, 16}, Handler);
          Handler.set_args(Out, Bytes, Bytes);
          Start(Handler, Bundle.ext_oneapi_get_kernel("reverse"));
        })
        .wait();
  }

  void formsOfLaunch() {
    reverse([](auto &Handler, auto Kernel) {
      Handler.parallel_for(nd_range<1>(32, 16), Kernel);
    });
    for (uint64_t I = 0; I != 32; ++I)
      EXPECT(Out[I] == 160101 + (I ^ 15) + 1000 * (15 - I % 16));

    reverse([](auto &Handler, auto Kernel) { Handler.single_task(Kernel); });
    EXPECT(Out[0] == 10101);
    run("describe", SingleTask(), Out);
    checkItems(1, {1, 1, 1}, {1, 1, 1});

    EXPECT_FAILS(invalid, "nd_range", run("describe", sycl::range<1>(4), Out));
  }

  void values() {
    struct Record {
      char Small;
      int *Pointer;
      float Numbers[3];
    };
    int *Table = sycl::malloc_shared<int>(2, Queue);
    Table[0] = 64, Table[1] = 512;
    run("gather", nd_range<1>(2, 2), Out, char(-1), std::uint16_t(40002),
        std::int64_t(1) << 40, 8.f, sycl::int3(0, 0, 16),
        Record{32, Table, {0, 128, 0}}, sycl::float8(0, 0, 0, 0, 0, 0, 0, 256),
        Table);
    // Each work-item has its own copy of the struct.
    EXPECT(Out[0] == (uint64_t(1) << 40) + 41017 && Out[1] == Out[0] + 1);
    sycl::free(Table, Queue);
    EXPECT(Bundle.ext_oneapi_get_kernel("gather")
               .get_info<sycl::info::kernel::num_args>() == 9);
  }

  /// An accessor stands for the start of its buffer, whatever its offset.
  void accessors() {
    int Numbers[4] = {5, 6, 7, 8};
    sycl::buffer<int> From(Numbers, 4), To(4);
    Queue.submit([&](sycl::handler &Handler) {
      Handler.set_args(sycl::accessor(From, Handler, sycl::range(2),
                                      sycl::id(2), sycl::read_only),
                       sycl::accessor(To, Handler));
      Handler.parallel_for(nd_range<1>(4, 2),
                           Bundle.ext_oneapi_get_kernel("copy"));
    });
    EXPECT(To.get_host_access()[0] == 5 && To.get_host_access()[3] == 8);
    run("copy", SingleTask(), nullptr, Out);
    EXPECT(int(Out[0]) == -1);
  }

  void wrongArguments() {
    SingleTask One;
    EXPECT_FAILS(kernel_argument, "not given argument 1",
                 run("copy", One, Out));
    EXPECT_FAILS(kernel_argument, "no argument 2",
                 run("copy", One, Out, Out, Out));
    EXPECT_FAILS(kernel_argument, "8 bytes as argument 1, and was given 4",
                 run("copy", One, Out, 1));
    EXPECT_FAILS(kernel_argument, "local_accessor as argument 1",
                 run("reverse", One, Out, Out, Out));
    EXPECT_FAILS(kernel_argument, "local_accessor as argument 0",
                 Queue.submit([&](sycl::handler &Handler) {
                   Handler.set_args(sycl::local_accessor<int>(1, Handler), Out);
                   Handler.single_task(Bundle.ext_oneapi_get_kernel("copy"));
                 }));
  }
};

int main(int, char **Arguments) {
  Test Each(Arguments[1]);
  Each.dimensionsAreReversed();
  Each.subGroupSizes();
  Each.formsOfLaunch();
  Each.values();
  Each.accessors();
  Each.wrongArguments();
}
