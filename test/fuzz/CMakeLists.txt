# Only the `address` preset has the coverage that guides it.
add_executable(fuzz-parsers EXCLUDE_FROM_ALL Inputs/FuzzParsers.cpp
                            "${PROJECT_SOURCE_DIR}/runtime/core/DeviceFilter.cpp")
target_include_directories(fuzz-parsers PRIVATE
                           "${PROJECT_SOURCE_DIR}/runtime/include")
target_link_libraries(fuzz-parsers PRIVATE LanewiseDeviceBuild LanewiseWrapper LLVM)
target_link_options(fuzz-parsers PRIVATE -fsanitize=fuzzer)
