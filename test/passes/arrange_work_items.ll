; Executed by vectorizer/arrangement.cpp.
; RUN: %opt -passes=lanewise-flatten-kernels,lanewise-bound-queries,lanewise-simplify-kernels,lanewise-choose-vector-widths %s | FileCheck %s

declare i64 @__lanewise_global_id(i32)
declare i64 @__lanewise_group_id(i32)
declare i64 @__lanewise_local_id(i32)

; CHECK: define void @turned({{.*}}) [[TURNED:#[0-9]+]]
; CHECK: @__lanewise_global_id.narrow(i32 1)
; CHECK: @__lanewise_global_id.narrow(i32 0)
define void @turned(ptr %closure) #0 !intel_reqd_sub_group_size !0 {
  %out = load ptr, ptr %closure
  %x = call i64 @__lanewise_global_id(i32 0)
  %y = call i64 @__lanewise_global_id(i32 1)
  %place = getelementptr [1000 x i32], ptr %out, i64 %x, i64 %y
  store i32 1, ptr %place
  ret void
}

; CHECK: define void @merged({{.*}}) [[MERGED:#[0-9]+]]
; CHECK-NOT: @__lanewise_group_id
; CHECK: @__lanewise_global_id.narrow(i32 0)
define void @merged(ptr %closure) #1 !intel_reqd_sub_group_size !0 !reqd_work_group_size !1 {
  %out = load ptr, ptr %closure
  %group = call i64 @__lanewise_group_id(i32 0)
  %local = call i64 @__lanewise_local_id(i32 0)
  %start = mul i64 %group, 4
  %id = add i64 %start, %local
  %place = getelementptr i32, ptr %out, i64 %id
  store i32 1, ptr %place
  ret void
}

; CHECK: define void @sees_its_group({{.*}}) [[APART:#[0-9]+]]
define void @sees_its_group(ptr %closure) #1 !intel_reqd_sub_group_size !0 !reqd_work_group_size !1 {
  %out = load ptr, ptr %closure
  %group = call i64 @__lanewise_group_id(i32 0)
  %id = call i64 @__lanewise_global_id(i32 0)
  %place = getelementptr i64, ptr %out, i64 %id
  store i64 %group, ptr %place
  ret void
}

; CHECK: attributes [[TURNED]] = { {{.*}} "lanewise-vector-dimension"="1"
; CHECK: attributes [[MERGED]] = { {{.*}} "lanewise-merged-groups"="rows"
; CHECK: attributes [[APART]] = { {{.*}} "lanewise-long-dimensions"="1" "lanewise-named-size"
attributes #0 = { "lanewise-kernel"="range" "lanewise-dimensions"="2" "lanewise-named-size" "lanewise-long-dimensions"="3" }
attributes #1 = { "lanewise-kernel"="nd_range" "lanewise-dimensions"="1" "lanewise-named-size" "lanewise-long-dimensions"="1" }
!0 = !{i32 8}
!1 = !{i32 4, i32 1, i32 1}
