lanewise_unit_test(Runtime LLVMSupport)
# The library hides its insides, so the test has its own copy of this part.
target_sources(RuntimeTests PRIVATE
               "${PROJECT_SOURCE_DIR}/runtime/core/DeviceFilter.cpp")
target_include_directories(RuntimeTests PRIVATE
                           "${PROJECT_SOURCE_DIR}/runtime/include")
