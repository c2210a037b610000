// Assertions for executed tests. They hold under NDEBUG too.
#pragma once

#include <cstdio>
#include <cstdlib>

#define EXPECT(...)                                                            \
  do {                                                                         \
    if (!(__VA_ARGS__)) {                                                      \
      std::fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__,          \
                   #__VA_ARGS__);                                              \
      std::exit(1);                                                            \
    }                                                                          \
  } while (false)

/// Expects the statement to throw a sycl::exception with the given errc.
#define EXPECT_THROWS(Code, ...)                                               \
  do {                                                                         \
    bool Thrown = false;                                                       \
    try {                                                                      \
      __VA_ARGS__;                                                             \
    } catch (const sycl::exception &Error) {                                   \
      Thrown = true;                                                           \
      EXPECT(Error.code() == sycl::errc::Code);                                \
    }                                                                          \
    EXPECT(Thrown);                                                            \
  } while (false)
