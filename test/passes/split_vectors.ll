; Pieces stay interleaved, and AVX2 carries masks as 32-bit lanes. Executed by
; vectorizer/instruction_sets.cpp.
; RUN: %opt -passes=lanewise-split-vectors,lanewise-widen-masks %s | FileCheck %s

; CHECK: loop:
; CHECK-NOT: phi <8 x i1>
; CHECK-COUNT-2: fmul <8 x float>
; CHECK-COUNT-2: fadd <8 x float>
; CHECK-COUNT-2: @llvm.masked.store.v8f32
; CHECK: sext <8 x i1> {{.*}} to <8 x i32>
; CHECK: or <8 x i32>
; CHECK: icmp ne i8
define void @halve(ptr %p) "target-features"="+avx2,+fma" {
entry:
  br label %loop
loop:
  %active = phi <16 x i1> [ splat (i1 true), %entry ], [ %more, %loop ]
  %x = load <16 x float>, ptr %p, align 4
  %half = fmul <16 x float> %x, splat (float 0.5)
  %next = fadd <16 x float> %half, splat (float 1.0)
  call void @llvm.masked.store.v16f32.p0(<16 x float> %next, ptr align 4 %p, <16 x i1> %active)
  %more = fcmp ogt <16 x float> %next, splat (float 4.0)
  %bits = bitcast <16 x i1> %more to i16
  %any = icmp ne i16 %bits, 0
  br i1 %any, label %loop, label %done
done:
  ret void
}
