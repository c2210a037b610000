// Cooperation with an application that is built with AddressSanitizer.
#pragma once

#include <cstddef>

namespace lanewise {

// LLVM's headers define the sanitizer's own names as macros.
[[gnu::weak, gnu::visibility("default")]] void
poisonMemory(const void *, size_t) __asm__("__asan_poison_memory_region");
[[gnu::weak, gnu::visibility("default")]] void
unpoisonMemory(const void *, size_t) __asm__("__asan_unpoison_memory_region");

inline bool hasAddressSanitizer() { return poisonMemory; }

/// The unused bytes after each local accessor, which make an overrun visible.
inline constexpr size_t RedZoneBytes = 64;

} // namespace lanewise
