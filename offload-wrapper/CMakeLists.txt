lanewise_library(LanewiseWrapper LanewiseFormats)

add_executable(lanewise-offload-wrapper tool/main.cpp tool/Inputs.cpp)
target_link_libraries(lanewise-offload-wrapper PRIVATE LanewiseWrapper LLVM)
