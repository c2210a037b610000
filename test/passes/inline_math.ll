; Executed by vectorizer/inline_math.cpp.
; RUN: %opt -passes=lanewise-inline-math %s | FileCheck %s

; CHECK-LABEL: @fused(
; CHECK-NOT: @llvm.exp.
; CHECK: @llvm.fma.f32
; CHECK: @llvm.atan2.f32
define void @fused(ptr %closure) #0 {
  %x = load float, ptr %closure
  %grown = call float @llvm.exp.f32(float %x)
  %angle = call float @llvm.atan2.f32(float %grown, float %x)
  store float %angle, ptr %closure
  ret void
}

; The pair has one test for large angles.
; CHECK-LABEL: @pair(
; CHECK: br i1
; CHECK-NOT: br i1
define void @pair(ptr %closure) #0 {
  %x = load float, ptr %closure
  %cosine = call float @llvm.cos.f32(float %x)
  %sine = call float @llvm.sin.f32(float %x)
  %ratio = fdiv float %sine, %cosine
  store float %ratio, ptr %closure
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
