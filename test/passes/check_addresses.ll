; Executed by debugging/address-sanitizer.test.
; RUN: %opt -passes=lanewise-check-addresses %s | FileCheck %s

; CHECK-LABEL: @checked(
; CHECK-NOT: __asan
; CHECK: %data = load ptr, ptr %closure
; CHECK: @__asan_loadN(i64 %{{.*}}, i64 4)
; CHECK-NEXT: %index = load
; CHECK: br i1
; CHECK: @__asan_report_store_n(i64 %{{.*}}, i64 2)
; CHECK: store i16
define void @checked(ptr %closure) sanitize_address #0 {
  %own = alloca [8 x i16]
  %data = load ptr, ptr %closure
  %index = load i32, ptr %data
  %element = getelementptr i16, ptr %own, i32 %index
  store i16 0, ptr %element
  ret void
}

; CHECK-LABEL: @unchecked(
; CHECK-NOT: call
; CHECK: ret void
define void @unchecked(ptr %closure) #0 {
  %data = load ptr, ptr %closure
  store i32 0, ptr %data
  ret void
}

attributes #0 = { "lanewise-kernel"="nd_range" "lanewise-dimensions"="2" }
