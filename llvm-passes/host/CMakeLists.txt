# The helpers become part of portable IR, so they are built as kernels are:
# unoptimised, and by the Clang that Lanewise plugs into.
foreach(name Complex Library)
  add_custom_command(
    OUTPUT ${name}.bc
    COMMAND
      "${LLVM_TOOLS_BINARY_DIR}/clang++" -std=c++20 -O2 -Xclang
      -disable-llvm-passes -fno-math-errno -fno-exceptions -ffp-contract=off
      -I "${PROJECT_SOURCE_DIR}" -I "${PROJECT_SOURCE_DIR}/targets/include"
      -emit-llvm -c "${CMAKE_CURRENT_SOURCE_DIR}/helpers/${name}.cpp" -o
      ${name}.bc
    DEPENDS helpers/${name}.cpp helpers/Helper.h
    VERBATIM)
endforeach()
add_custom_command(
  OUTPUT helpers.bc
  COMMAND "${LLVM_TOOLS_BINARY_DIR}/llvm-link" Complex.bc Library.bc -o
          helpers.bc
  DEPENDS Complex.bc Library.bc
  VERBATIM)

lanewise_library(LanewiseHostPasses LanewiseDevicePasses LanewiseWrapper)
set_source_files_properties(
  SupplyHelpers.cpp
  PROPERTIES OBJECT_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/helpers.bc"
             COMPILE_OPTIONS "--embed-dir=${CMAKE_CURRENT_BINARY_DIR}")
