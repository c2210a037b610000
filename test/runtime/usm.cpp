// RUN: %cxx %s -o %t && %t
#include <sycl/sycl.hpp>

#include "check.h"

using sycl::usm::alloc;

void testKind(sycl::queue &Q, alloc Kind, size_t Bytes, size_t Alignment) {
  auto *Block =
      static_cast<char *>(sycl::aligned_alloc(Alignment, Bytes, Q, Kind));
  EXPECT(Block && uintptr_t(Block) % std::max<size_t>(Alignment, 128) == 0);
  Q.single_task([=] { Block[0] = Block[Bytes - 1] = 1; }).wait();
  sycl::context Context = Q.get_context();
  EXPECT(sycl::get_pointer_type(Block + Bytes - 1, Context) == Kind);
  EXPECT(sycl::get_pointer_type(Block + Bytes, Context) == alloc::unknown);
  EXPECT(sycl::get_pointer_type(Block, sycl::context()) == alloc::unknown);
  EXPECT(sycl::get_pointer_device(Block, Context) == Q.get_device());
  sycl::free(Block, Q);
  EXPECT(sycl::get_pointer_type(Block, Context) == alloc::unknown);
}

void testFailures(sycl::queue &Q) {
  EXPECT(!sycl::malloc_device(1ul << 50, Q));
  EXPECT(!sycl::malloc_shared<double>(SIZE_MAX / 4, Q));
  EXPECT(!sycl::aligned_alloc_host(48, 100, Q));
  EXPECT(!sycl::malloc_host(0, Q));
  sycl::free(nullptr, Q);
  int Local;
  EXPECT_THROWS(invalid, sycl::free(&Local, Q));
  EXPECT_THROWS(invalid, sycl::get_pointer_device(&Local, Q.get_context()));
}

void testAllocator(sycl::queue &Q) {
  using Allocator = sycl::usm_allocator<int, alloc::shared, 256>;
  std::vector<int, Allocator> Values(100, 1, Q);
  EXPECT(uintptr_t(Values.data()) % 256 == 0);
  EXPECT(sycl::get_pointer_type(&Values[9], Q.get_context()) == alloc::shared);
  auto Moved = std::move(Values);
  EXPECT(Moved.get_allocator() == Allocator(Q));
  EXPECT(Allocator(Q) != sycl::usm_allocator<int, alloc::host, 256>(Q));
  EXPECT_THROWS(memory_allocation, Allocator(Q).allocate(1ul << 50));
}

int main() {
  sycl::queue Q;
  for (alloc Kind : {alloc::host, alloc::device, alloc::shared})
    for (size_t Bytes : {1, 5000, 1 << 20, 2 << 20, 5'000'001})
      for (size_t Alignment : {0, 8, 4096, 4 << 20})
        testKind(Q, Kind, Bytes, Alignment);
  testFailures(Q);
  testAllocator(Q);
}
