; Uniform branches stay branches, and divergent ones become masks. Executed by
; vectorizer/control_flow.cpp.
; RUN: %opt -passes=lanewise-vectorize %s | FileCheck %s

declare i32 @__lanewise_sub_group_local_id() memory(none) speculatable nounwind willreturn

; CHECK-LABEL: @uniform_loop(
; CHECK: phi <4 x i32>
; CHECK-NOT: <4 x i1>
; CHECK: [[MORE:%.*]] = icmp ult i32
; CHECK: br i1 [[MORE]]
; CHECK: store <4 x i32>
define void @uniform_loop(ptr %p) #0 !intel_reqd_sub_group_size !0 {
entry:
  %lane = call i32 @__lanewise_sub_group_local_id()
  %count = load i32, ptr %p
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi i32 [ %lane, %entry ], [ %square, %loop ]
  %square = mul i32 %x, %x
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  %wide = zext i32 %lane to i64
  %address = getelementptr i32, ptr %p, i64 %wide
  store i32 %square, ptr %address
  ret void
}

; The counter stays scalar inside the loop; each lane keeps it as it leaves.
; CHECK-LABEL: @divergent_loop(
; CHECK: phi i32
; CHECK: select <4 x i1> {{.*}}, <4 x i32>
; CHECK: bitcast <4 x i1> {{.*}} to i4
; CHECK: store <4 x i32>
define void @divergent_loop(ptr %p) #0 !intel_reqd_sub_group_size !0 {
entry:
  %lane = call i32 @__lanewise_sub_group_local_id()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %lane
  br i1 %more, label %loop, label %done
done:
  %wide = zext i32 %lane to i64
  %address = getelementptr i32, ptr %p, i64 %wide
  store i32 %next, ptr %address
  ret void
}

; Idle lanes divide by 1 and store nothing, and the scalar load waits for a lane.
; CHECK-LABEL: @idle_lanes(
; CHECK: [[MASK:%.*]] = icmp ne <4 x i32>
; CHECK: br i1
; CHECK: load i32, ptr %p
; CHECK: [[DIVISOR:%.*]] = select <4 x i1> [[MASK]], {{.*}} splat (i32 1)
; CHECK: udiv <4 x i32> {{.*}}, [[DIVISOR]]
; CHECK: @llvm.masked.store.v4i32.p0({{.*}}, <4 x i1> [[MASK]])
define void @idle_lanes(ptr %p) #0 !intel_reqd_sub_group_size !0 {
entry:
  %lane = call i32 @__lanewise_sub_group_local_id()
  %wide = zext i32 %lane to i64
  %address = getelementptr i32, ptr %p, i64 %wide
  %x = load i32, ptr %address
  %nonzero = icmp ne i32 %x, 0
  br i1 %nonzero, label %divide, label %done
divide:
  %total = load i32, ptr %p
  %share = udiv i32 %total, %x
  store i32 %share, ptr %address
  br label %done
done:
  ret void
}

attributes #0 = { "lanewise-kernel"="nd_range" }
!0 = !{i32 4}
