; One pass and one table serve every target. Executed by the tests in sizes/.
; DEFINE: %{on} = %opt %s -passes
; RUN: %{on}='lanewise-select-sub-group-size<native_cpu>' | FileCheck %s -DPRIMARY=8 --check-prefixes=CHECK,HAS8,HAS64
; RUN: %{on}='lanewise-select-sub-group-size<nvidia_gpu_sm_90>' | FileCheck %s -DPRIMARY=32 --implicit-check-not=@sized
; RUN: %{on}='lanewise-select-sub-group-size<amd_gpu_gfx906>' | FileCheck %s -DPRIMARY=64 --check-prefixes=CHECK,HAS64 --implicit-check-not=@sized8
; RUN: %{on}='lanewise-select-sub-group-size<amd_gpu_gfx90a>' | FileCheck %s -DPRIMARY=64 --check-prefixes=CHECK,HAS64 --implicit-check-not=@sized8
; RUN: %{on}='lanewise-select-sub-group-size<amd_gpu_gfx1100>' | FileCheck %s -DPRIMARY=32 --check-prefixes=CHECK,HAS64 --implicit-check-not=@sized8
; RUN: %{on}='lanewise-select-sub-group-size<intel_gpu_skl>' | FileCheck %s -DPRIMARY=16 --check-prefixes=CHECK,HAS8 --implicit-check-not=@sized64
; RUN: %{on}='lanewise-select-sub-group-size<intel_gpu_dg2>' | FileCheck %s -DPRIMARY=16 --check-prefixes=CHECK,HAS8 --implicit-check-not=@sized64
; RUN: %{on}='lanewise-select-sub-group-size<intel_gpu_pvc>' | FileCheck %s -DPRIMARY=16 --implicit-check-not=@sized
; RUN: %{on}='lanewise-select-sub-group-size<intel_gpu_bmg_g21>' | FileCheck %s -DPRIMARY=16 --implicit-check-not=@sized
; RUN: %{on}='lanewise-select-sub-group-size<spir64>' | FileCheck %s --check-prefixes=OPEN,HAS8,HAS64
; RUN: not %{on}='lanewise-select-sub-group-size<z80>' 2>&1 | FileCheck %s --check-prefix=UNKNOWN
; UNKNOWN: unknown target 'z80'; the targets are native_cpu,

declare i32 @__lanewise_sub_group_max_size()

define internal void @report(ptr %closure) noinline {
  %out = load ptr, ptr %closure
  %size = call i32 @__lanewise_sub_group_max_size()
  store i32 %size, ptr %out
  ret void
}

; CHECK-LABEL: @primary(
; CHECK: store i32 [[PRIMARY]],
; OPEN-LABEL: @primary(
; OPEN: call i32 @__lanewise_sub_group_max_size()
define void @primary(ptr %closure) #0 !intel_reqd_sub_group_size !{!"primary"} {
  call void @report(ptr %closure)
  ret void
}

; CHECK-LABEL: @unstated(
; CHECK: store i32 [[PRIMARY]],
define void @unstated(ptr %closure) #0 {
  call void @report(ptr %closure)
  ret void
}

; CHECK-LABEL: @automatic(
; CHECK: store i32 {{8|16|32|64}},
define void @automatic(ptr %closure) #0 !intel_reqd_sub_group_size !{!"automatic"} {
  call void @report(ptr %closure)
  ret void
}

; HAS8-LABEL: @sized8(
; HAS8: store i32 8,
define void @sized8(ptr %closure) #0 !intel_reqd_sub_group_size !{i32 8} {
  call void @report(ptr %closure)
  ret void
}

; HAS64-LABEL: @sized64(
; HAS64: store i32 64,
define void @sized64(ptr %closure) #0 !intel_reqd_sub_group_size !{i32 64} {
  call void @report(ptr %closure)
  ret void
}

attributes #0 = { "lanewise-kernel"="nd_range" }
