// Heat spreads along a ring that is shared among MPI ranks. Each rank keeps its
// part in USM, and trades one cell with each neighbour before every step.
//
//   OMPI_CXX=lanewise++ mpicxx halo_exchange.cpp -o halo && mpirun -n 4 ./halo
#include <sycl/sycl.hpp>

#include <mpi.h>

#include <cmath>
#include <cstdio>
#include <utility>

constexpr int Cells = 1000; // For each rank.
constexpr int Steps = 200;
constexpr double Rate = 0.25;

int main(int Count, char **Arguments) {
  MPI_Init(&Count, &Arguments);
  int Rank = 0, Ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &Rank);
  MPI_Comm_size(MPI_COMM_WORLD, &Ranks);
  const int Left = (Rank + Ranks - 1) % Ranks, Right = (Rank + 1) % Ranks;

  // On the CPU, a rank uses only the cores that mpirun has bound it to.
  sycl::queue Queue;
  std::printf(
      "rank %d has %u compute units\n", Rank,
      Queue.get_device().get_info<sycl::info::device::max_compute_units>());

  // Cells 0 and Cells + 1 are the halo. Any MPI can send shared memory.
  double *Now = sycl::malloc_shared<double>(Cells + 2, Queue);
  double *Next = sycl::malloc_shared<double>(Cells + 2, Queue);
  const double Angle = 2 * M_PI * 25 / (Cells * Ranks);
  const auto Wave = [=](size_t Cell) {
    return sycl::cos(Angle * static_cast<double>(size_t(Rank) * Cells + Cell));
  };
  Queue.parallel_for(Cells, [=](size_t I) { Now[I + 1] = Wave(I); }).wait();

  for (int Step = 0; Step < Steps; ++Step) {
    const auto Relax = [=](size_t I) {
      Next[I] = Now[I] + Rate * (Now[I - 1] - 2 * Now[I] + Now[I + 1]);
    };
    // The interior needs no halo, so it runs during the exchange.
    Queue.parallel_for(Cells - 2, [=](size_t I) { Relax(I + 2); });
    MPI_Sendrecv(&Now[1], 1, MPI_DOUBLE, Left, 0, &Now[Cells + 1], 1,
                 MPI_DOUBLE, Right, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Sendrecv(&Now[Cells], 1, MPI_DOUBLE, Right, 1, &Now[0], 1, MPI_DOUBLE,
                 Left, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    Queue.parallel_for(2, [=](size_t End) { Relax(End ? Cells : 1); });
    Queue.wait();
    std::swap(Now, Next);
  }

  // A wave keeps its shape, and fades by a known factor in each step.
  const double Fade = std::pow(1 - 2 * Rate * (1 - std::cos(Angle)), Steps);
  double Error = 0;
  for (int I = 0; I < Cells; ++I)
    Error += std::abs(Now[I + 1] - Fade * Wave(I));
  MPI_Allreduce(MPI_IN_PLACE, &Error, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  const bool IsRight = Error < 1e-9;
  if (Rank == 0)
    std::printf("%d ranks: %s\n", Ranks, IsRight ? "right" : "wrong");

  sycl::free(Now, Queue);
  sycl::free(Next, Queue);
  MPI_Finalize();
  return IsRight ? 0 : 1;
}
