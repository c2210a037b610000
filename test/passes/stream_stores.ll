; Executed by vectorizer/large_arrays.cpp.
; RUN: %opt -passes=lanewise-stream-stores %s | FileCheck %s

; CHECK-LABEL: @whole_line(
; CHECK: @__lanewise_cache_lines()
; CHECK: store <16 x i32> {{.*}}, align 64, !nontemporal
; CHECK: store <16 x i32> {{.*}}, align 4{{$}}
define void @whole_line(ptr %closure) #0 !intel_reqd_sub_group_size !0 {
  %out = load ptr, ptr %closure
  store <16 x i32> zeroinitializer, ptr %out, align 4
  ret void
}

; CHECK-NOT: !nontemporal
define void @part_of_a_line(ptr %closure) #0 !intel_reqd_sub_group_size !0 {
  %out = load ptr, ptr %closure
  store <16 x i16> zeroinitializer, ptr %out, align 2
  ret void
}

define void @also_read(ptr %closure) #0 !intel_reqd_sub_group_size !0 {
  %out = load ptr, ptr %closure
  %old = load <16 x i32>, ptr %out, align 4
  store <16 x i32> %old, ptr %out, align 4
  ret void
}

define void @written_twice(ptr %closure, <16 x i1> %some) #0 !intel_reqd_sub_group_size !0 {
  %out = load ptr, ptr %closure
  store <16 x i32> zeroinitializer, ptr %out, align 4
  call void @llvm.masked.store(<16 x i32> splat (i32 1), ptr align 4 %out, <16 x i1> %some)
  ret void
}

define void @published(ptr %closure) #0 !intel_reqd_sub_group_size !0 {
  %out = load ptr, ptr %closure
  store <16 x i32> zeroinitializer, ptr %out, align 4
  fence release
  ret void
}

attributes #0 = { "lanewise-kernel"="range" "lanewise-dimensions"="1" }
!0 = !{i32 16}
