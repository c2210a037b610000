add_custom_command(
  OUTPUT Options.inc
  COMMAND
    "${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen" -gen-opt-parser-defs -I
    "${LLVM_INCLUDE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}/Options.td" -o Options.inc
  DEPENDS Options.td
  VERBATIM)

lanewise_library(LanewiseDriver LanewiseDeviceBuild LanewiseWrapper)
target_sources(LanewiseDriver PRIVATE Options.inc)
target_include_directories(LanewiseDriver SYSTEM
                           PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(
  LanewiseDriver PRIVATE LANEWISE_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang++")

# Every compile starts the driver, so it has the static libraries and needs no
# relocations. Clang's own CMake targets would bring in libLLVM.so.
add_executable(lanewise++ main.cpp)
foreach(part Driver Frontend Edit Options Lex Basic)
  find_library(CLANG_${part}_LIBRARY libclang${part}.a
               HINTS ${LLVM_LIBRARY_DIRS} REQUIRED)
  list(APPEND clang_libraries ${CLANG_${part}_LIBRARY})
endforeach()
llvm_map_components_to_libnames(
  llvm_libraries BitWriter FrontendDriver FrontendOpenMP Object Option
  ProfileData TransformUtils WindowsDriver)
target_link_libraries(lanewise++ PRIVATE LanewiseDriver ${clang_libraries}
                                         ${llvm_libraries})
target_link_options(lanewise++ PRIVATE -no-pie)

# ccache knows a compiler by its date, which must change with the plugin's.
add_dependencies(lanewise++ LanewiseClang)
set_target_properties(lanewise++ PROPERTIES LINK_DEPENDS
                                            $<TARGET_FILE:LanewiseClang>)
