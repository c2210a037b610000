# find_package(Lanewise) gives the target Lanewise::Runtime and the function
# add_sycl_to_target.

get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
if(NOT TARGET Lanewise::Runtime)
  add_library(Lanewise::Runtime SHARED IMPORTED)
  set_target_properties(
    Lanewise::Runtime
    PROPERTIES IMPORTED_LOCATION "${root}/lib/liblanewise.so"
               INTERFACE_INCLUDE_DIRECTORIES "${root}/include/lanewise-sycl"
               INTERFACE_COMPILE_FEATURES cxx_std_17)
endif()
unset(root)

# add_sycl_to_target(TARGET name [SOURCES file...])
# Compiles those sources of the target, or all, with lanewise++. The project's
# own compiler keeps the others, and the link.
function(add_sycl_to_target)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" TARGET SOURCES)
  if(NOT TARGET "${arg_TARGET}" OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: add_sycl_to_target(TARGET name [SOURCES file...])")
  endif()

  set(marker LANEWISE_SYCL_SOURCE)
  if(arg_SOURCES)
    set_property(
      SOURCE ${arg_SOURCES} TARGET_DIRECTORY ${arg_TARGET} APPEND
      PROPERTY COMPILE_DEFINITIONS
               "$<$<STREQUAL:$<TARGET_PROPERTY:NAME>,${arg_TARGET}>:${marker}>")
  else()
    target_compile_definitions(${arg_TARGET} PRIVATE ${marker})
  endif()

  # CMake has one compiler for each language, but a launcher can exchange it.
  set(chooser "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/choose-compiler")
  get_property(launcher TARGET ${arg_TARGET} PROPERTY CXX_COMPILER_LAUNCHER)
  if(NOT chooser IN_LIST launcher)
    set_property(TARGET ${arg_TARGET} PROPERTY CXX_COMPILER_LAUNCHER
                 "${chooser}" "${CMAKE_CXX_COMPILER}" ${launcher})
  endif()
  # As properties, these suit either signature of target_link_libraries.
  set_property(TARGET ${arg_TARGET} APPEND PROPERTY LINK_LIBRARIES Lanewise::Runtime)
  set_property(TARGET ${arg_TARGET} APPEND PROPERTY INTERFACE_LINK_LIBRARIES
               Lanewise::Runtime)
endfunction()
