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

lanewise_static_tool(
  lanewise++ LanewiseDriver
  CLANG Driver Frontend Edit Options Lex Basic
  LLVM BitWriter FrontendDriver FrontendOpenMP Object Option ProfileData
       TransformUtils WindowsDriver)

# ccache knows a compiler by its date, which must change with the plugin's.
add_dependencies(lanewise++ LanewiseClang)
set_target_properties(lanewise++ PROPERTIES LINK_DEPENDS
                                            $<TARGET_FILE:LanewiseClang>)

# In bin/, its configuration file would also apply to a real clang++.
set(home libexec/lanewise)
set_target_properties(lanewise++ PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                            "${PROJECT_BINARY_DIR}/${home}")
configure_file(clang++.cfg "${PROJECT_BINARY_DIR}/${home}/clang++.cfg" COPYONLY)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
file(CREATE_LINK "../${home}/lanewise++" "${PROJECT_BINARY_DIR}/bin/lanewise++"
     SYMBOLIC)
