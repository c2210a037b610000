find_library(LLD_ELF lldELF REQUIRED HINTS ${LLVM_LIBRARY_DIRS})
find_library(LLD_COMMON lldCommon REQUIRED HINTS ${LLVM_LIBRARY_DIRS})

# What kernels may call. An image depends only on those that it does call.
set(kernel_libraries "")
foreach(library libsleef.so.3 libmvec.so.1 libm.so.6 libc.so.6 libgcc_s.so.1)
  find_library(path_of_${library} ${library} REQUIRED)
  string(APPEND kernel_libraries "\"${path_of_${library}}\",")
endforeach()
set_property(SOURCE CpuCodeGenerator.cpp PROPERTY COMPILE_DEFINITIONS
             "LANEWISE_KERNEL_LIBRARIES=${kernel_libraries}")

lanewise_library(LanewiseDeviceCompiler LanewiseCpuPasses LanewiseNvptxPasses
                 LanewiseSpirvPasses
                 ${LLD_ELF}
                 ${LLD_COMMON} ZLIB::ZLIB zstd::libzstd_shared)
add_executable(lanewise-device-compiler main.cpp)
target_link_libraries(lanewise-device-compiler PRIVATE LanewiseDeviceCompiler
                      LLVM)
