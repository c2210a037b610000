; One work-item acts for the work-group, and a barrier shows the rest what it
; did. Executed by kernel-api/hierarchical.cpp.
; RUN: %opt -passes=lanewise-flatten-kernels %s | FileCheck %s

declare void @__lanewise_work_group_scope()
declare void @__lanewise_work_item_scope()
declare i64 @__lanewise_local_id(i32)

define internal void @each(ptr %shared, ptr %out) {
  call void @__lanewise_work_item_scope()
  %id = call i64 @__lanewise_local_id(i32 0)
  %element = getelementptr i32, ptr %out, i64 %id
  %value = atomicrmw add ptr %shared, i32 1 monotonic
  store i32 %value, ptr %element
  ret void
}

; CHECK-LABEL: @kernel(
; CHECK-NOT: alloca i32
; CHECK: br i1
; CHECK: store i32 5, ptr [[SHARED:@[^,]+]]
; CHECK: @__lanewise_barrier
; CHECK: atomicrmw add ptr [[SHARED]]
define void @kernel(ptr %closure) #0 {
  %shared = alloca i32
  call void @__lanewise_work_group_scope()
  %out = load ptr, ptr %closure
  store i32 5, ptr %shared
  call void @each(ptr %shared, ptr %out)
  ret void
}

attributes #0 = { "lanewise-kernel"="nd_range" "lanewise-dimensions"="1" }
