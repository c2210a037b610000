; Executed by vectorizer/memory.cpp.
; RUN: %opt -passes=lanewise-split-memory-operations,lanewise-lay-out-private-memory,lanewise-vectorize %s | FileCheck %s

target datalayout = "e-i64:64"

declare i32 @__lanewise_sub_group_local_id() memory(none) speculatable nounwind willreturn

; With every access in view, an element of all lanes' arrays is one vector.
; CHECK-LABEL: @interleaved(
; CHECK: alloca [128 x i8], align 64, !lanewise.private
; CHECK-COUNT-4: store <8 x i32> zeroinitializer
; CHECK: load <8 x i32>
define void @interleaved(ptr %p) #0 !intel_reqd_sub_group_size !0 {
  %array = alloca [4 x i32]
  call void @llvm.memset.p0.i64(ptr align 4 %array, i8 0, i64 16, i1 false)
  %i = load i64, ptr %p
  %element = getelementptr i32, ptr %array, i64 %i
  %x = load i32, ptr %element
  store i32 %x, ptr %p
  ret void
}

; Clearing an array of doubles must not make it one of 32-bit halves.
; CHECK-LABEL: @doubles(
; CHECK-COUNT-4: store <8 x i64> zeroinitializer
define void @doubles(ptr %p) #0 !intel_reqd_sub_group_size !0 {
  %array = alloca [4 x double], align 8
  call void @llvm.memset.p0.i64(ptr align 8 %array, i8 0, i64 32, i1 false)
  %i = load i64, ptr %p
  %element = getelementptr double, ptr %array, i64 %i
  %x = load double, ptr %element, align 8
  store double %x, ptr %p
  ret void
}

; An address that escapes must point at one lane's whole array.
; CHECK-LABEL: @escapes(
; CHECK: [[ALL:%.*]] = alloca [128 x i8]
; CHECK: getelementptr {{.*}} <8 x i64> <i64 0, i64 16, i64 32,
define void @escapes(ptr %p) #0 !intel_reqd_sub_group_size !0 {
  %array = alloca [4 x i32]
  %lane = call i32 @__lanewise_sub_group_local_id()
  %wide = zext i32 %lane to i64
  %slot = getelementptr ptr, ptr %p, i64 %wide
  store ptr %array, ptr %slot
  ret void
}

attributes #0 = { "lanewise-kernel"="nd_range" }
!0 = !{i32 8}
