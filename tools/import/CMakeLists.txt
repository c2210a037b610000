lanewise_library(LanewiseImport LanewiseImportPasses LanewiseDeviceBuild)
target_compile_definitions(
  LanewiseImport
  PRIVATE
    LANEWISE_CLANG_HEADERS="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include"
)
target_compile_options(LanewiseImport PRIVATE
                       "--embed-dir=${CMAKE_CURRENT_SOURCE_DIR}")

lanewise_static_tool(
  lanewise-import LanewiseImport
  CLANG CodeGen Frontend Driver Options Parse Serialization Sema APINotes
        AnalysisLifetimeSafety Analysis ASTMatchers Edit AST Lex Basic Support
  LLVM BitWriter Coverage FrontendDriver FrontendHLSL FrontendOpenMP Linker
       Option Passes Plugins WindowsDriver)
