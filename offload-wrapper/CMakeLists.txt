lanewise_library(LanewiseWrapper LanewiseFormats)

lanewise_static_tool(
  lanewise-offload-wrapper LanewiseWrapper
  MAIN tool/main.cpp
  LLVM BitWriter Object TransformUtils)
