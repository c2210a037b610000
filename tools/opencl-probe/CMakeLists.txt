add_executable(lanewise-opencl-probe main.cpp
               "${PROJECT_SOURCE_DIR}/runtime/opencl/Api.cpp")
target_link_libraries(lanewise-opencl-probe PRIVATE LLVMSupport)
add_dependencies(LanewiseRuntime lanewise-opencl-probe)
