// Stands in for libcuda.so.1. Memory is the host's, copies happen at once, and
// kernels do not run. It prints the calls that tests check. MOCK_CUDA is
// `no-gpu`, `bad-ptx` or `fault`.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>

namespace {

constexpr size_t MemoryBytes = 1 << 30;
thread_local void *Context;
bool HasLaunched;

bool simulates(const char *Problem) {
  const char *Chosen = std::getenv("MOCK_CUDA");
  return Chosen && !std::strcmp(Chosen, Problem);
}

/// The error of any call that needs a context.
int status() {
  if (!Context)
    return 201;
  return HasLaunched && simulates("fault") ? 700 : 0;
}

template <typename T> int give(T *Result, T Value) {
  *Result = Value;
  return 0;
}

int allocate(void **Block, size_t Bytes) {
  if (Bytes > MemoryBytes || posix_memalign(Block, 256, Bytes))
    return 2;
  std::memset(*Block, 0xcd, Bytes);
  return status();
}

struct Rows {
  size_t X, Y;
  int Type;
  void *Host;
  char *Address;
  void *Array;
  size_t Pitch;
};

struct RowCopy {
  Rows From, To;
  size_t RowBytes, Count;
};

} // namespace

extern "C" {

int cuInit(unsigned) {
  std::puts("cuInit");
  return simulates("no-gpu") ? 100 : 0;
}
int cuDriverGetVersion(int *Version) { return give(Version, 13000); }
int cuGetErrorName(int Code, const char **Name) {
  return give(Name, Code == 700 ? "CUDA_ERROR_ILLEGAL_ADDRESS" : "CUDA_ERROR");
}
int cuGetErrorString(int, const char **Text) { return give(Text, "a reason"); }

int cuDeviceGetCount(int *Count) { return give(Count, 1); }
int cuDeviceGet(int *Device, int Ordinal) { return give(Device, Ordinal); }
int cuDeviceGetName(char *Name, int Bytes, int) {
  return std::snprintf(Name, Bytes, "Mock GPU") < 0;
}
int cuDeviceGetAttribute(int *Value, int Which, int) {
  // An H100's.
  static std::map<int, int> Values = {
      {2, 1024},  {3, 1024},       {4, 64},     {5, INT32_MAX}, {6, 65535},
      {7, 65535}, {11, INT32_MAX}, {16, 132},   {39, 2048},     {41, 1},
      {75, 9},    {83, 1},         {97, 232448}};
  return give(Value, Values.count(Which) ? Values.at(Which) : 0);
}
int cuDeviceTotalMem_v2(size_t *Bytes, int) { return give(Bytes, MemoryBytes); }
int cuDevicePrimaryCtxRetain(void **Made, int) {
  std::puts("context");
  return give<void *>(Made, &HasLaunched);
}
int cuCtxGetCurrent(void **Found) { return give(Found, Context); }
int cuCtxSetCurrent(void *Wanted) { return give(&Context, Wanted); }

int cuMemGetInfo_v2(size_t *Free, size_t *Total) {
  *Total = MemoryBytes;
  return give(Free, MemoryBytes / 2);
}
int cuMemAlloc_v2(void **Block, size_t Bytes) { return allocate(Block, Bytes); }
int cuMemAllocManaged(void **Block, size_t Bytes, unsigned) {
  return allocate(Block, Bytes);
}
int cuMemHostAlloc(void **Block, size_t Bytes, unsigned) {
  return allocate(Block, Bytes);
}
int cuMemFree_v2(void *Block) {
  std::free(Block);
  return status();
}
int cuMemFreeHost(void *Block) { return cuMemFree_v2(Block); }
int cuMemcpyAsync(void *To, const void *From, size_t Bytes, void *) {
  std::printf("copy %zu\n", Bytes);
  std::memcpy(To, From, Bytes);
  return status();
}
int cuMemcpy2DAsync_v2(const RowCopy *Copy, void *) {
  for (size_t Row = 0; Row < Copy->Count; ++Row)
    std::memcpy(Copy->To.Address + Row * Copy->To.Pitch,
                Copy->From.Address + Row * Copy->From.Pitch, Copy->RowBytes);
  return status();
}
int cuMemsetD8Async(void *To, unsigned char Byte, size_t Count, void *) {
  std::memset(To, Byte, Count);
  return status();
}
int cuMemsetD32Async(unsigned *To, unsigned Word, size_t Count, void *) {
  while (Count--)
    *To++ = Word;
  return status();
}
int cuMemPrefetchAsync(const void *, size_t, int, void *) { return status(); }

int cuModuleLoadDataEx(const char **Module, const char *Text, unsigned, int *,
                       char **Options) {
  *Module = Text;
  if (!simulates("bad-ptx"))
    return status();
  std::snprintf(Options[0], uintptr_t(Options[1]), "the assembler's log");
  return 218;
}
int cuModuleGetFunction(const char **Function, const char *Module,
                        const char *Name) {
  *Function = std::strstr(Module, (std::string(Name) + "(").c_str());
  return *Function ? status() : 500;
}
int cuModuleGetGlobal_v2(void **, size_t *, void *, const char *) {
  return 500;
}
int cuFuncGetAttribute(int *Value, int Which, void *) {
  return give(Value, Which == 0 ? 1024 : 0);
}
int cuFuncSetAttribute(void *, int, int) { return status(); }
struct LaunchConfig {
  unsigned Grid[3], Block[3], Shared;
  intptr_t Stream;
  const int *Attributes;
  unsigned AttributeCount;
};
int cuLaunchKernelEx(const LaunchConfig *Config, const char *Function, void **,
                     void **) {
  const auto &[Grid, Block, Shared, Stream, Attributes, Count] = *Config;
  const bool IsEarly = Count == 1 && Attributes[0] == 6 && Attributes[2] == 1;
  std::printf(
      "launch %.6s grid %u,%u,%u block %u,%u,%u shared %u stream %zd%s\n",
      Function, Grid[0], Grid[1], Grid[2], Block[0], Block[1], Block[2], Shared,
      Stream, IsEarly ? " early" : "");
  const int Before = status();
  HasLaunched = true;
  return Before;
}

int cuStreamCreateWithPriority(intptr_t *Stream, unsigned, int) {
  static intptr_t Count;
  return give(Stream, __atomic_add_fetch(&Count, 1, __ATOMIC_RELAXED));
}
int cuStreamSynchronize(void *) { return status(); }
int cuStreamWaitEvent(intptr_t Stream, const intptr_t *Event, unsigned) {
  std::printf("stream %zd waits for %zd\n", Stream, *Event);
  return status();
}
int cuEventCreate(intptr_t **Event, unsigned) {
  return give(Event, new intptr_t);
}
int cuEventRecord(intptr_t *Event, intptr_t Stream) {
  std::printf("event on %zd\n", Stream);
  *Event = Stream;
  return status();
}
int cuEventQuery(void *) { return status(); }
int cuEventSynchronize(void *) { return status(); }
int cuEventElapsedTime(float *Milliseconds, void *, void *) {
  return give(Milliseconds, 0.001f);
}
}
