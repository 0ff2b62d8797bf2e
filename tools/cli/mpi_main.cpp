// `isohull generate` on a cluster: each rank makes one shard beside the output, and rank 0 merges them. All
// ranks must see the same folder.
#include <fmt/format.h>
#include <mpi.h>

#include "command.hpp"
#include "paths.hpp"

#ifdef __linux__
#include <sched.h>
#include <unistd.h>
#endif

namespace isohull::cli {
namespace {

namespace fs = std::filesystem;

std::string shard_path(const std::string& output, int rank, int ranks) {
  return fmt::format("{}.shard-{}-of-{}", output, rank, ranks);
}

Status make_shard(GenerateCommand command, int rank, int ranks) {
  command.output = shard_path(command.output, rank, ranks);
  command.plan.shard = {rank, ranks};
  command.is_quiet = rank != 0;
  // A shard that an interrupted job finished is a partial file with nothing left to do.
  std::error_code absent;
  fs::rename(path_of(command.output), partial_path(path_of(command.output)), absent);
  return command.run();
}

Status merge_shards(const GenerateCommand& command, int ranks) {
  MergeCommand merge{{}, command.output, command.engine_options};
  merge.shards.reserve(static_cast<std::size_t>(ranks));
  for (int rank = 0; rank < ranks; ++rank) merge.shards.push_back(shard_path(command.output, rank, ranks));
  if (Status status = merge.run(); !status) return status;
  for (const std::string& shard : merge.shards) fs::remove(path_of(shard));
  return {};
}

/// The other ranks would otherwise finish their shards for nothing.
void run_or_end_the_job(const std::function<Status()>& work) {
  if (const int status = exit_status_of(work); status != 0) MPI_Abort(MPI_COMM_WORLD, status);
}

/// Unless it is told otherwise, mpirun may bind each rank to a single core.
void note_idle_cores(int rank) {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  int ranks_here = 0;
  MPI_Comm_size(machine, &ranks_here);
  MPI_Comm_free(&machine);
#ifdef __linux__
  cpu_set_t own;
  const auto cores = static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
  if (rank != 0 || sched_getaffinity(0, sizeof(own), &own) != 0 || ranks_here * CPU_COUNT(&own) >= cores)
    return;
  say("note: the ranks on this machine may use only {} of its {} cores; give mpirun --bind-to none\n",
      ranks_here * CPU_COUNT(&own), cores);
#endif
}

int run(int argc, char** argv) {
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const Parsed parsed = parse(argc, argv, rank == 0);
  if (!parsed.command) return parsed.exit_status;
  const auto* command = std::get_if<GenerateCommand>(&*parsed.command);
  if (command == nullptr || command->plan.shard.count > 1) {
    if (rank == 0)
      std::fputs("isohull-mpi runs only generate, and without --shard: its ranks are the shards\n", stderr);
    return usage_exit;
  }
  note_idle_cores(rank);
  if (ranks == 1) return exit_status_of([&] { return command->run(); });

  int status = rank == 0 ? exit_status_of([&] { return check_world_target(command->output); }) : 0;
  MPI_Bcast(&status, 1, MPI_INT, 0, MPI_COMM_WORLD);
  if (status != 0) return status;
  run_or_end_the_job([&] { return make_shard(*command, rank, ranks); });
  MPI_Barrier(MPI_COMM_WORLD);
  return rank == 0 ? exit_status_of([&] { return merge_shards(*command, ranks); }) : 0;
}

}  // namespace
}  // namespace isohull::cli

int main(int argc, char** argv) {
  isohull::cli::prepare_process();
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  const int status = isohull::cli::run(argc, argv);
  MPI_Finalize();
  return status;
}
