; What each step leaves for the back end. legalize.cpp runs the same things.
; RUN: %opt -passes=lanewise-spirv-legalize-integers %s | FileCheck %s --check-prefix=INTEGERS
; RUN: %opt -passes=lanewise-spirv-expand-atomics %s | FileCheck %s --check-prefix=ATOMICS
; RUN: %opt -passes=lanewise-spirv-scalarize-aggregates %s | FileCheck %s --check-prefix=AGGREGATES
; RUN: %opt -passes=lanewise-spirv-lower-builtins %s | FileCheck %s --check-prefix=PRINTF
; RUN: %opt -passes=lanewise-spirv-flatten-memory,lanewise-spirv-assign-address-spaces %s \
; RUN:   | FileCheck %s --check-prefix=SPACES

target datalayout = "e-i64:64-n8:16:32:64"

@format = internal constant [12 x i8] c"%lld %%z %f\00"
; PRINTF: addrspace(2) constant {{.*}}c"%ld %%z %f\00"
; PRINTF: @_Z18__spirv_ocl_printf{{.*}}, i64 1, float %x)
define void @print(float %x) {
  %promoted = fpext float %x to double
  call i32 (ptr, ...) @__lanewise_printf(ptr @format, i64 1, double %promoted)
  ret void
}

; INTEGERS-LABEL: @three_bytes
; INTEGERS: load i16
; INTEGERS: load i8
; INTEGERS: and i64 {{.*}}, 16777215
; INTEGERS-NOT: i24
; INTEGERS: ret i32
define i32 @three_bytes(ptr %p) {
  %x = load i24, ptr %p
  %sum = add i24 %x, %x
  %wide = zext i24 %sum to i32
  ret i32 %wide
}

; INTEGERS-LABEL: @high_half
; INTEGERS: __spirv_ocl_u_mul_hi
; INTEGERS-NOT: trunc
; INTEGERS: icmp ne
define i1 @high_half(i64 %a, i64 %b) {
  %x = zext i64 %a to i65
  %y = zext i64 %b to i65
  %product = mul i65 %x, %y
  %high = lshr i65 %product, 64
  %bit = trunc i65 %high to i1
  ret i1 %bit
}

; ATOMICS-LABEL: @add_float
; ATOMICS: fadd float
; ATOMICS: cmpxchg ptr %p, i32
define void @add_float(ptr %p) {
  atomicrmw fadd ptr %p, float 1.0 monotonic
  ret void
}

; AGGREGATES-LABEL: @pair
; AGGREGATES-NOT: { i32, i64 }
; AGGREGATES: ret i64
define i64 @pair(i1 %which, ptr %p) {
entry:
  br i1 %which, label %load, label %join
load:
  %loaded = load { i32, i64 }, ptr %p
  br label %join
join:
  %pair = phi { i32, i64 } [ %loaded, %load ], [ { i32 1, i64 2 }, %entry ]
  %second = extractvalue { i32, i64 } %pair, 1
  ret i64 %second
}

; A pointer of unknown origin is generic, and one to a local variable is local.
; SPACES-LABEL: @spaces
; SPACES: store i32 1, ptr addrspace(3) @spaces.local
; SPACES: inttoptr i64 %address to ptr addrspace(4)
@shared = internal global [4 x i8] undef #1
define void @spaces(i64 %address) #0 {
  store i32 1, ptr @shared
  %p = inttoptr i64 %address to ptr
  store i32 2, ptr %p
  ret void
}

declare i32 @__lanewise_printf(ptr, ...)
attributes #0 = { "lanewise-kernel"="nd_range" }
attributes #1 = { "lanewise-local" }
