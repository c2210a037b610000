// Group loads and stores, byte dot products, and the small device queries.
// RUN: %cxx %s -o %t && %t

#include <sycl/ext/oneapi/bfloat16.hpp>
#include <sycl/ext/oneapi/dot_product.hpp>
#include <sycl/ext/oneapi/experimental/group_load_store.hpp>
#include <sycl/sycl.hpp>

#include "Inputs/kernel_check.h"

namespace oneapi = sycl::ext::oneapi;
namespace syclex = oneapi::experimental;

void testLoadAndStore() {
  constexpr int Items = 24, Each = 3, Count = Items * Each;
  int *In = shared<int>(Count), *Out = shared<int>(2 * Count + Items);
  for (int I = 0; I < Count; ++I)
    In[I] = I;
  queue()
      .parallel_for(sycl::nd_range<1>(Items, Items),
                    [=](sycl::nd_item<1> It) {
                      const syclex::properties Striped{
                          syclex::data_placement_striped, syclex::full_group};
                      int Array[Each], One = 0;
                      sycl::int3 Vector;
                      syclex::group_load(It.get_group(), In, sycl::span{Array});
                      syclex::group_load(It.get_group(), In, Vector, Striped);
                      syclex::group_load(It.get_group(), In + 5, One);
                      syclex::group_store(It.get_group(), sycl::span{Array},
                                          Out, Striped);
                      syclex::group_store(It.get_group(), Vector, Out + Count);
                      syclex::group_store(It.get_group(), One,
                                          Out + Count + Count);
                    })
      .wait();
  for (int Item = 0; Item < Items; ++Item) {
    for (int I = 0; I < Each; ++I) {
      EXPECT(Out[I * Items + Item] == Item * Each + I);
      EXPECT(Out[Count + Item * Each + I] == I * Items + Item);
    }
    EXPECT(Out[2 * Count + Item] == Item + 5);
  }
}

void testDotProduct() {
  int *Out = shared<int>(3);
  queue()
      .single_task([=, Word = 0xFF020304U] {
        Out[0] = oneapi::dot_acc(Word, 0x01010101, 7);
        Out[1] = oneapi::dot_acc(int(Word), 0x01010101U, 7);
        Out[2] =
            oneapi::dot_acc(sycl::char4(-1, 2, 3, 4), sycl::uchar4(200), 0);
      })
      .wait();
  EXPECT(Out[0] == 271 && Out[1] == 15 && Out[2] == 1600);
}

void testQueries() {
  EXPECT(syclex::fmax(oneapi::bfloat16(1), oneapi::bfloat16(2)) == 2);
  const sycl::device Device = queue().get_device();
  EXPECT(Device.get_info<oneapi::info::device::num_compute_units>() ==
         Device.get_info<sycl::info::device::max_compute_units>());
  EXPECT(Device.get_info<syclex::info::device::max_work_groups<3>>()[0] >
         65535);
  EXPECT(!Device.ext_oneapi_can_access_peer(Device));
  EXPECT_THROWS(feature_not_supported,
                Device.ext_oneapi_enable_peer_access(Device));
  EXPECT_THROWS(invalid, Device.ext_oneapi_disable_peer_access(Device));
}

int main() {
  testLoadAndStore();
  testDotProduct();
  testQueries();
}
