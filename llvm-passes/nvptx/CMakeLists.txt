lanewise_library(LanewiseNvptxPasses LanewiseDevicePasses)
lanewise_embed_bitcode(
  Mended.bc IN LinkMath.cpp SOURCES libclc/Mended.cpp
  FLAGS --target=nvptx64-nvidia-cuda -nogpulib -march=sm_50 -fno-builtin)
