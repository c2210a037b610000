; Executed by kernel-api/math-accuracy.cpp.
; RUN: %opt -passes=lanewise-inline-math %s | FileCheck %s

; CHECK-LABEL: @fused(
; CHECK-NOT: @llvm.exp.
; CHECK: @llvm.fma.f32
; CHECK: @llvm.pow.f32
define void @fused(ptr %closure) #0 {
  %x = load float, ptr %closure
  %grown = call float @llvm.exp.f32(float %x)
  %raised = call float @llvm.pow.f32(float %grown, float %x)
  store float %raised, ptr %closure
  ret void
}

; CHECK-LABEL: @unfused(
; CHECK: @llvm.exp.f32
define void @unfused(ptr %closure) #1 {
  %x = load float, ptr %closure
  %grown = call float @llvm.exp.f32(float %x)
  store float %grown, ptr %closure
  ret void
}

attributes #0 = { "lanewise-kernel"="range" "target-features"="+avx2,+fma" }
attributes #1 = { "lanewise-kernel"="range" "target-features"="+sse4.2" }
