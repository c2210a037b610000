; SPIR becomes one closure, generic pointers and Lanewise's builtins.
; RUN: %opt %s -passes=lanewise-make-kernel-entries,lanewise-erase-address-spaces,lanewise-guard-divisions,lanewise-lower-opencl-builtins,lanewise-detach-variables,globaldce \
; RUN:   | FileCheck %s --implicit-check-not=addrspace

; CHECK-DAG: @tile = internal global [4 x i32] undef, align 4 #[[LOCAL:[0-9]+]]
; CHECK-DAG: @count.{{[0-9a-f]+}} = external global i32
@tile = internal addrspace(3) global [4 x i32] undef
@count = addrspace(1) global i32 7

; CHECK-LABEL: define internal void @k.body(
; CHECK: call i64 @__lanewise_global_id(i32 1)
; CHECK: [[ZERO:%.*]] = icmp eq i64
; CHECK: [[DIVISOR:%.*]] = select i1 [[ZERO]], i64 1
; CHECK: udiv i64 100, [[DIVISOR]]
; CHECK-COUNT-2: call {{.*}} float @_ZN6opencl3sinEf(
; CHECK: call void @__lanewise_atomic_scope(i32 3)
; CHECK-NEXT: atomicrmw umin ptr @count.{{.*}} monotonic
; CHECK: call void @llvm.memcpy.p0.p0.i64(ptr %{{.*}}, ptr @tile,
define spir_kernel void @k(<2 x float> %angles, ptr addrspace(1) %out,
                           ptr addrspace(3) %shared) {
  %id = call i64 @_Z13get_global_idj(i32 1)
  %index = udiv i64 100, %id
  %sines = call <2 x float> @_Z3sinDv2_f(<2 x float> %angles)
  %slot = getelementptr <2 x float>, ptr addrspace(1) %out, i64 %index
  store <2 x float> %sines, ptr addrspace(1) %slot
  call i32 @_Z10atomic_minPU3AS1Vjj(ptr addrspace(1) @count, i32 1)
  call void @llvm.memcpy.p3.p4.i64(ptr addrspace(3) %shared,
      ptr addrspace(4) addrspacecast (ptr addrspace(3) @tile to ptr addrspace(4)),
      i64 16, i1 false)
  ret void
}

; CHECK-LABEL: define void @k(ptr align 8 dereferenceable(32)
; CHECK: getelementptr inbounds i8, ptr %0, i64 8
; CHECK-NEXT: load <2 x float>
; CHECK: call ptr @__lanewise_local_memory()
; CHECK: attributes #[[LOCAL]] = { "lanewise-local" }

declare i64 @_Z13get_global_idj(i32)
declare <2 x float> @_Z3sinDv2_f(<2 x float>)
declare i32 @_Z10atomic_minPU3AS1Vjj(ptr addrspace(1), i32)
