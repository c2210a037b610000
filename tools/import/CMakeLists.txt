lanewise_library(LanewiseImport LanewiseImportPasses LanewiseDeviceBuild)
target_compile_definitions(
  LanewiseImport
  PRIVATE
    LANEWISE_CLANG_HEADERS="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include"
)
target_compile_options(LanewiseImport PRIVATE
                       "--embed-dir=${CMAKE_CURRENT_SOURCE_DIR}")

# Loading libclang-cpp and libLLVM would take longer than compiling a kernel.
foreach(part CodeGen Frontend Driver Options Parse Serialization Sema APINotes
        AnalysisLifetimeSafety Analysis ASTMatchers Edit AST Lex Basic Support)
  find_library(CLANG_${part}_LIBRARY libclang${part}.a
               HINTS ${LLVM_LIBRARY_DIRS} REQUIRED)
  list(APPEND clang_libraries ${CLANG_${part}_LIBRARY})
endforeach()
llvm_map_components_to_libnames(
  llvm_libraries BitWriter Coverage FrontendDriver FrontendHLSL FrontendOpenMP
  Linker Option Passes Plugins WindowsDriver)
add_executable(lanewise-import main.cpp)
target_link_libraries(lanewise-import PRIVATE LanewiseImport ${clang_libraries}
                                              ${llvm_libraries})
target_link_options(lanewise-import PRIVATE -no-pie)
