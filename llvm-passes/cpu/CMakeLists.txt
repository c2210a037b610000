lanewise_library(LanewiseCpuPasses LanewiseDevicePasses)
lanewise_embed_bitcode(
  Elementary.bc IN InlineMath.cpp SOURCES math/Elementary.cpp math/Exact.cpp
  FLAGS -fno-vectorize -fno-slp-vectorize -fno-math-errno -ffp-contract=off)
