#include "isohull/world_file.hpp"

#include "bake/engine_state.hpp"
#include "store/survey.hpp"
#include "store/world_writer.hpp"
#include "tiles/sample_store.hpp"

namespace isohull {

using namespace detail;

using namespace detail::store;

std::filesystem::path partial_path(const std::filesystem::path& path) {
  return std::filesystem::path(path) += ".partial";
}

Status validate_plan(const WorldPlan& plan) {
  return guarded([&] { return Settings(plan, ""); }).status();
}

struct WorldFile::State : StoredWorld {
  using StoredWorld::StoredWorld;
};

WorldFile::WorldFile(std::unique_ptr<State> state) : state_(std::move(state)) {}
WorldFile::WorldFile(WorldFile&& other) noexcept = default;
WorldFile& WorldFile::operator=(WorldFile&& other) noexcept = default;
WorldFile::~WorldFile() = default;

Result<WorldFile> WorldFile::open(const std::filesystem::path& path, Access access,
                                  const Generator& generator) {
  return guarded([&] {
    auto state = std::make_unique<State>(path, access, generator);
    if (access == Access::write && state->settings().plan().shard.count > 1)
      fail(ErrorCode::invalid_argument, state->name() + ": a shard cannot be changed; merge it first");
    return WorldFile(std::move(state));
  });
}

Result<WorldFile> WorldFile::create(const std::filesystem::path& path, const WorldOptions& options,
                                    const Generator& generator) {
  const Status status = guarded([&] {
    if (generator.fill || !generator.name.empty()) require_usable(generator);
    std::error_code absent;
    if (std::filesystem::exists(path, absent))
      fail(ErrorCode::io, "cannot create " + name_of(path) + ": it exists already");
    WorldWriter(path, Settings({options}, generator.name), 0, {}).finish();
  });
  return status ? open(path, Access::write, generator) : status;
}

const WorldPlan& WorldFile::plan() const { return state_->settings().plan(); }
const std::string& WorldFile::generator_name() const { return state_->settings().generator_name(); }
std::uint32_t WorldFile::format_version() const { return state_->settings().format(); }

Result<Tile> WorldFile::read(TileCoord tile) {
  return guarded([&] { return state_->content(tile); });
}

Status WorldFile::write(TileCoord tile, const Tile& content) {
  return guarded([&] {
    const Tile checked = require(normalised(state_->layout(), tile, content));
    state_->update(tile, true, [&](TileRecord& record) { record.set_content(checked); });
  });
}

Status WorldFile::flush() {
  return guarded([&] { state_->save(); });
}

Result<std::vector<std::byte>> WorldFile::game_data(TileCoord tile) const {
  return guarded([&] {
    const TileRecord record = state_->record(state_->entry(tile));
    const std::string* section = record.find(TileRecord::game);
    const auto bytes = std::as_bytes(section != nullptr ? std::span(*section) : std::span<const char>());
    return std::vector<std::byte>(bytes.begin(), bytes.end());
  });
}

Status WorldFile::set_game_data(TileCoord tile, std::span<const std::byte> bytes) {
  if (bytes.size() > most_game_bytes)
    return {ErrorCode::too_large, "a tile's game data may have at most 16 MiB"};
  return guarded([&] {
    state_->update(tile, false, [&](TileRecord& record) {
      if (bytes.empty()) return record.remove(TileRecord::game);
      record.set(TileRecord::game, std::string(as_text(bytes)));
    });
  });
}

Result<Geometry> WorldFile::shapes(Engine& engine, Rect area) const {
  Geometry geometry;
  const Status status = EngineState::run(
      engine, [&](EngineState& state) { geometry = collect_shapes(state.workshop(), *state_, area); });
  return status ? Result(std::move(geometry)) : status;
}

Result<Image> WorldFile::image(Rect area, int step) const {
  return guarded([&] { return collect_samples(*state_, area, step); });
}

Result<WorldSummary> WorldFile::verify(Engine& engine, const Monitor& monitor) const {
  WorldSummary summary;
  const Status status = EngineState::run(engine, [&](EngineState& state) {
    summary = store::verify(state.workshop(), state.executor, *state_, monitor);
  });
  return status ? Result(summary) : status;
}

}  // namespace isohull
