# What kernels may call. An image depends only on those that it does call.
set(kernel_libraries "")
foreach(library libsleef.so.3 libmvec.so.1 libm.so.6 libc.so.6 libgcc_s.so.1)
  find_library(path_of_${library} ${library} REQUIRED)
  string(APPEND kernel_libraries "\"${path_of_${library}}\",")
endforeach()
set_property(SOURCE CpuCodeGenerator.cpp PROPERTY COMPILE_DEFINITIONS
             "LANEWISE_KERNEL_LIBRARIES=${kernel_libraries}")

lanewise_library(LanewiseDeviceCompiler LanewiseCpuPasses LanewiseNvptxPasses
                 LanewiseSpirvPasses LanewiseDeviceBuild)
lanewise_static_tool(
  lanewise-device-compiler LanewiseDeviceCompiler
  LLD ELF Common
  LLVM ${LLVM_TARGETS_TO_BUILD} DTLTO LTO Option Passes)
