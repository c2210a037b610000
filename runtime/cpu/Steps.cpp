#include "runtime/cpu/Steps.h"

#include "runtime/core/AddressSanitizer.h"
#include "runtime/core/Errors.h"
#include "runtime/core/HostMemory.h"
#include "runtime/cpu/CpuInfo.h"
#include "runtime/cpu/Workers.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>
#include <immintrin.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <unistd.h>

using namespace llvm;

namespace lanewise::cpu {
namespace {

/// The compiler keeps a kernel's frame well under this.
constexpr size_t KernelStackBytes = 1 << 20;
constexpr uint64_t PageBytes = 4096;
constexpr uint64_t BytesPerInstruction = 8;
/// Enough for the cores to even out their work.
constexpr uint64_t MinGrainsPerCore = 8;

const CpuKernel &codeOf(const KernelLaunch &Launch) {
  return *static_cast<const CpuKernel *>(Launch.Code);
}

uint64_t product(const uint64_t (&Size)[3]) {
  return Size[0] * Size[1] * Size[2];
}

Division divisionOf(const KernelLaunch &Launch) {
  const CpuKernel &Code = codeOf(Launch);
  const CpuLaunch &Shape = Launch.Shape;
  if (Launch.Form == KernelForm::NdRange) {
    const uint64_t *Local = Shape.LocalSize;
    uint64_t Vectors =
        divideCeil(Local[0], Code.VectorWidth) * Local[1] * Local[2];
    // The code may run its vectors on from one work-group into the next.
    uint64_t Grain = 1;
    for (unsigned Long = longDimensions(Launch); Long; Long &= Long - 1)
      Grain = std::max(Grain, Code.VectorWidth / Local[countr_zero(Long)]);
    return {product(Shape.GroupCount), Grain,
            SaturatingMultiply(Code.WorkBound, Vectors * Grain)};
  }
  // Threads should not write to one cache line, unless work-items are few.
  constexpr uint64_t ItemsInLine = CpuCacheLineBytes / sizeof(int);
  uint64_t Items = product(Shape.GlobalSize);
  uint64_t Grain = Code.VectorWidth;
  if (Items >= ItemsInLine * MinGrainsPerCore * coreCount())
    Grain = std::max(Grain, ItemsInLine);
  // Rows shorter than a vector take one each.
  uint64_t Vectors = std::max(Grain / Code.VectorWidth,
                              std::min(divideCeil(Grain, Shape.GlobalSize[0]),
                                       Items / Shape.GlobalSize[0]));
  return {Items, Grain, SaturatingMultiply(Code.WorkBound, Vectors)};
}

Division divisionOf(const Copy &Move) {
  return {Move.Bytes, PageBytes, PageBytes / BytesPerInstruction};
}

Division divisionOf(const Fill &Set) {
  uint64_t Grain = alignTo(PageBytes, Set.PatternBytes);
  return {Set.Bytes, Grain, Grain / BytesPerInstruction};
}

/// A thread's local memory and scratch. It has no destructor, because kernels
/// may run while the main thread's objects are being destroyed.
struct Workspace {
  char *reserve(size_t Wanted) {
    if (Wanted > Bytes)
      grow(Wanted);
    return Data;
  }

  void grow(size_t Wanted) {
    static const pthread_key_t AtThreadExit = [] {
      pthread_key_t Key;
      pthread_key_create(
          &Key, [](void *Self) { static_cast<Workspace *>(Self)->release(); });
      return Key;
    }();
    pthread_setspecific(AtThreadExit, this);
    release();
    Data = static_cast<char *>(allocateHostMemory(Wanted, CpuMemoryAlignment));
    if (!Data)
      fail(sycl::errc::memory_allocation,
           "cannot allocate " + Twine(Wanted) +
               " bytes of local and private memory for a kernel");
    Bytes = Wanted;
  }

  void release() {
    freeHostMemory(Data, Bytes);
    *this = {};
  }

  char *Data;
  size_t Bytes;
};

thread_local Workspace ThisWorkspace;

/// Kernels round to nearest, whatever the thread that runs them does.
class DefaultRounding {
public:
  DefaultRounding() {
    if (Saved != _MM_ROUND_NEAREST)
      _MM_SET_ROUNDING_MODE(_MM_ROUND_NEAREST);
  }
  ~DefaultRounding() {
    if (Saved != _MM_ROUND_NEAREST)
      _MM_SET_ROUNDING_MODE(Saved);
  }

private:
  const unsigned Saved = _MM_GET_ROUNDING_MODE();
};

void run(const KernelLaunch &Launch, uint64_t Begin, uint64_t End) {
  char *Local = ThisWorkspace.reserve(workspaceBytes(Launch));
  DefaultRounding Rounding;
  for (size_t Start : Launch.RedZones)
    poisonMemory(Local + Start, RedZoneBytes);
  codeOf(Launch).Run(Launch.Closure, &Launch.Shape, Begin, End, Local,
                     Local + alignTo(Launch.LocalBytes, CpuMemoryAlignment));
  _mm_sfence();
  for (size_t Start : Launch.RedZones)
    unpoisonMemory(Local + Start, RedZoneBytes);
}

/// The C library does this only for a large call, and each thread has a part.
void copyPastCaches(char *To, const char *From, size_t Bytes) {
  size_t Done =
      std::min(Bytes, offsetToAlignedAddr(To, Align(CpuCacheLineBytes)));
  std::memmove(To, From, Done);
  for (; Done + CpuCacheLineBytes < Bytes; Done += CpuCacheLineBytes)
    for (size_t Part = 0; Part < CpuCacheLineBytes; Part += sizeof(__m128i))
      _mm_stream_si128(reinterpret_cast<__m128i *>(To + Done + Part),
                       _mm_loadu_si128(reinterpret_cast<const __m128i *>(
                           From + Done + Part)));
  std::memmove(To + Done, From + Done, Bytes - Done);
  _mm_sfence();
}

void run(const Copy &Move, uint64_t Begin, uint64_t End) {
  bool IsLarge = 2 * Move.Bytes > cacheableBytes();
  while (Begin < End) {
    size_t Bytes = std::min({End - Begin, Move.From.bytesLeftInRow(Begin),
                             Move.To.bytesLeftInRow(Begin)});
    if (IsLarge && Bytes >= PageBytes)
      copyPastCaches(Move.To.address(Begin), Move.From.address(Begin), Bytes);
    else
      std::memmove(Move.To.address(Begin), Move.From.address(Begin), Bytes);
    Begin += Bytes;
  }
}

void fillRow(char *To, size_t Bytes, StringRef Pattern) {
  if (all_equal(Pattern)) {
    std::memset(To, Pattern[0], Bytes);
    return;
  }
  // Doubles what is written, up to a block that stays in the nearest cache.
  size_t Block = Pattern.size();
  std::memcpy(To, Pattern.data(), Block);
  for (size_t Done = Block; Done < Bytes;) {
    if (Done <= 2 * PageBytes)
      Block = Done;
    size_t Count = std::min(Block, Bytes - Done);
    std::memcpy(To + Done, To, Count);
    Done += Count;
  }
}

void run(const Fill &Set, uint64_t Begin, uint64_t End) {
  StringRef Pattern(static_cast<const char *>(Set.Pattern), Set.PatternBytes);
  while (Begin < End) {
    size_t Bytes = std::min(End - Begin, Set.To.bytesLeftInRow(Begin));
    fillRow(Set.To.address(Begin), Bytes, Pattern);
    Begin += Bytes;
  }
}

struct StackBounds {
  uintptr_t Low, High;
};

StackBounds findStack() {
  // For the main thread, pthread_getattr_np would read /proc, which is slow.
  if (rlimit Limit; gettid() == getpid() && !getrlimit(RLIMIT_STACK, &Limit)) {
    // The program's name is the first thing on its stack.
    uintptr_t Top = getauxval(AT_EXECFN);
    return {Top - std::min<uintptr_t>(Top - 1, Limit.rlim_cur), Top};
  }
  pthread_attr_t Attributes;
  void *Low = nullptr;
  size_t Bytes = 0;
  if (pthread_getattr_np(pthread_self(), &Attributes) == 0) {
    pthread_attr_getstack(&Attributes, &Low, &Bytes);
    pthread_attr_destroy(&Attributes);
  }
  return {uintptr_t(Low), uintptr_t(Low) + Bytes};
}

} // namespace

unsigned longDimensions(const KernelLaunch &Launch) {
  constexpr uint64_t LongestVector = 64;
  const CpuLaunch &Shape = Launch.Shape;
  bool HasGroups = Launch.Form == KernelForm::NdRange;
  if (Shape.GlobalSize[1] * Shape.GlobalSize[2] == 1 &&
      (!HasGroups || Shape.LocalSize[0] >= LongestVector))
    return 0;
  uint64_t Units = product(HasGroups ? Shape.GroupCount : Shape.GlobalSize);
  unsigned Long = 0;
  for (unsigned D = 0; D != 3; ++D) {
    uint64_t Size = Shape.GlobalSize[D];
    if ((Size >= 2 * LongestVector || Size == LongestVector) &&
        Units * std::min(Shape.LocalSize[D], LongestVector) >=
            LongestVector * MinGrainsPerCore * coreCount())
      Long |= 1 << D;
  }
  return Long;
}

Division divide(const Step &Whole) {
  return std::visit([](const auto &Each) { return divisionOf(Each); }, Whole);
}

uint64_t workspaceBytes(const KernelLaunch &Launch) {
  return alignTo(Launch.LocalBytes, CpuMemoryAlignment) +
         codeOf(Launch).scratchBytes(Launch.Shape);
}

bool hasStackForKernels() {
  thread_local const StackBounds Stack = findStack();
  // A fiber's stack lies elsewhere, and its size is unknown.
  auto Here = uintptr_t(__builtin_frame_address(0));
  return Here >= Stack.Low + KernelStackBytes && Here < Stack.High;
}

void runUnits(const Step &Whole, uint64_t Begin, uint64_t End) {
  std::visit([&](const auto &Each) { run(Each, Begin, End); }, Whole);
}

} // namespace lanewise::cpu
