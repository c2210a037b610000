#pragma once

namespace lanewise {

/// As SPIR and LLVM's SPIR-V back end number them. In portable IR, 0 is
/// generic.
enum AddressSpace : unsigned {
  PrivateSpace,
  GlobalSpace,
  ConstantSpace,
  LocalSpace,
  GenericSpace
};

} // namespace lanewise
