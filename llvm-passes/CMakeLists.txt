add_subdirectory(device)
add_subdirectory(cpu)
add_subdirectory(nvptx)
add_subdirectory(spirv)
add_subdirectory(host)
add_subdirectory(import)

add_library(LanewisePasses MODULE Plugin.cpp)
target_link_libraries(LanewisePasses PRIVATE LanewiseCpuPasses LanewiseSpirvPasses
                      LanewiseNvptxPasses
                      LanewiseHostPasses LanewiseImportPasses LLVM)
set_target_properties(LanewisePasses PROPERTIES PREFIX "")
