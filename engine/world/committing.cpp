// The calls of a World that rebuild its shapes.
#include "bake/engine_state.hpp"
#include "world/world_state.hpp"

namespace isohull::detail {

std::uint64_t next_shapes_version() {
  static std::atomic<std::uint64_t> latest = 0;
  return ++latest;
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
  return EngineState::run(
      engine, [&](EngineState& state) { job_->run(state.workshop(), state.executor, cancellation); });
}

Result<Commit> World::start_commit(std::size_t max_tiles) {
  return guarded([&] {
    if (state_->backlog->is_borrowed) {
      fail(ErrorCode::invalid_argument, "the world's earlier commit is neither finished nor destroyed");
    }
    return Commit(std::make_unique<CommitJob>(state_->layout, state_->samples, state_->offered,
                                              state_->shapes, state_->backlog, max_tiles));
  });
}

Status World::finish_commit(Commit& commit, Changes& changes) {
  if (!commit.job_ || !commit.job_->borrows(*state_->backlog)) {
    return {ErrorCode::invalid_argument, "the commit is finished already, or belongs to another world"};
  }
  if (!commit.job_->has_run()) return {ErrorCode::invalid_argument, "the commit has not run successfully"};
  commit.job_->publish(state_->shapes, changes);
  changes.from_version = state_->shapes_version;
  state_->shapes_version = next_shapes_version();
  changes.to_version = state_->shapes_version;
  return {};
}

Status World::commit(Engine& engine, Changes& changes, std::size_t max_tiles) {
  Result<Commit> started = start_commit(max_tiles);
  if (!started) return started.status();
  if (Status status = started->run(engine); !status) return status;
  return finish_commit(*started, changes);
}

}  // namespace isohull
