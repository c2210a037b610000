; Executed by vectorizer/chunks.cpp.
; RUN: %opt -passes=lanewise-mark-row-loops,lanewise-simplify-kernels,lanewise-vectorize %s | FileCheck %s

declare i32 @__lanewise_sub_group_local_id() memory(none) speculatable nounwind willreturn

; CHECK-LABEL: @row_sum(
; CHECK-COUNT-8: load <4 x i32>
; The remainder gathers.
; CHECK: @llvm.masked.gather.v4f32
define void @row_sum(ptr %p, i64 %pitch) #0 !intel_reqd_sub_group_size !{i32 4} {
entry:
  %lane = call i32 @__lanewise_sub_group_local_id()
  %id = zext i32 %lane to i64
  %start = mul i64 %id, %pitch
  %row = getelementptr float, ptr %p, i64 %start
  br label %loop
loop:
  %column = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %place = getelementptr float, ptr %row, i64 %column
  %value = load float, ptr %place
  %more = fadd float %sum, %value
  %next = add nuw i64 %column, 1
  %done = icmp eq i64 %next, %pitch
  br i1 %done, label %exit, label %loop
exit:
  store float %more, ptr %row
  ret void
}

attributes #0 = { "lanewise-kernel"="range" }
