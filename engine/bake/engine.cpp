#include "isohull/engine.hpp"

#include <string>

#include "bake/engine_state.hpp"
#include "bake/grown_field.hpp"
#include "geometry/geometry_builder.hpp"

namespace isohull::detail {

Status EngineState::check(const Engine& engine) {
  if (!engine.state_) return {ErrorCode::invalid_argument, "the engine was moved from"};
  const EngineOptions& options = engine.state_->options;
  if (options.threads < 0 || options.threads > max_threads)
    return {ErrorCode::invalid_argument, "threads must be from 0 to 1024"};
  if (engine.state_->kernels == nullptr) {
    return {ErrorCode::unsupported, "this CPU or build cannot run " + std::string(name(options.isa))};
  }
  return {};
}

void EngineState::bake(const Request& request, const Cancellation* cancellation, Geometry& out) {
  if (request.options.grow != 0) {
    const GrownField grown(request, executor, cancellation);
    Geometry shapes;
    bake(grown.request(request), cancellation, shapes);
    GeometryBuilder builder({0, 0, request.field.width(), request.field.height()}, request.options);
    builder.add_all(shapes, grown.place());
    out = builder.finish();
    return;
  }
  if (!spare) spare = std::make_unique<GeometryStorage>();
  spare->reset(request.field.width(), request.field.height(), request.options);
  if (request.options.per_tile) {
    per_tile.run(request, executor, cancellation, *spare);
  } else {
    whole.run(request, executor, cancellation, *spare);
  }
  GeometryStorage::of(out).swap(spare);
}

namespace {

Status bake_into(Geometry& out, Engine& engine, const Field& field, const Field& materials,
                 const Options& options, const Cancellation* cancellation) {
  if (Status status = validate(options); !status) return status;
  if (Status status = validate(field); !status) return status;
  return EngineState::run(engine, [&](EngineState& state) {
    state.bake(Request(*state.kernels, field, options, materials), cancellation, out);
  });
}

bool is_none(const Field& field) {
  return field.samples() == nullptr && field.width() == 0 && field.height() == 0;
}

}  // namespace
}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Engine::Engine(const EngineOptions& options) : state_(std::make_unique<EngineState>(options)) {}
Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;
Engine::~Engine() = default;

Status Engine::bake(const Field& field, const Options& options, Geometry& out,
                    const Cancellation* cancellation) {
  return bake_into(out, *this, field, {}, options, cancellation);
}

Status Engine::bake(const Field& field, const Field& materials, const Options& options, Geometry& out,
                    const Cancellation* cancellation) {
  if (is_none(materials)) return bake(field, options, out, cancellation);
  if (Status status = validate_materials(materials, field); !status) return status;
  Options implied = options;
  implied.with_materials = true;
  return bake_into(out, *this, field, materials, implied, cancellation);
}

Status Engine::for_each(std::size_t count, const std::function<void(std::size_t)>& job,
                        const Cancellation* cancellation) {
  return EngineState::run(
      *this, [&](EngineState& state) { state.executor.run_jobs(count, count > 1, cancellation, job); });
}

BakeReport Engine::report() const { return state_ ? state_->report : BakeReport(); }

BakeProfile Engine::profile() const { return state_ ? state_->profile : BakeProfile(); }

Result<Geometry> bake(const Field& field, const Options& options) { return bake(field, Field(), options); }

Result<Geometry> bake(const Field& field, const Field& materials, const Options& options) {
  Geometry geometry;
  if (Status status = Engine().bake(field, materials, options, geometry); !status) return status;
  return geometry;
}

}  // namespace isohull
