# Settings and helpers that every folder shares.

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# The build folder has the shape of an installation, so that each program finds
# the others relative to itself.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
# Not include/ itself: -isystem /usr/include would break the standard library.
set(header_folder include/lanewise-sycl)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${header_folder}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/runtime/include/sycl"
     "${PROJECT_BINARY_DIR}/${header_folder}/sycl" SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/runtime/include/CL"
     "${PROJECT_BINARY_DIR}/${header_folder}/CL" SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/targets/include/lanewise"
     "${PROJECT_BINARY_DIR}/${header_folder}/lanewise" SYMBOLIC)

add_compile_options(-Wall -Wextra -Werror -ffunction-sections -fdata-sections)
add_link_options(-fuse-ld=lld LINKER:--gc-sections LINKER:--as-needed
                 LINKER:--build-id)
set(LANEWISE_SANITIZE "" CACHE STRING "As for -fsanitize=, to test Lanewise itself")
if(LANEWISE_SANITIZE)
  add_compile_options(-fsanitize=${LANEWISE_SANITIZE} -fno-sanitize-recover=all
                      "-fsanitize-ignorelist=${CMAKE_CURRENT_LIST_DIR}/unsanitized.txt")
  add_link_options(-fsanitize=${LANEWISE_SANITIZE})
endif()
add_compile_definitions(LANEWISE_VERSION="${PROJECT_VERSION}")
include_directories("${PROJECT_SOURCE_DIR}"
                    "${PROJECT_SOURCE_DIR}/targets/include")
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS})

# A static library of the sources under the current folder. It names no LLVM
# library, because the final link chooses between libLLVM and static archives.
function(lanewise_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

# A program that starts quickly: it has the named parts of Clang, LLD and LLVM
# as static libraries, and needs no relocations. Their own CMake targets would
# bring in libLLVM.so, which takes longer to load than a kernel to compile.
function(lanewise_static_tool name library)
  cmake_parse_arguments(PARSE_ARGV 2 parts "" MAIN "CLANG;LLD;LLVM")
  list(TRANSFORM parts_CLANG PREPEND clang)
  list(TRANSFORM parts_LLD PREPEND lld)
  foreach(part ${parts_CLANG} ${parts_LLD})
    find_library(${part}_ARCHIVE lib${part}.a HINTS ${LLVM_LIBRARY_DIRS} REQUIRED)
    list(APPEND archives ${${part}_ARCHIVE})
  endforeach()
  llvm_map_components_to_libnames(llvm_libraries ${parts_LLVM})
  if(NOT parts_MAIN)
    set(parts_MAIN main.cpp)
  endif()
  add_executable(${name} ${parts_MAIN})
  target_link_libraries(${name} PRIVATE ${library} ${archives} ${llvm_libraries})
  target_link_options(${name} PRIVATE -no-pie)
endfunction()

# Builds the sources to one bitcode file, which the source IN may #embed. The
# compiler is the Clang that Lanewise plugs into.
function(lanewise_embed_bitcode output)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" IN "SOURCES;FLAGS")
  foreach(source ${arg_SOURCES})
    cmake_path(GET source STEM name)
    list(APPEND parts ${name}.part.bc)
    add_custom_command(
      OUTPUT ${name}.part.bc
      COMMAND
        "${LLVM_TOOLS_BINARY_DIR}/clang++" -std=c++20 -O2 -fno-exceptions
        ${arg_FLAGS} -I "${PROJECT_SOURCE_DIR}" -isystem
        "${PROJECT_BINARY_DIR}/${header_folder}" -Wall -Wextra -Werror -MD -MF ${name}.d
        -emit-llvm -c "${CMAKE_CURRENT_SOURCE_DIR}/${source}" -o ${name}.part.bc
      DEPENDS ${source}
      DEPFILE ${name}.d
      VERBATIM)
  endforeach()
  add_custom_command(
    OUTPUT ${output}
    COMMAND "${LLVM_TOOLS_BINARY_DIR}/llvm-link" ${parts} -o ${output}
    DEPENDS ${parts}
    VERBATIM)
  set_source_files_properties(
    ${arg_IN}
    PROPERTIES OBJECT_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/${output}"
               COMPILE_OPTIONS "--embed-dir=${CMAKE_CURRENT_BINARY_DIR}")
endfunction()
