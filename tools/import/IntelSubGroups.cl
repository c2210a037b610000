// The functions of cl_intel_subgroups, which Clang declares only in a header
// that is slow to read.
#define __DECLARE __attribute__((overloadable, convergent))
#define __SHUFFLES(T)                                                          \
  T __DECLARE intel_sub_group_shuffle(T, uint);                                \
  T __DECLARE intel_sub_group_shuffle_xor(T, uint);                            \
  T __DECLARE intel_sub_group_shuffle_down(T, T, uint);                        \
  T __DECLARE intel_sub_group_shuffle_up(T, T, uint);
#define __EACH_WIDTH(T)                                                        \
  __SHUFFLES(T) __SHUFFLES(T##2) __SHUFFLES(T##3) __SHUFFLES(T##4)             \
  __SHUFFLES(T##8) __SHUFFLES(T##16)
#define __BLOCKS(N)                                                            \
  uint##N __DECLARE intel_sub_group_block_read##N(const __global uint *);      \
  void __DECLARE intel_sub_group_block_write##N(__global uint *, uint##N);

__EACH_WIDTH(int) __EACH_WIDTH(uint) __EACH_WIDTH(float)
__SHUFFLES(long) __SHUFFLES(ulong)
#ifdef cl_khr_fp64
__SHUFFLES(double)
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
__SHUFFLES(half)
#pragma OPENCL EXTENSION cl_khr_fp16 : disable
#endif
__BLOCKS() __BLOCKS(2) __BLOCKS(4) __BLOCKS(8)

#undef __DECLARE
#undef __SHUFFLES
#undef __EACH_WIDTH
#undef __BLOCKS
