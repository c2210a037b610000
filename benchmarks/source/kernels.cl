// twins.cpp has each of these in SYCL too.
kernel void triad(global float *out, global const float *in, int n) {
  size_t i = get_global_id(0);
  out[i] = in[i] + 3 * in[i + n];
}

kernel void math(global float *out, global const float *in, int n) {
  size_t i = get_global_id(0);
  float x = in[i] + 1;
  out[i] = exp(-x) * log(x) + sin(x) / sqrt(x);
}

kernel void escape(global float *out, global const float *in, int n) {
  size_t i = get_global_id(0);
  float c = in[i] * 0.3f, z = 0;
  int steps = 0;
  for (; steps < 64 && z < 2; ++steps)
    z = z * z + c;
  out[i] = steps;
}

kernel void sum(global float *out, global const float *in, int n) {
  float total = sub_group_reduce_add(in[get_global_id(0)]);
  out[get_global_id(0)] = total + work_group_reduce_max(total);
}

kernel void stencil(global float *out, global const float *in, int n) {
  int x = get_global_id(0), y = get_global_id(1), i = (y + 1) * n + x;
  out[y * n + x] = in[i - 1] + in[i + 1] + in[i - n] + in[i + n] - 4 * in[i];
}

kernel void tiles(global float *out, global const float *in, int n) {
  local float a[16][16], b[16][16];
  int x = get_global_id(0), y = get_global_id(1);
  int u = get_local_id(0), v = get_local_id(1);
  float total = 0;
  for (int first = 0; first < n; first += 16) {
    a[v][u] = in[y * n + first + u];
    b[v][u] = in[(first + v) * n + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; ++k)
      total += a[v][k] * b[k][u];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[y * n + x] = total;
}
