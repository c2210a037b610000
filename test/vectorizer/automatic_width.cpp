// What the cost model makes of a few kinds of kernel. The benchmarks, which run
// at `automatic` in the tests too, execute the same kinds.
// RUN: %cxx -fsycl-default-sub-group-size=automatic -march=x86-64-v4 -fsycl-targets=native_cpu \
// RUN:   -Rpass=lanewise-sub-group-size -c %s -o %t.o 2>&1 | FileCheck %s
#include <sycl/sycl.hpp>

void launch(sycl::queue &Queue, float *Data, const int *Indices, int Count) {
  // CHECK-DAG: 'LongChain' has sub-group size 64 on native_cpu: automatic;
  Queue.parallel_for<class LongChain>(Count, [=](sycl::id<1> Id) {
    float Sum = Data[Id];
    for (int Step = 0; Step < Count; ++Step)
      Sum = Sum * Sum + 1;
    Data[Id] = Sum;
  });
  // CHECK-DAG: 'RowEach' has sub-group size 1 on native_cpu: automatic;
  Queue.parallel_for<class RowEach>(Count, [=](sycl::id<1> Id) {
    for (int Column = 1; Column < Count; ++Column)
      Data[Id * Count + Column] *= 2;
  });
  // CHECK-DAG: 'RowSum' has sub-group size {{8|16}} on native_cpu: automatic;
  Queue.parallel_for<class RowSum>(Count, [=](sycl::id<1> Id) {
    float Sum = 0;
    for (int Column = 1; Column < Count; ++Column)
      Sum += Data[Id * Count + Column];
    Data[Id * Count] = Sum;
  });
  // CHECK-DAG: 'SparseRow' has sub-group size 1 on native_cpu: automatic;
  Queue.parallel_for<class SparseRow>(Count, [=](sycl::id<1> Id) {
    float Sum = 0;
    for (int At = Indices[Id]; At < Indices[Id + 1]; ++At)
      Sum += Data[At] * Data[Indices[At]];
    Data[Id] = Sum;
  });
  // CHECK-DAG: 'CostlyOutsideLoop' has sub-group size {{8|16|32|64}} on native_cpu: automatic;
  Queue.parallel_for<class CostlyOutsideLoop>(Count, [=](sycl::id<1> Id) {
    float Sum = 0;
    for (int At = Indices[Id]; At < Indices[Id + 1]; ++At)
      Sum += Data[At] * Data[Indices[At]];
    Data[Id] = sycl::exp(Sum);
  });
  // CHECK-DAG: 'SmallGroup' has sub-group size 4 on native_cpu: automatic;
  Queue.parallel_for<class SmallGroup>(
      sycl::nd_range<1>(Count, 4),
      [=](sycl::nd_item<1> Item) [[sycl::reqd_work_group_size(4)]] {
        Data[Item.get_global_id(0)] = sycl::sqrt(Data[Item.get_global_id(0)]);
      });
  // CHECK-DAG: 'Alone' has sub-group size 1 on native_cpu: automatic;
  Queue.single_task<class Alone>([=] {
    for (int Index = 0; Index < Count; ++Index)
      Data[Index] += 1;
  });
}
