// `isohull generate` on a cluster: each rank makes one shard beside the output, and rank 0 merges them. All
// ranks must see the same folder.
#include <fmt/format.h>
#include <mpi.h>

#include "command.hpp"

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
  fs::rename(command.output, partial_path(command.output), absent);
  return command.run();
}

Status merge_shards(const GenerateCommand& command, int ranks) {
  MergeCommand merge{{}, command.output, command.engine_options};
  merge.shards.reserve(static_cast<std::size_t>(ranks));
  for (int rank = 0; rank < ranks; ++rank) merge.shards.push_back(shard_path(command.output, rank, ranks));
  if (Status status = merge.run(); !status) return status;
  for (const std::string& shard : merge.shards) fs::remove(shard);
  return {};
}

int worst_of_all_ranks(int status) {
  int worst = 0;
  MPI_Allreduce(&status, &worst, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
  return worst;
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
  if (ranks == 1) return exit_status_of([&] { return command->run(); });
  const int status = worst_of_all_ranks(exit_status_of([&] { return make_shard(*command, rank, ranks); }));
  return status != 0 || rank != 0 ? status : exit_status_of([&] { return merge_shards(*command, ranks); });
}

}  // namespace
}  // namespace isohull::cli

int main(int argc, char** argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  const int status = isohull::cli::run(argc, argv);
  MPI_Finalize();
  return status;
}
