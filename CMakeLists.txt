cmake_minimum_required(VERSION 3.25)
project(Lanewise VERSION 0.1.0 LANGUAGES C CXX)

include(cmake/Lanewise.cmake)

# Each folder may use only those listed before it.
add_subdirectory(targets)
add_subdirectory(formats)
add_subdirectory(offload-wrapper)
add_subdirectory(device-build)
add_subdirectory(llvm-passes)
add_subdirectory(clang-plugin)
add_subdirectory(runtime)
add_subdirectory(tools)
add_subdirectory(test)

include(cmake/Install.cmake)
