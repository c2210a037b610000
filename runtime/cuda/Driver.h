// The part of the CUDA driver API that the back end uses. It is declared here
// so that Lanewise builds without a CUDA toolkit.
#pragma once

#include "sycl/exception.hpp"

#include "llvm/ADT/Twine.h"

struct CUctx_st;
struct CUevent_st;
struct CUfunc_st;
struct CUmod_st;
struct CUstream_st;

namespace lanewise::cuda {

enum class Result : int { Success = 0, OutOfMemory = 2, AssertionFailed = 710 };

enum class DeviceAttribute : int {
  MaxBlockSizeX = 2,
  MaxBlockSizeY = 3,
  MaxBlockSizeZ = 4,
  MaxGridSizeX = 5,
  MaxGridSizeY = 6,
  MaxGridSizeZ = 7,
  ConstantMemoryBytes = 9,
  ClockKilohertz = 13,
  Multiprocessors = 16,
  IsIntegrated = 18,
  HasErrorCorrection = 32,
  L2CacheBytes = 38,
  ThreadsPerMultiprocessor = 39,
  HasUnifiedAddressing = 41,
  CapabilityMajor = 75,
  CapabilityMinor = 76,
  HasManagedMemory = 83,
  HasHostAtomics = 86,
  AccessesPageableMemory = 88,
  SharesManagedMemory = 89,
  MaxSharedBytesPerBlock = 97,
};

enum class FunctionAttribute : int {
  MaxBlockSize = 0,
  StaticSharedBytes = 1,
  PrivateBytes = 3,
  MaxDynamicSharedBytes = 8,
};

enum class JitOption : int {
  MaxRegisters = 0,
  ErrorLog = 5,
  ErrorLogBytes = 6
};

inline constexpr unsigned StreamNonBlocking = 1;
inline constexpr unsigned EventWithoutTiming = 2;
inline constexpr unsigned HostMemoryForAllDevices = 1 | 2;
inline constexpr unsigned ManagedMemoryForAllStreams = 1;

/// Half of a CUDA_MEMCPY2D.
struct Rows {
  size_t X = 0, Y = 0;
  /// Unified: the driver tells the kind of memory from the address.
  int MemoryType = 4;
  const void *Host = nullptr;
  const void *Address;
  void *Array = nullptr;
  size_t Pitch;
};

struct RowCopy {
  Rows From, To;
  size_t RowBytes, Count;
};

/// A CUlaunchAttribute.
struct LaunchAttribute {
  enum : int { ProgrammaticStreamSerialization = 6 } Id;
  alignas(8) int Value[16];
};

/// A CUlaunchConfig.
struct LaunchConfig {
  unsigned Grid[3], Block[3], SharedBytes;
  CUstream_st *Stream;
  const LaunchAttribute *Attributes;
  unsigned AttributeCount;
};

/// A CUdeviceptr is passed as a pointer is, and is declared as one.
struct Driver {
#define LANEWISE_CUDA_FUNCTION(Name, Suffix, ...) Result (*Name)(__VA_ARGS__);
#include "runtime/cuda/DriverFunctions.def"
};

/// Loads and initialises the driver. The trace says why that fails, if it does.
bool openDriver();

/// Valid once openDriver has succeeded.
extern Driver Api;

/// CUDA's name and description of the error.
std::string describe(Result Failure);

[[noreturn]] void failWith(Result Failure, const llvm::Twine &Action,
                           sycl::errc Code = sycl::errc::runtime);

inline void check(Result Status, const char *Action) {
  if (Status != Result::Success)
    failWith(Status, Action);
}

} // namespace lanewise::cuda
