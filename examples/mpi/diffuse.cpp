// Heat diffusion on a plate that is cut into a strip of rows for each MPI rank. After every step, neighbours exchange
// their outermost rows. The result has the same bits for any number of ranks.
//
//   mpirun -n 4 --map-by slot:PE=8 diffuse diffuse.cl plate.bin

#include <mpi.h>
#include <weft/Weft.h>

#include <fstream>
#include <iostream>

namespace {

constexpr int width = 512, height = 300, steps = 200;

/// Rows `first` up to `end` of the plate, between two halo rows.
struct Strip {
  Strip(int rank, int ranks) : first(rank * height / ranks), end((rank + 1) * height / ranks) {}

  int rows() const { return end - first; }
  size_t bytes() const { return sizeof(float) * width * (rows() + 2); }

  int first, end;
};

float *rowOf(const weft::Buffer &cells, int row) { return &cells.as<float>()[row * width]; }

/// The host may use a buffer whenever no launch does, so MPI sends and receives in place.
void exchangeHalos(const weft::Buffer &cells, int rows, int above, int below) {
  MPI_Sendrecv(rowOf(cells, 1), width, MPI_FLOAT, above, 0, rowOf(cells, rows + 1), width, MPI_FLOAT, below, 0,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Sendrecv(rowOf(cells, rows), width, MPI_FLOAT, below, 0, rowOf(cells, 0), width, MPI_FLOAT, above, 0,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

weft::Buffer simulate(weft::Kernel kernel, int rank, int ranks) {
  const Strip strip(rank, ranks);
  weft::Buffer from(strip.bytes()), to(strip.bytes());
  for (int y = strip.first; y < strip.end; ++y)
    for (int x = 1; x < width - 1; ++x) rowOf(from, y - strip.first + 1)[x] = static_cast<float>(x * y % 100);

  weft::Queue queue;
  for (int step = 0; step < steps; ++step) {
    exchangeHalos(from, strip.rows(), rank == 0 ? MPI_PROC_NULL : rank - 1,
                  rank == ranks - 1 ? MPI_PROC_NULL : rank + 1);
    queue.launch(kernel.setArguments(from, to, width), {.global = {width, strip.rows()}, .offset = {0, 1}}).wait();
    std::swap(from, to);
  }
  return from;
}

/// Only rank 0 gets the whole plate.
std::vector<float> gather(const weft::Buffer &cells, int rank, int ranks) {
  std::vector<int> counts, starts;
  for (int other = 0; other < ranks; ++other) {
    counts.push_back(Strip(other, ranks).rows() * width);
    starts.push_back(Strip(other, ranks).first * width);
  }
  std::vector<float> plate(rank == 0 ? width * height : 0);
  MPI_Gatherv(rowOf(cells, 1), counts[rank], MPI_FLOAT, plate.data(), counts.data(), starts.data(), MPI_FLOAT, 0,
              MPI_COMM_WORLD);
  return plate;
}

} // namespace

int main(int count, char **words) try {
  int threading = 0, rank = 0, ranks = 0;
  MPI_Init_thread(&count, &words, MPI_THREAD_FUNNELED, &threading); // Weft's threads never call MPI.
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (count != 3) throw std::runtime_error("usage: diffuse KERNEL_FILE OUTPUT_FILE");
  if (ranks > height) throw std::runtime_error("there are more ranks than rows");

  // Weft has a thread for each CPU that the rank is bound to.
  std::cout << "rank " << rank << " has " << weft::deviceInfo().threads << " thread(s)\n";
  const std::vector<float> plate = gather(simulate(weft::Program::load(words[1]).kernel(), rank, ranks), rank, ranks);
  if (rank == 0 && !std::ofstream(words[2], std::ios::binary)
                        .write(reinterpret_cast<const char *>(plate.data()), sizeof(float) * plate.size())
                        .flush())
    throw std::runtime_error(std::string("cannot write ") + words[2]);
  MPI_Finalize();
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return MPI_Abort(MPI_COMM_WORLD, 1);
}
