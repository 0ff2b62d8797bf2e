#include "isohull/engine.hpp"

#include <stdexcept>
#include <string>

#include "bake/per_tile_bake.hpp"
#include "bake/whole_bake.hpp"

namespace isohull {

struct Engine::State {
  explicit State(const EngineOptions& given)
      : options(given), kernels(find_kernels(given.isa)), executor(given) {}

  Status check() const {
    if (options.threads < 0 || options.threads > 1024) {
      return {ErrorCode::invalid_argument, "threads must be from 0 to 1024"};
    }
    if (kernels == nullptr) {
      return {ErrorCode::unsupported, "this CPU or build cannot run " + std::string(name(options.isa))};
    }
    return {};
  }

  /// Fills `spare`.
  void bake(const Request& request, const Cancellation* cancellation) {
    if (!spare) spare = std::make_unique<GeometryStorage>();
    spare->reset(request.field.width(), request.field.height(), request.options);
    if (request.options.per_tile) {
      per_tile.run(request, executor, cancellation, *spare);
    } else {
      whole.run(request, executor, cancellation, *spare);
    }
  }

  EngineOptions options;
  const Kernels* kernels;
  Executor executor;
  WholeBake whole;
  PerTileBake per_tile;
  /// A bake goes here and then changes places with the caller's, so that a failure leaves theirs as it was.
  std::unique_ptr<GeometryStorage> spare;
  BakeReport report;
};

Engine::Engine(const EngineOptions& options) : state_(std::make_unique<State>(options)) {}
Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;
Engine::~Engine() = default;

Status Engine::bake(const Field& field, const Options& options, Geometry& out,
                    const Cancellation* cancellation) {
  if (!state_) return {ErrorCode::invalid_argument, "the engine was moved from"};
  if (Status status = state_->check(); !status) return status;
  if (Status status = validate(options); !status) return status;
  if (Status status = validate(field); !status) return status;
  try {
    state_->bake(Request(*state_->kernels, field, options), cancellation);
  } catch (const Cancelled&) {
    return {ErrorCode::cancelled, "the bake was cancelled"};
  } catch (const std::bad_alloc&) {
    return {ErrorCode::out_of_memory, "out of memory"};
  } catch (const std::length_error& error) {
    return {ErrorCode::too_large, error.what()};
  }
  GeometryStorage::of(out).swap(state_->spare);
  state_->report = {state_->kernels->isa, state_->executor.threads_used(), state_->executor.serial_seconds()};
  return {};
}

BakeReport Engine::report() const { return state_ ? state_->report : BakeReport(); }

Result<Geometry> bake(const Field& field, const Options& options) {
  Geometry geometry;
  if (Status status = Engine().bake(field, options, geometry); !status) return status;
  return geometry;
}

}  // namespace isohull
