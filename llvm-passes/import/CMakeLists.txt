file(GLOB sources CONFIGURE_DEPENDS *.cpp builtins/*.cpp)
add_library(LanewiseImportPasses STATIC ${sources})
target_link_libraries(LanewiseImportPasses PUBLIC LanewiseHostPasses)
# clang-tidy reads library/ with the flags of its neighbours.
target_include_directories(LanewiseImportPasses SYSTEM
                           PRIVATE "${PROJECT_BINARY_DIR}/${header_folder}")
# The library is optimised here once, so that no build of a kernel has to.
lanewise_embed_bitcode(
  library.bc IN builtins/Library.cpp
  SOURCES library/Arithmetic.cpp library/Groups.cpp
  FLAGS -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -fno-math-errno
        -fconvergent-functions)
