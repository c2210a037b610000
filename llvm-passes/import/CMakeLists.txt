# The library is optimised here once, so that no build of a kernel has to.
foreach(name Arithmetic Groups)
  add_custom_command(
    OUTPUT ${name}.bc
    COMMAND
      "${LLVM_TOOLS_BINARY_DIR}/clang++" -std=c++20 -O2 -fno-vectorize
      -fno-slp-vectorize -fno-unroll-loops -fno-math-errno
      -fno-exceptions -fconvergent-functions
      -I "${PROJECT_SOURCE_DIR}" -isystem
      "${PROJECT_BINARY_DIR}/include" -Wall -Wextra -Werror -MD -MF ${name}.d
      -emit-llvm -c "${CMAKE_CURRENT_SOURCE_DIR}/library/${name}.cpp" -o
      ${name}.bc
    DEPENDS library/${name}.cpp
    DEPFILE ${name}.d
    VERBATIM)
endforeach()
add_custom_command(
  OUTPUT library.bc
  COMMAND "${LLVM_TOOLS_BINARY_DIR}/llvm-link" Arithmetic.bc Groups.bc -o
          library.bc
  DEPENDS Arithmetic.bc Groups.bc
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.cpp builtins/*.cpp)
add_library(LanewiseImportPasses STATIC ${sources})
target_link_libraries(LanewiseImportPasses PUBLIC LanewiseHostPasses)
# clang-tidy reads library/ with the flags of its neighbours.
target_include_directories(LanewiseImportPasses SYSTEM
                           PRIVATE "${PROJECT_BINARY_DIR}/include")
set_source_files_properties(
  builtins/Library.cpp
  PROPERTIES OBJECT_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/library.bc"
             COMPILE_OPTIONS "--embed-dir=${CMAKE_CURRENT_BINARY_DIR}")
