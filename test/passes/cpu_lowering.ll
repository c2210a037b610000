; Each instruction set gets its own SLEEF functions. Executed by
; vectorizer/instruction_sets.cpp.
; RUN: %opt -passes=lanewise-lower-library-calls,lanewise-lower-vector-operations %s | FileCheck %s

declare <16 x float> @lanewise.math.sin.v16float(<16 x float>)
declare <4 x double> @lanewise.math.log1p.v4double(<4 x double>)
declare <8 x float> @lanewise.math.pow.v8float(<8 x float>, <8 x float>)
declare <4 x i32> @lanewise.permute.v4i32(<4 x i32>, <4 x i32>)

; CHECK-LABEL: @baseline(
; CHECK-COUNT-4: call <4 x float> @Sleef_sinf4_u35sse2(
define <16 x float> @baseline(<16 x float> %x) "target-features"="+sse2" {
  %y = call <16 x float> @lanewise.math.sin.v16float(<16 x float> %x)
  ret <16 x float> %y
}

; CHECK-LABEL: @avx2(
; CHECK-COUNT-2: call <8 x float> @Sleef_sinf8_u35avx2(
define <16 x float> @avx2(<16 x float> %x) #0 {
  %y = call <16 x float> @lanewise.math.sin.v16float(<16 x float> %x)
  ret <16 x float> %y
}

; CHECK-LABEL: @avx512(
; CHECK: call <16 x float> @Sleef_sinf16_u35avx512f(
define <16 x float> @avx512(<16 x float> %x) "target-features"="+avx512bw,+avx512dq,+avx512vl" {
  %y = call <16 x float> @lanewise.math.sin.v16float(<16 x float> %x)
  ret <16 x float> %y
}

; CHECK-LABEL: @beyond_sleef(
; CHECK: fcmp ule <4 x double>
; CHECK: @Sleef_log1pd4_u10avx2(
; CHECK: call double @log1p(
define <4 x double> @beyond_sleef(<4 x double> %x) #0 {
  %y = call <4 x double> @lanewise.math.log1p.v4double(<4 x double> %x)
  ret <4 x double> %y
}

; CHECK-LABEL: @power(
; CHECK: @_ZGVdN8vv_powf(
define <8 x float> @power(<8 x float> %x, <8 x float> %y) #0 {
  %z = call <8 x float> @lanewise.math.pow.v8float(<8 x float> %x, <8 x float> %y)
  ret <8 x float> %z
}

; CHECK-LABEL: @byte_table(
; CHECK: @llvm.masked.gather.v8i32
define <8 x i8> @byte_table(<8 x ptr> %p, <8 x i1> %mask) #0 {
  %x = call <8 x i8> @llvm.masked.gather.v8i8.v8p0(<8 x ptr> align 1 %p, <8 x i1> %mask, <8 x i8> poison)
  ret <8 x i8> %x
}

; CHECK-LABEL: @constant_permute(
; CHECK: shufflevector <4 x i32> %x, <4 x i32> poison, <4 x i32> <i32 1, i32 2, i32 3, i32 0>
define <4 x i32> @constant_permute(<4 x i32> %x) #0 {
  %y = call <4 x i32> @lanewise.permute.v4i32(<4 x i32> %x, <4 x i32> <i32 1, i32 2, i32 3, i32 4>)
  ret <4 x i32> %y
}

; CHECK-LABEL: @division(
; CHECK: fdiv <8 x double>
; CHECK-NOT: sdiv
define <8 x i32> @division(<8 x i32> %x, <8 x i32> %y) #0 {
  %z = sdiv <8 x i32> %x, %y
  ret <8 x i32> %z
}

; Executed by vectorizer/wide_integers.cpp.
; CHECK-LABEL: @common_divisor(
; CHECK: udiv i64 -1, %y
; CHECK-NOT: urem
define <4 x i64> @common_divisor(<4 x i64> %x, i64 %y) #0 {
  %first = insertelement <4 x i64> poison, i64 %y, i64 0
  %all = shufflevector <4 x i64> %first, <4 x i64> poison, <4 x i32> zeroinitializer
  %z = urem <4 x i64> %x, %all
  ret <4 x i64> %z
}

; Executed by vectorizer/chunks.cpp.
; CHECK-LABEL: @unsigned_index(
; CHECK: [[SIGNED:%.*]] = xor <8 x i32> %index, splat (i32 -2147483648)
; CHECK: getelementptr [4 x i8], ptr {{.*}}, <8 x i32> [[SIGNED]]
define <8 x float> @unsigned_index(ptr %array, <8 x i32> %index) #0 {
  %wide = zext <8 x i32> %index to <8 x i64>
  %places = getelementptr float, ptr %array, <8 x i64> %wide
  %x = call <8 x float> @llvm.masked.gather(<8 x ptr> align 4 %places, <8 x i1> splat (i1 true), <8 x float> poison)
  ret <8 x float> %x
}

attributes #0 = { "target-features"="+avx2,+fma" }
