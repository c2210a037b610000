// Each work-item writes what it sees, for dimensions 0 to 2.
kernel void describe(global ulong *out) {
  out += 24 * get_global_linear_id();
#pragma unroll
  for (int d = 0; d < 3; ++d) {
    out[d] = get_global_id(d);
    out[3 + d] = get_global_size(d);
    out[6 + d] = get_local_id(d);
    out[9 + d] = get_local_size(d);
    out[12 + d] = get_group_id(d);
    out[15 + d] = get_num_groups(d);
    out[18 + d] = get_global_offset(d);
  }
  out[21] = get_work_dim();
  out[22] = get_local_linear_id();
  out[23] = get_enqueued_local_size(0);
}

__attribute__((reqd_work_group_size(4, 2, 1))) kernel void
shaped(global ulong *out) {
  out[0] = 10 * get_local_size(0) + get_local_size(1);
}

__attribute__((intel_reqd_sub_group_size(32))) kernel void
sized(global ulong *out) {
  out[get_global_id(0)] =
      1000 * get_max_sub_group_size() + sub_group_reduce_add(1);
}

kernel void unsized(global ulong *out) { out[0] = get_max_sub_group_size(); }

// Reverses a group's values through both kinds of local memory.
kernel void reverse(global ulong *out, local int *first, local long *second) {
  local int fixed[16];
  size_t i = get_local_id(0), mirror = get_local_size(0) - 1 - i;
  first[i] = 1 + get_global_id(0);
  second[i] = 100;
  fixed[i] = 1000 * i;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = first[mirror] + second[mirror] + fixed[mirror] +
                          10000 * work_group_reduce_add(1);
}

typedef struct {
  char small;
  global int *pointer;
  float numbers[3];
} Record;

kernel void gather(global ulong *out, char c, ushort s, long l, float f,
                   int3 three, Record record, float8 eight,
                   constant int *table) {
  record.numbers[get_global_id(0)] += 1;
  out[get_global_id(0)] = c + s + l + (int)f + three.z + record.small +
                          *record.pointer + (int)record.numbers[1] +
                          (int)eight.s7 + table[1];
}

kernel void copy(global const int *from, global int *to) {
  to[get_global_id(0)] = from ? from[get_global_id(0)] : -1;
}
