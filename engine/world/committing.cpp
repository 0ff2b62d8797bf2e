// The calls of a World that rebuild its shapes.
#include "bake/engine_state.hpp"
#include "world/world_state.hpp"

namespace isohull::detail {
namespace {

Status run_on(Engine& engine, CommitJob& job, const Cancellation* cancellation) {
  return EngineState::run(
      engine, [&](EngineState& state) { job.run(state.workshop(), state.executor, cancellation); });
}

}  // namespace

std::uint64_t next_shapes_version() {
  static std::atomic<std::uint64_t> latest = 0;
  return ++latest;
}

std::unique_ptr<CommitJob> WorldState::start_commit(std::size_t max_tiles, Emit wanted) {
  if (backlog->is_borrowed)
    fail(ErrorCode::invalid_argument, "the world's earlier commit is neither finished nor destroyed");
  return std::make_unique<CommitJob>(layout, samples, offered, shapes, backlog, max_tiles, wanted);
}

void WorldState::finish_commit(CommitJob& job, Changes& changes) {
  job.publish(shapes, changes);
  changes.from_version = std::exchange(shapes_version, next_shapes_version());
  changes.to_version = shapes_version;
}

void WorldState::commit(Engine& engine, Changes& changes, std::size_t max_tiles, Emit wanted) {
  const std::unique_ptr<CommitJob> job = start_commit(max_tiles, wanted);
  require(run_on(engine, *job, nullptr));
  finish_commit(*job, changes);
}

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Commit::Commit(std::unique_ptr<CommitJob> job) : job_(std::move(job)) {}
Commit::Commit(Commit&& other) noexcept = default;
Commit& Commit::operator=(Commit&& other) noexcept = default;
Commit::~Commit() = default;

Status Commit::run(Engine& engine, const Cancellation* cancellation) {
  if (!job_) return {ErrorCode::invalid_argument, "the commit was moved from"};
  return run_on(engine, *job_, cancellation);
}

Result<Commit> World::start_commit(std::size_t max_tiles) {
  return guarded([&] { return Commit(state_->start_commit(max_tiles, every_list)); });
}

Status World::finish_commit(Commit& commit, Changes& changes) {
  if (!commit.job_ || !commit.job_->borrows(*state_->backlog)) {
    return {ErrorCode::invalid_argument, "the commit is finished already, or belongs to another world"};
  }
  if (!commit.job_->has_run()) return {ErrorCode::invalid_argument, "the commit has not run successfully"};
  state_->finish_commit(*commit.job_, changes);
  return {};
}

Status World::commit(Engine& engine, Changes& changes, std::size_t max_tiles) {
  return guarded([&] { state_->commit(engine, changes, max_tiles, every_list); });
}

}  // namespace isohull
