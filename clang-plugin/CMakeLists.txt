file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(LanewiseClang MODULE ${sources})
set_target_properties(LanewiseClang PROPERTIES PREFIX "")
find_library(CLANG_CPP_LIBRARY clang-cpp HINTS ${LLVM_LIBRARY_DIRS} REQUIRED)
target_link_libraries(LanewiseClang PRIVATE LanewiseHostPasses
                                            ${CLANG_CPP_LIBRARY} LLVM)
target_link_options(LanewiseClang PRIVATE LINKER:--no-undefined)
