; From ids and work-group collectives to lanes. Executed by
; vectorizer/barriers.cpp.
; RUN: %opt -passes=lanewise-flatten-kernels,lanewise-bound-queries,lanewise-simplify-kernels,lanewise-choose-vector-widths,lanewise-expand-work-group-collectives,lanewise-bound-work,lanewise-map-work-items-to-lanes %s | FileCheck %s

declare i64 @__lanewise_local_id(i32)
declare i64 @__lanewise_local_size(i32)
declare i32 @__lanewise_reduce_i32(i32, i32, i32)

; The size is folded, a sub-group's total joins the group's, and one barrier does.
; CHECK: define void @total({{.*}}) [[TOTAL:#[0-9]+]]
; CHECK-NOT: @__lanewise_local_size
; CHECK: call {{.*}} @__lanewise_first_id.narrow(i32 0)
; CHECK: call i32 @__lanewise_reduce_i32(i32 0,
; CHECK: call void @__lanewise_barrier(i32 1)
; CHECK-NOT: call void @__lanewise_barrier
; CHECK: ret void
define void @total(ptr %closure) #0 !intel_reqd_sub_group_size !{i32 8} !reqd_work_group_size !{i32 12, i32 2, i32 1} {
  %out = load ptr, ptr %closure
  %id = call i64 @__lanewise_local_id(i32 0)
  %size = call i64 @__lanewise_local_size(i32 0)
  %sum = add i64 %id, %size
  %value = trunc i64 %sum to i32
  %total = call i32 @__lanewise_reduce_i32(i32 1, i32 %value, i32 0)
  store i32 %total, ptr %out
  ret void
}

; Only a kernel that can see its sub-groups has vectors that span rows.
; CHECK: define void @observer({{.*}}) [[OBSERVER:#[0-9]+]]
; CHECK: urem i32 {{.*}}, 12
define void @observer(ptr %closure) #0 !intel_reqd_sub_group_size !{i32 8} !reqd_work_group_size !{i32 12, i32 2, i32 1} {
  %out = load ptr, ptr %closure
  %id = call i64 @__lanewise_local_id(i32 0)
  %value = trunc i64 %id to i32
  %total = call i32 @__lanewise_reduce_i32(i32 0, i32 %value, i32 0)
  store i32 %total, ptr %out
  ret void
}

; Each lane's atomic counts, or `submit` would run a long kernel on one core.
; CHECK: define void @counter({{.*}}) [[COUNTER:#[0-9]+]]
define void @counter(ptr %closure) #0 !intel_reqd_sub_group_size !{i32 64} {
  %out = load ptr, ptr %closure
  %id = call i64 @__lanewise_local_id(i32 0)
  %place = getelementptr i32, ptr %out, i64 %id
  %old = atomicrmw add ptr %place, i32 1 monotonic
  ret void
}

; CHECK: attributes [[TOTAL]] = { "lanewise-dimensions"="2" "lanewise-kernel"="nd_range" "lanewise-reported-size"="8" "lanewise-work-bound"=
; CHECK: attributes [[OBSERVER]] = { {{.*}}"lanewise-flat-group"
; CHECK: attributes [[COUNTER]] = { {{.*}}"lanewise-work-bound"="{{[0-9][0-9][0-9][0-9]}}"
attributes #0 = { "lanewise-kernel"="nd_range" "lanewise-dimensions"="2" }
