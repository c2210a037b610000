lanewise_library(LanewiseHostPasses LanewiseDevicePasses LanewiseWrapper)
# The helpers become part of portable IR, so they are unoptimised, as kernels are.
lanewise_embed_bitcode(
  helpers.bc IN SupplyHelpers.cpp SOURCES helpers/Complex.cpp helpers/Library.cpp
  FLAGS -Xclang -disable-llvm-passes -fno-math-errno -ffp-contract=off)
