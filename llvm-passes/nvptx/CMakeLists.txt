add_custom_command(
  OUTPUT Mended.bc
  COMMAND
    "${LLVM_TOOLS_BINARY_DIR}/clang++" --target=nvptx64-nvidia-cuda -nogpulib
    -march=sm_50 -std=c++20 -O2 -fno-builtin -fno-exceptions -emit-llvm -c
    "${CMAKE_CURRENT_SOURCE_DIR}/libclc/Mended.cpp" -o Mended.bc
  DEPENDS libclc/Mended.cpp
  VERBATIM)

lanewise_library(LanewiseNvptxPasses LanewiseDevicePasses)
set_source_files_properties(
  LinkMath.cpp
  PROPERTIES OBJECT_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/Mended.bc"
             COMPILE_OPTIONS "--embed-dir=${CMAKE_CURRENT_BINARY_DIR}")
