// Reductions and scans over groups agree with a loop, for builtin types and for
// those that are built from shuffles. The last sub-group is partial.
// RUN: %cxx %s -o %t
// RUN: env LANEWISE_CPU_SUB_GROUP_SIZE=1 %t
// RUN: env LANEWISE_CPU_SUB_GROUP_SIZE=16 %t

#include <sycl/sycl.hpp>

#include "Inputs/kernel_check.h"

#include <complex>

constexpr size_t Count = 101;
constexpr size_t GroupSize = 2 * 35;

template <typename T, typename Op>
static T fold(const T *In, size_t Size, T Initial, Op Combine) {
  for (size_t I = 0; I < Size; ++I)
    Initial = Combine(Initial, In[I]);
  return Initial;
}

/// `Out` has room for 2 * Count values, for this group alone.
template <typename Group, typename T, typename Op>
static void checkGroup(Group G, const T *In, T *Out, T Initial, Op Combine) {
  const size_t Own = G.get_local_linear_id(), Size = G.get_local_linear_range();
  const T X = In[Own];
  assert(sycl::reduce_over_group(G, X, Combine) ==
         fold(In + 1, Size - 1, In[0], Combine));
  assert(sycl::inclusive_scan_over_group(G, X, Combine, Initial) ==
         fold(In, Own + 1, Initial, Combine));
  assert(sycl::exclusive_scan_over_group(G, X, Initial, Combine) ==
         fold(In, Own, Initial, Combine));
  if constexpr (sycl::has_known_identity_v<Op, T>)
    assert(sycl::exclusive_scan_over_group(G, X, Combine) ==
           fold(In, Own, sycl::known_identity_v<Op, T>, Combine));
  if (!Out)
    return;

  for (size_t Length = 0; Length <= Count; Length += Length ? Count - 3 : 3)
    assert(sycl::joint_reduce(G, In, In + Length, Initial, Combine) ==
           fold(In, Length, Initial, Combine));
  assert(sycl::joint_inclusive_scan(G, In, In + Count, Out, Combine) ==
         Out + Count);
  sycl::joint_exclusive_scan(G, In, In + Count, Out + Count, Initial, Combine);
  for (size_t I = 0; I < Count; ++I)
    assert(Out[I] == fold(In + 1, I, In[0], Combine) &&
           Out[Count + I] == fold(In, I, Initial, Combine));
}

template <bool Joint, typename T, typename Op, typename Function>
static void check(T Initial, Op Combine, Function Element) {
  T *In = shared<T>(Count, Initial);
  for (size_t I = 0; I < Count; ++I)
    In[I] = static_cast<T>(Element(static_cast<int>(I * 37 % Count)));
  T *Out = shared<T>(2 * Count * (GroupSize + 1), Initial);
  runGroups<2>({2, 35}, {2, 35}, [=](sycl::nd_item<2> Item) {
    const sycl::sub_group Lanes = Item.get_sub_group();
    T *Own = Out + 2 * Count * (Lanes.get_group_linear_id() + 1);
    checkGroup(Item.get_group(), In, Joint ? Out : nullptr, Initial, Combine);
    checkGroup(Lanes, In, Joint ? Own : nullptr, Initial, Combine);
  });
}

/// x -> Scale * x + Offset. Composing these does not commute.
struct Affine {
  uint32_t Scale, Offset;
  bool operator==(const Affine &Other) const {
    return Scale == Other.Scale && Offset == Other.Offset;
  }
};

int main() {
  const auto Centred = [](int X) { return X - 50; };
  check<true>(7, sycl::plus<>(), Centred);
  check<false>(-3.0, sycl::maximum<double>(), Centred);
  check<false>(uint8_t{250}, sycl::minimum<>(), [](int X) { return 255 - X; });
  check<false>(3UL, std::multiplies<>(), [](int X) { return X | 1; });
  check<false>(false, sycl::logical_or<bool>(), [](int X) { return X == 10; });
#ifndef DEVICE_LACKS_FP16
  check<false>(sycl::half(1), sycl::plus<sycl::half>(),
               [](int X) { return X % 8; });
#endif
  check<false>(std::complex<float>(1, 2), sycl::plus<>(),
               [](int X) { return std::complex<float>(X, -X); });
  check<true>(5, [](int X, int Y) { return X ^ Y; }, Centred);
  check<false>(
      Affine{3, 4},
      [](Affine F, Affine G) {
        return Affine{F.Scale * G.Scale, F.Offset * G.Scale + G.Offset};
      },
      [](uint32_t X) { return Affine{X | 1, X}; });

  runGroups<1>(GroupSize, GroupSize, [](sycl::nd_item<1> Item) {
    const int Own = Item.get_local_id(0);
    assert(
        equal(sycl::reduce_over_group(Item.get_group(), sycl::int2(Own, -Own),
                                      sycl::maximum<>()),
              sycl::int2(GroupSize - 1, 0)));
  });
}
