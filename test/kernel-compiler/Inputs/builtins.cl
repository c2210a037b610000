// Each kernel runs in one group of 32 and reports the last line that fails.
// `z` is 0 and `f` is 0.0, but the compiler takes them to differ by work-item.
#define TEST(name)                                                             \
  void name##_body(global int *failed, global int *data, local int *shared,    \
                   int i, int z, float f);                                     \
  kernel void name(global int *failed, global int *data, local int *shared) {  \
    int i = get_local_id(0), z = failed[1 + i];                                \
    name##_body(failed, data, shared, i, z, z);                                \
  }                                                                            \
  void name##_body(global int *failed, global int *data, local int *shared,    \
                   int i, int z, float f)
#define CHECK(...)                                                             \
  if (!(__VA_ARGS__))                                                          \
  atomic_max(failed, __LINE__)
#define SAME(type, value, ...) CHECK(all((value) == (type)(__VA_ARGS__)))

TEST(integers) {
  CHECK(abs(INT_MIN + z) == 0x80000000u && abs((char)(z - 128)) == 128);
  CHECK(abs_diff(INT_MIN + z, INT_MAX) == UINT_MAX);
  CHECK(min(z - 1, 1) == -1 && min((uint)z - 1, 1u) == 1);
  SAME(short2, clamp((short2)(z - 9, 9), (short)-2, (short)3), -2, 3);
  SAME(uchar2, add_sat((uchar2)(200 + z, 1), (uchar2)(100)), 255, 101);
  CHECK(sub_sat((char)(z - 100), (char)100) == -128);
  CHECK(hadd(INT_MAX + z, INT_MAX) == INT_MAX && rhadd(z + 1u, 2u) == 2);
  CHECK(clz((uchar)z) == 8 && ctz(z + 8L) == 3 && popcount(z - 1) == 32);
  CHECK(mul_hi(z - 1L, 2L) == -1 && mul_hi(z - 1UL, 2UL) == 1);
  CHECK(mad_sat(INT_MAX + z, 2, 0) == INT_MAX && mad24(z + 3, -4, 5) == -7);
  CHECK(rotate((uchar)(z + 0x81), (uchar)1) == 3);
  SAME(short2, upsample((char2)(z - 1, 1), (uchar2)(2, 3)), -254, 259);
}

TEST(conversions) {
  SAME(uchar4, convert_uchar4_sat((int4)(z - 1, 300, 255, 7)), 0, 255, 255, 7);
  CHECK(convert_int_sat((uint)z - 1) == INT_MAX);
  CHECK(convert_ulong_sat(z - 1) == 0 && convert_long((uint)z - 1) == UINT_MAX);
  SAME(int4, convert_int4_sat((float4)(f + 3e9f, -3e9f, f / f, -1.9f)), INT_MAX,
       INT_MIN, 0, -1);
  SAME(int2, convert_int2_rte((float2)(f + 2.5f, 3.5f)), 2, 4);
  CHECK(convert_int_rtp(f + 1.1f) == 2 && convert_int_rtn(f - 1.1f) == -2);
  CHECK(convert_uchar_sat_rte(f + 254.6f) == 255);
  CHECK(convert_float_rtz(z + 0x1ffffff) == 0x1fffffe);
  SAME(float2, convert_float2_rtp((uint2)(z + 0x1000001, 1)), 0x1000002, 1);
  CHECK(convert_float((uint)z - 1) == 0x1p32f);
}

TEST(vectors) {
  SAME(int2, isnan((float2)(f / f, 1)), -1, 0);
  CHECK(isinf(1 / f) == 1 && isless(f, 1.f) == 1 && signbit(-1 - f) == 1);
  CHECK(any((char2)(z, -1)) && !all((char2)(z, -1)) && !any((int2)(z + 1)));
  SAME(int2, select((int2)(1), (int2)(2), (int2)(z + 1, -1)), 1, 2);
  CHECK(select(1, 2, z + 1) == 2 && bitselect(0xf0, 0x0f, z + 0x3c) == 0xcc);
  SAME(int2, shuffle((int4)(10, 11, 12, 13), (uint2)(i, z + 7)), 10 + i % 4, 13);
  SAME(int2, shuffle2((int2)(1, 2), (int2)(3, 4), (uint2)(z + 2, 1)), 3, 2);

  vstore3((int3)(i, 1, 2), i, data);
  barrier(CLK_GLOBAL_MEM_FENCE);
  SAME(int2, vload2(0, data + 3 * (i ^ 1) + z), i ^ 1, 1);
  global half *halves = (global half *)(data + 96);
  vstorea_half3_rtp((float3)(f + 1.0001f, -1.0001f, i), i, halves);
  SAME(float3, vloada_half4(i, halves).xyz, 1 + 0x1p-10f, -1, i);
#ifndef __SPIRV__ // LLVM 22 writes this as vload_half3.
  CHECK(vloada_half3(i, halves).z == i);
#endif
  vstore_half(f + 2049, 4 * i + 3, halves);
  CHECK(vload_half(4 * i + 3, halves) == 2048);
}

TEST(floats) {
  float2 whole;
  int2 exponent;
  SAME(float2, fract((float2)(f - 1.25f, 2.5f), &whole), 0.75f, 0.5f);
  SAME(float2, whole, -2, 2);
  SAME(float2, frexp((float2)(f + 8, 0.75f), &exponent), 0.5f, 0.75f);
  SAME(int2, exponent, 4, 0);
  SAME(float2, remquo((float2)(f + 7, -7), (float2)(2), &exponent), -1, 1);
  SAME(int2, exponent, 4, -4);
  SAME(float2, ldexp((float2)(f + 1, 3), z + 2), 4, 12);
  CHECK(ilogb(f) == FP_ILOGB0 && ilogb(f / f) == FP_ILOGBNAN);
  CHECK(isnan(nan((uint)z)) && fmax(f / f, 2) == 2 && pown(f + 2, 3) == 8);
  SAME(float2, step(f + 1, (float2)(0, 1)), 0, 1);
  CHECK(smoothstep(f, 2.f, 1.f) == 0.5f && mix(f + 2, 4.f, 0.5f) == 3);
  CHECK(native_divide(f + 1, 4) == 0.25f && half_recip(f + 2) == 0.5f);

  CHECK(dot((float3)(f + 1, 2, 3), (float3)(4, 5, 6)) == 32);
  SAME(float3, cross((float3)(f + 1, 0, 0), (float3)(0, 1, 0)), 0, 0, 1);
  CHECK(fabs(length((float2)(f + 3e30f, 4e30f)) / 5e30f - 1) < 1e-6f);
  CHECK(fabs(distance((float4)(f + 1), (float4)(3)) - 4) < 1e-5f);
  CHECK(fabs(normalize((float2)(f + 3, 4)).y - 0.8f) < 1e-6f);
}

TEST(atomics) {
  if (i == 0)
    shared[0] = shared[1] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  global atomic_int *modern = (global atomic_int *)data + 4;
  atomic_inc(data);
  atomic_add(shared, i);
  atomic_min(data + 1, -i);
  atomic_max((global uint *)data + 2, (uint)-i);
  atomic_or(shared + 1, 1 << i % 8);
  int winners = work_group_reduce_add(atomic_cmpxchg(data + 3, 0, i + 1) == 0);
  atomic_fetch_sub_explicit(modern, 2, memory_order_relaxed);
  int seen = atomic_load(modern + 1), was = 1;
  while (!atomic_compare_exchange_weak(modern + 1, &seen, seen + 3))
    ;
  CHECK(!atomic_compare_exchange_strong(modern + 2, &was, 5) && was == 0);
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel,
                         memory_scope_device);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  CHECK(data[0] == 32 && data[1] == -31 && data[2] == -1 && winners == 1);
  CHECK(data[4] == -64 && data[5] == 96);
  CHECK(shared[0] == 496 && shared[1] == 255);
}

TEST(work_groups) {
  CHECK(work_group_all(i < 32) && work_group_any(i == 9) && !work_group_any(z));
  CHECK(work_group_broadcast(i * 1.5f, 4) == 6);
  CHECK(work_group_reduce_max(i - 5) == 26);
  CHECK(work_group_reduce_max((uint)i - 5) == UINT_MAX);
  CHECK(work_group_scan_exclusive_add(2L) == 2 * i);
  CHECK(work_group_scan_inclusive_min(f - i) == -i);

  for (int k = i; k < 80; k += 32)
    data[k] = k;
  barrier(CLK_GLOBAL_MEM_FENCE);
  event_t done = async_work_group_strided_copy(shared, data, 40, 2, 0);
  wait_group_events(1, &done);
  CHECK(shared[39 - i] == 2 * (39 - i));
  done = async_work_group_copy((global int4 *)data + 20, (local int4 *)shared,
                               10, 0);
  wait_group_events(1, &done);
  CHECK(data[119 - i] == 2 * (39 - i));
}

TEST(sub_groups) {
  int lane = get_sub_group_local_id(), n = get_sub_group_size();
  CHECK(n == min(32u, get_max_sub_group_size()));
  CHECK(get_sub_group_id() * n + lane == i && get_num_sub_groups() == 32 / n);
  // Apart, since PoCL 7.1 miscompiles a vote on the right of `&&`.
  CHECK(sub_group_all(lane < n));
  CHECK(sub_group_any(lane == 0));
  CHECK(sub_group_broadcast(i, n - 1) == i - lane + n - 1);
  CHECK(sub_group_reduce_add(f + 1) == n);
  CHECK(sub_group_scan_inclusive_add(z + 1) == lane + 1);
  CHECK(sub_group_shuffle(i, n - 1 - lane) == (i ^ (n - 1)));
  CHECK(sub_group_shuffle_xor((char)i, n / 2) == (i ^ n / 2));
  int below = sub_group_shuffle_up(i, 1);
  CHECK(lane == 0 || below == i - 1);
#ifdef cl_khr_subgroup_ballot
  uint4 even = sub_group_ballot(lane % 2 == 0);
  CHECK(sub_group_ballot_bit_count(even) == (n + 1) / 2);
  CHECK(sub_group_ballot_exclusive_scan(even) == (lane + 1) / 2);
  CHECK(sub_group_inverse_ballot(even) == (lane % 2 == 0));
#endif
}

#ifdef cl_khr_subgroup_non_uniform_arithmetic
TEST(non_uniform) {
  int lane = get_sub_group_local_id(), n = get_sub_group_size();
  if (lane % 2) {
    CHECK(sub_group_elect() == (lane == 1));
    CHECK(sub_group_broadcast_first(lane) == 1);
    CHECK(sub_group_non_uniform_reduce_add(z + 1) == n / 2);
  }
}
#endif

int counter = 40, zeros[3];
constant short primes[] = {2, 3, 5, 7};

static int space_of(int *pointer) {
  return to_global(pointer) ? 1 : to_local(pointer) ? 2 : 3;
}

TEST(variables) {
  int own = 0;
  CHECK(space_of(data) == 1 && space_of(&own) == 3);
  CHECK(space_of(i % 2 ? (int *)shared : (int *)data) == 1 + i % 2);
  atomic_inc(&counter);
  barrier(CLK_GLOBAL_MEM_FENCE);
  CHECK(counter == 72 && zeros[i % 3] == 0 && primes[3 - z] == 7);
  // Its value is open, but it must not trap.
  data[i] = 7 / failed[1];
  if (i == 0)
    CHECK(printf("%s %d%% %2.1v3hlf %v2hhx\n", "vectors", 100 + z,
                 (float3)(1, 2.5f, f), (uchar2)(255, z)) == 0);
}
