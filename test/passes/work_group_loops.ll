; What crosses a barrier is recomputed, shared or kept for each vector. Executed
; by vectorizer/barriers.cpp.
; RUN: %opt -passes=lanewise-map-work-items-to-lanes,lanewise-mark-local-atomics,lanewise-vectorize,lanewise-build-work-group-loops,lanewise-lower-local-atomics %s | FileCheck %s

declare i64 @__lanewise_local_id(i32)
declare ptr @__lanewise_local_memory()
declare void @__lanewise_barrier(i32) convergent

; Only %x needs room in each vector's state: 8 floats.
; CHECK: @lanewise.kernel.exchange = constant {{.*}} { ptr @exchange, i32 8, i32 8, i64 0, i64 32, i64 0 }
; CHECK: define internal void @exchange(ptr noalias %0, ptr noalias %1, i64 %2, i64 %3, ptr noalias align 128 %4, ptr noalias align 128 %5)
; CHECK-NOT: __lanewise
; CHECK-NOT: atomicrmw
; CHECK-COUNT-2: icmp ult i64 {{.*}}, 64
define void @exchange(ptr %closure) #0 !intel_reqd_sub_group_size !0 !reqd_work_group_size !1 {
  %p = load ptr, ptr %closure
  %id = call i64 @__lanewise_local_id(i32 0)
  %address = getelementptr float, ptr %p, i64 %id
  %x = load float, ptr %address
  %shared = load float, ptr %p
  %local = call ptr @__lanewise_local_memory()
  %old = atomicrmw add ptr %local, i32 1 monotonic
  call void @__lanewise_barrier(i32 1)
  %sum = fadd float %x, %shared
  store float %sum, ptr %address
  ret void
}

attributes #0 = { "lanewise-kernel"="nd_range" }
!0 = !{i32 8}
!1 = !{i32 64, i32 1, i32 1}
