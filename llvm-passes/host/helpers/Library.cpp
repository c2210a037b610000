// What libc and libstdc++ leave out of their headers and a device can do.
#include "llvm-passes/host/helpers/Helper.h"

#include "lanewise/builtins.h"

namespace {

void checkFits(size_t Bytes, size_t Room) {
  if (Bytes > Room)
    __lanewise_assert_fail("buffer overflow detected", "", 0, "");
}

} // namespace

template <typename T> struct Division {
  T Quotient, Remainder;
};

HELPER(int, abs, int X) { return X < 0 ? -X : X; }
HELPER(long, labs, long X) { return X < 0 ? -X : X; }
HELPER(long long, llabs, long long X) { return X < 0 ? -X : X; }
HELPER(Division<int>, div, int X, int Y) { return {X / Y, X % Y}; }
HELPER(Division<long>, ldiv, long X, long Y) { return {X / Y, X % Y}; }
HELPER(Division<long>, lldiv, long X, long Y) { return {X / Y, X % Y}; }
HELPER(int, ffs, int X) { return __builtin_ffs(X); }

HELPER(float, nanf, const char *) { return __builtin_nanf(""); }
HELPER(double, nan, const char *) { return __builtin_nan(""); }
HELPER(int, isnanf, float X) { return __builtin_isnan(X); }
HELPER(int, isinff, float X) { return __builtin_isinf_sign(X); }

HELPER(void *, memcpy, void *To, const void *From, size_t Bytes) {
  return __builtin_memcpy(To, From, Bytes);
}

HELPER(void *, memmove, void *To, const void *From, size_t Bytes) {
  return __builtin_memmove(To, From, Bytes);
}

HELPER(void *, memset, void *To, int Byte, size_t Bytes) {
  return __builtin_memset(To, Byte, Bytes);
}

HELPER(void *, __memcpy_chk, void *To, const void *From, size_t Bytes,
       size_t Room) {
  checkFits(Bytes, Room);
  return __builtin_memcpy(To, From, Bytes);
}

HELPER(void *, __memmove_chk, void *To, const void *From, size_t Bytes,
       size_t Room) {
  checkFits(Bytes, Room);
  return __builtin_memmove(To, From, Bytes);
}

HELPER(void *, __memset_chk, void *To, int Byte, size_t Bytes, size_t Room) {
  checkFits(Bytes, Room);
  return __builtin_memset(To, Byte, Bytes);
}

HELPER(int, memcmp, const unsigned char *Left, const unsigned char *Right,
       size_t Bytes) {
  for (size_t I = 0; I < Bytes; ++I)
    if (Left[I] != Right[I])
      return Left[I] - Right[I];
  return 0;
}

HELPER(const void *, memchr, const unsigned char *Text, int Byte,
       size_t Bytes) {
  for (size_t I = 0; I < Bytes; ++I)
    if (Text[I] == static_cast<unsigned char>(Byte))
      return Text + I;
  return nullptr;
}

HELPER(size_t, strlen, const char *Text) {
  size_t Length = 0;
  while (Text[Length])
    ++Length;
  return Length;
}

HELPER(int, strncmp, const unsigned char *Left, const unsigned char *Right,
       size_t Limit) {
  for (size_t I = 0; I < Limit; ++I)
    if (Left[I] != Right[I] || !Left[I])
      return Left[I] - Right[I];
  return 0;
}

HELPER(int, strcmp, const unsigned char *Left, const unsigned char *Right) {
  return helper_strncmp(Left, Right, SIZE_MAX);
}

HELPER(int, puts, const char *Text) { return __lanewise_printf("%s\n", Text); }

HELPER(int, putchar, int Character) {
  __lanewise_printf("%c", Character);
  return Character;
}

// std::__glibcxx_assert_fail, which _GLIBCXX_ASSERTIONS calls.
HELPER(void, _ZSt21__glibcxx_assert_failPKciS0_S0_, const char *File, int Line,
       const char *Function, const char *Condition) {
  __lanewise_assert_fail(Condition, File, Line, Function);
}
