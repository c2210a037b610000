find_package(TBB REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS core/*.cpp cpu/*.cpp cuda/*.cpp opencl/*.cpp
     program/*.cpp)
add_library(LanewiseRuntime SHARED ${sources})
set_target_properties(LanewiseRuntime PROPERTIES OUTPUT_NAME lanewise
                      SOVERSION "${PROJECT_VERSION_MAJOR}")
target_include_directories(LanewiseRuntime PUBLIC include)
target_link_libraries(LanewiseRuntime PRIVATE LanewiseDeviceBuild LLVMSupport
                      LLVMTargetParser TBB::tbb Threads::Threads)

# Thread-local variables and calls within the library are on the launch path.
target_compile_options(LanewiseRuntime PRIVATE -mtls-dialect=gnu2
                       -fno-semantic-interposition)
target_link_options(
  LanewiseRuntime PRIVATE LINKER:-Bsymbolic-functions
  # The application may have an LLVM of its own.
  LINKER:--exclude-libs,ALL
  # Its threads and objects outlive every library that uses it.
  LINKER:-z,nodelete)
# A sanitizer's runtime is in the program.
if(NOT LANEWISE_SANITIZE)
  target_link_options(LanewiseRuntime PRIVATE LINKER:--no-undefined)
endif()
