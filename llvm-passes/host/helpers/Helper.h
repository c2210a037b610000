// The helpers are compiled to portable IR when Lanewise is built, and linked
// into the device code that calls them.
#pragma once

/// Defines the stand-in for the library function `Name`.
#define HELPER(Result, Name, ...)                                              \
  Result helper_##Name(__VA_ARGS__) __asm__("lanewise.helper." #Name);         \
  Result helper_##Name(__VA_ARGS__)
