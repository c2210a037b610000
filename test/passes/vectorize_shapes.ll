; Uniform values stay scalar, and addresses become the cheapest access that is
; right. Executed by vectorizer/memory.cpp.
; RUN: %opt -passes=lanewise-vectorize %s | FileCheck %s

declare i32 @__lanewise_sub_group_local_id() memory(none) speculatable nounwind willreturn

; CHECK-LABEL: @consecutive(
; CHECK: [[FACTOR:%.*]] = load float, ptr %p
; CHECK: [[X:%.*]] = load <8 x float>, ptr
; CHECK: fmul <8 x float> [[X]],
; CHECK: store <8 x float>
define void @consecutive(ptr %p) #0 !intel_reqd_sub_group_size !0 {
  %lane = call i32 @__lanewise_sub_group_local_id()
  %factor = load float, ptr %p
  %index = add nsw i32 %lane, 5
  %wide = sext i32 %index to i64
  %address = getelementptr float, ptr %p, i64 %wide
  %x = load float, ptr %address
  %y = fmul float %x, %factor
  store float %y, ptr %address
  ret void
}

; Unsigned arithmetic may wrap between two lanes, so a scalar test decides.
; CHECK-LABEL: @may_wrap(
; CHECK: icmp ule i32
; CHECK: store <8 x i32>
; CHECK: @llvm.masked.scatter.v8i32
define void @may_wrap(ptr %p) #0 !intel_reqd_sub_group_size !0 {
  %lane = call i32 @__lanewise_sub_group_local_id()
  %start = load i32, ptr %p
  %index = add i32 %lane, %start
  %wide = zext i32 %index to i64
  %address = getelementptr i32, ptr %p, i64 %wide
  store i32 1, ptr %address
  ret void
}

; CHECK-LABEL: @loaded_index(
; CHECK: load <8 x i64>
; CHECK: @llvm.masked.gather.v8i64
define void @loaded_index(ptr %p) #0 !intel_reqd_sub_group_size !0 {
  %lane = call i32 @__lanewise_sub_group_local_id()
  %wide = zext i32 %lane to i64
  %address = getelementptr i64, ptr %p, i64 %wide
  %index = load i64, ptr %address
  %far = getelementptr i64, ptr %p, i64 %index
  %x = load i64, ptr %far
  store i64 %x, ptr %address
  ret void
}

; Two of three fields are read, by one load that skips the third.
; CHECK-LABEL: @fields(
; CHECK: @llvm.masked.load.v24f32.p0({{.*}} <i1 true, i1 true, i1 false, i1 true,
; CHECK-NOT: load
; CHECK: ret void
define void @fields(ptr %p) #0 !intel_reqd_sub_group_size !0 {
  %lane = call i32 @__lanewise_sub_group_local_id()
  %wide = zext i32 %lane to i64
  %x.at = getelementptr [3 x float], ptr %p, i64 %wide, i64 0
  %y.at = getelementptr [3 x float], ptr %p, i64 %wide, i64 1
  %x = load float, ptr %x.at
  %y = load float, ptr %y.at
  %sum = fadd float %x, %y
  %out = getelementptr float, ptr %p, i64 %wide
  store float %sum, ptr %out
  ret void
}

; A loop that strides through memory fetches ahead for the next vector.
; CHECK-LABEL: @group_stride(
; CHECK: @llvm.prefetch
; CHECK: load <8 x i32>
define void @group_stride(ptr %closure) #0 !intel_reqd_sub_group_size !0 {
entry:
  %p = load ptr, ptr %closure
  %lane = call i32 @__lanewise_sub_group_local_id()
  %wide = zext i32 %lane to i64
  br label %loop
loop:
  %row = phi i64 [ 0, %entry ], [ %next, %loop ]
  %address = getelementptr [256 x i32], ptr %p, i64 %row, i64 %wide
  %x = load i32, ptr %address
  %y = add i32 %x, 1
  store i32 %y, ptr %address
  %next = add i64 %row, 1
  %more = icmp ult i64 %next, 1000
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @one_counter(
; CHECK: atomicrmw add ptr %p, i32 8 monotonic
; CHECK-NOT: atomicrmw
define void @one_counter(ptr %p) #0 !intel_reqd_sub_group_size !0 {
  %old = atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

; Lanes that expect what the first one replaced need no exchange of their own.
; Executed by kernel-api/atomics.cpp.
; CHECK-LABEL: @one_exchange(
; CHECK: cmpxchg ptr %p, i32 0, i32 1
; CHECK: icmp eq <8 x i32>
; CHECK: br i1
define void @one_exchange(ptr %p) #0 !intel_reqd_sub_group_size !0 {
  %result = cmpxchg ptr %p, i32 0, i32 1 monotonic monotonic
  %old = extractvalue { i32, i1 } %result, 0
  store i32 %old, ptr %p
  ret void
}

attributes #0 = { "lanewise-kernel"="nd_range" "target-features"="+avx2,+fma" }
!0 = !{i32 8}
