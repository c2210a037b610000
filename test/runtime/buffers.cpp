// Where a buffer's contents come from, and where they go.
// RUN: %cxx %s -o %t && %t
#include <sycl/sycl.hpp>

#include "check.h"
#include "gate.h"

#include <list>
#include <sstream>

using Ints = std::vector<int>;

template <typename Buffer> sycl::event increment(Buffer &Data) {
  return sycl::queue().submit([&](sycl::handler &H) {
    sycl::accessor All(Data, H);
    H.single_task([=] {
      for (int &Value : All)
        ++Value;
    });
  });
}

template <typename Buffer> Ints contents(Buffer &Data) {
  sycl::host_accessor All(Data, sycl::read_only);
  return {All.begin(), All.end()};
}

/// Returns the host data after a buffer of it has been set up and incremented.
template <typename Function> Ints hostDataAfter(Function SetUp) {
  Ints Host = {1, 2};
  {
    sycl::buffer Data(Host);
    SetUp(Data);
    increment(Data);
    EXPECT(contents(Data) == Ints{2, 3});
  }
  return Host;
}

void testWriteBack() {
  EXPECT(hostDataAfter([](auto &) {}) == Ints{2, 3});
  EXPECT(hostDataAfter([](auto &B) { B.set_write_back(false); }) == Ints{1, 2});
  EXPECT(hostDataAfter([](auto &B) { B.set_final_data(); }) == Ints{1, 2});

  Ints Other;
  EXPECT(hostDataAfter([&](auto &B) {
           B.set_final_data(std::back_inserter(Other));
         }) == Ints{1, 2});
  EXPECT(Other == Ints{2, 3});

  std::shared_ptr<int[]> Shared(new int[2]());
  hostDataAfter([&](auto &B) { B.set_final_data(std::weak_ptr(Shared)); });
  EXPECT(Shared[1] == 3);
  hostDataAfter([&](auto &B) {
    B.set_final_data(std::weak_ptr(Shared));
    Shared.reset();
  });

  // Nothing is written back unless an accessor wrote, or the program insists.
  Ints Source = {7, 8};
  sycl::buffer(Source.begin(), Source.end()).set_final_data(Other.data());
  EXPECT(Other == Ints{2, 3});
  {
    sycl::buffer Data(Source.begin(), Source.end());
    Data.set_final_data(Other.data());
    Data.set_write_back();
  }
  EXPECT(Other == Source);
}

void testSources() {
  static const int Constant[] = {1, 2};
  sycl::buffer FromConstant(Constant, sycl::range(2));
  increment(FromConstant);
  EXPECT(contents(FromConstant) == Ints{2, 3});

  std::list<int> List = {4, 5};
  sycl::buffer FromList(List.begin(), List.end());
  EXPECT(contents(FromList) == Ints{4, 5});

  std::istringstream Text("6 7 8");
  sycl::buffer<int> FromStream(std::istream_iterator<int>{Text},
                               std::istream_iterator<int>());
  EXPECT(contents(FromStream) == Ints{6, 7, 8});

  auto Shared = std::make_shared<int>(1);
  {
    sycl::buffer<int> FromShared(Shared, 1);
    increment(FromShared);
    EXPECT(Shared.use_count() > 1);
  }
  EXPECT(*Shared == 2 && Shared.use_count() == 1);

  sycl::buffer<int> FromUnique(std::make_unique<int>(9), 1);
  EXPECT(contents(FromUnique) == Ints{9});

  sycl::buffer<int> Empty(0);
  increment(Empty);
  EXPECT(contents(Empty).empty());

  sycl::buffer<int, 2> Huge({1ul << 40, 1ul << 40});
  EXPECT_THROWS(memory_allocation, increment(Huge));
}

template <typename T> struct CountingAllocator {
  using value_type = T;
  T *allocate(size_t Count) {
    *Live += Count;
    return std::allocator<T>().allocate(Count);
  }
  void deallocate(T *Data, size_t Count) {
    *Live -= Count;
    std::allocator<T>().deallocate(Data, Count);
  }
  size_t *Live;
};

void testAllocator() {
  size_t Live = 0;
  {
    sycl::buffer<int, 1, CountingAllocator<int>> Data(
        5, CountingAllocator<int>{&Live});
    increment(Data);
    EXPECT(Live == 5 && Data.get_allocator().Live == &Live);
  }
  EXPECT(Live == 0);
}

void testViews() {
  Ints Host(4 * 32);
  {
    sycl::buffer<int, 2> Whole(Host.data(), {4, 32});
    sycl::buffer<int, 2> Rows(Whole, {1, 0}, {2, 32});
    EXPECT(Rows.is_sub_buffer() && !Whole.is_sub_buffer() && Rows != Whole);
    increment(Rows);
    auto Flat = Rows.reinterpret<int, 1>();
    EXPECT(Flat.size() == 64 && Flat.is_sub_buffer());
    increment(Flat);
    EXPECT(Whole.reinterpret<char, 1>().size() == 512);

    using Sub = sycl::buffer<int, 2>;
    EXPECT_THROWS(invalid, Sub(Rows, {0, 0}, {1, 32}));
    EXPECT_THROWS(invalid, Sub(Whole, {0, 0}, {2, 16}));
    EXPECT_THROWS(invalid, Sub(Whole, {3, 0}, {2, 32}));
    EXPECT_THROWS(invalid, Whole.reinterpret<int>(sycl::range(127)));
    Sub Misaligned(Whole, {0, 1}, {1, 4});
    EXPECT_THROWS(invalid, increment(Misaligned));
  }
  for (size_t I = 0; I < Host.size(); ++I)
    EXPECT(Host[I] == (I >= 32 && I < 96 ? 2 : 0));
}

void testProperties() {
  using namespace sycl::property::buffer;
  int Host = 0;
  {
    sycl::buffer<int> InPlace(&Host, 1, use_host_ptr());
    InPlace.set_write_back(false);
    EXPECT(&sycl::host_accessor(InPlace)[0] == &Host);
    EXPECT(InPlace.has_property<use_host_ptr>());
    EXPECT_THROWS(invalid, InPlace.get_property<use_mutex>());
  }

  std::mutex Mutex;
  sycl::buffer<int> Guarded(&Host, 1, use_mutex(Mutex));
  std::unique_lock Lock(Mutex);
  sycl::event Event = increment(Guarded);
  Host = 10;
  EXPECT(!isComplete(Event));
  Lock.unlock();
  Event.wait();
  Lock.lock();
  EXPECT(Host == 11);
  Lock.unlock();

  sycl::context Other;
  sycl::buffer<int> Bound(1, context_bound(Other));
  EXPECT(Bound.get_property<context_bound>().get_context() == Other);
}

int main() {
  testWriteBack();
  testSources();
  testAllocator();
  testViews();
  testProperties();
}
