// What real kernels use from C and C++ gives the host's results, whatever the
// flags add to it.
//
// RUN: %cxx %s -o %t && %t | FileCheck %s
// RUN: %cxx -O0 -g %s -o %t && %t | FileCheck %s
// RUN: %cxx -D_FORTIFY_SOURCE=3 -D_GLIBCXX_ASSERTIONS -fno-builtin \
// RUN:   -fstack-protector-all -march=native %s -o %t && %t | FileCheck %s
// RUN: not --crash %t fail 2>&1 | FileCheck --check-prefix=ASSERT %s
#include <sycl/sycl.hpp>

#include <array>
#include <complex>
#include <numeric>
#include <optional>
#include <string_view>
#include <tuple>

#include "check.h"

namespace {

struct Row {
  const char *Name;
  std::array<int, 3> Values;
};
constexpr Row Table[] = {{"one", {1, 2, 3}}, {"three", {4, 5, 6}}};

struct Shape {
  virtual ~Shape() = default;
  virtual int corners() const { return 0; }
};
struct Square final : Shape {
  int corners() const override { return 4; }
};

struct Counted {
  int &Count;
  ~Counted() { ++Count; }
};

using Results = std::array<double, 96>;

template <typename T> double *complexFunctions(double *Out, T X) {
  const std::complex<T> Z(X, -X / 3), W(T(0.25), X);
  for (std::complex<T> Value :
       {Z * W, Z / W, exp(Z), log(Z), sqrt(-Z), pow(Z, W), sin(Z), cos(Z),
        tan(Z), sinh(Z), cosh(Z), tanh(Z), asin(Z), acos(Z), atan(Z), asinh(Z),
        acosh(Z), atanh(Z), std::polar(abs(Z), arg(W))}) {
    *Out++ = Value.real();
    *Out++ = Value.imag();
  }
  return Out;
}

Results compute(int N) {
  Results All{};
  double *Out = complexFunctions(All.data(), 0.75f * float(N));
  Out = complexFunctions(Out, -1.5 * N);

  int Exponent = 0;
  *Out++ = std::sin(float(N)) + std::pow(2.5, N) + std::hypot(N, 4) +
           std::frexp(9.0 * N, &Exponent) + std::fmod(7.5f, float(N));
  *Out++ = Exponent + std::abs(-N) + abs(N) + labs(-N) + div(7, N + 1).rem +
           std::isnan(std::sqrt(-1.0 * N));
  *Out++ = std::min(N, 3) + std::max({N, 7, 2}) + std::clamp(N, 2, 5) +
           std::gcd(12, 9 * N);

  static const short Local[] = {9, 8, 7};
  std::array<int, 3> Copy = Table[N].Values;
  std::reverse(Copy.begin(), Copy.end());
  *Out++ = std::accumulate(Copy.begin(), Copy.end(), int(Local[N]));
  *Out++ = (Copy == Table[N].Values) + 2 * (Copy > Table[0].Values);

  char Text[8];
  std::memset(Text, 0, sizeof Text);
  std::memcpy(Text, Table[N].Name, std::strlen(Table[N].Name));
  std::memmove(Text + 1, Text, N + 1);
  *Out++ = std::string_view(Text).find('h') + (std::strcmp(Text, "tthee") == 0);

  auto [First, Second] = std::tuple(N, std::optional<int>(N + 1));
  *Out++ = First + *Second + Square().corners();

  int Count = 0;
  try {
    Counted Guard{Count};
    Count = *new (Copy.data()) int(N);
  } catch (...) {
    Count = -1;
  }
  *Out = Count;
  return All;
}

} // namespace

int main(int Arguments, char **) {
  sycl::queue Queue;
  auto *Device = sycl::malloc_shared<Results>(2, Queue);
  Queue
      .single_task([=] {
        // ASSERT: standard-library.cpp:[[@LINE+1]]{{.*}}Arguments == 1
        assert(Arguments == 1);
        *Device = compute(Arguments);
        // CHECK: 1 kernel 0.5
        // CHECK-NEXT: done
        std::printf("%d %s %.1f\n", Arguments, "kernel", 0.5f);
        std::puts("done");
      })
      .wait();
  const Results Host = compute(Arguments);
  for (size_t I = 0; I < Host.size(); ++I)
    EXPECT(std::abs((*Device)[I] - Host[I]) <= 1e-5 * (1 + std::abs(Host[I])));
  sycl::free(Device, Queue);
}
