find_package(GTest REQUIRED)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_custom_target(unit-tests)

# One GoogleTest program from the sources in the current folder.
function(lanewise_unit_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}Tests EXCLUDE_FROM_ALL ${sources})
  add_dependencies(unit-tests ${name}Tests)
  target_link_libraries(${name}Tests PRIVATE GTest::gtest_main ${ARGN})
  set_target_properties(${name}Tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                        "${PROJECT_BINARY_DIR}/unit-tests")
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
