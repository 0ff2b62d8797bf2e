#include "isohull/world_file.hpp"

#include "bake/engine_state.hpp"
#include "debris/live_debris.hpp"
#include "disk/copy_world.hpp"
#include "disk/disk_file.hpp"
#include "disk/gather.hpp"
#include "disk/world_writer.hpp"
#include "generate/probes.hpp"
#include "store/saved_debris.hpp"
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

Status check_world_target(const std::filesystem::path& path) {
  return guarded([&] { const WorldWriter trial(path, Settings({{{0, 0, 1, 1}}}, ""), 0, {}); });
}

/// Compacting replaces the open file. Reading goes on until that moment, and writing waits throughout.
struct WorldFile::State {
  State(const std::filesystem::path& name, Access given_access, const Generator& given_generator)
      : path(std::filesystem::absolute(name)),
        access(given_access),
        generator(given_generator),
        current(std::make_shared<StoredWorld>(open_on_disk(name, access), generator)),
        settings(current->settings()),
        format(current->stored_format()) {}

  std::shared_ptr<StoredWorld> world() {
    const std::lock_guard lock(replacing);
    if (!current) fail(ErrorCode::invalid_argument, "the world file is closed");
    return current;
  }

  template <class Work>
  Status write(const Work& work) {
    return guarded([&] {
      world()->require_writable();  // First, because in a forked child the lock may never be free.
      const std::lock_guard lock(writing);
      require(after_compacting);
      work(*world());
    });
  }

  std::string debris() {
    const std::lock_guard lock(replacing);
    return unflushed_debris ? *unflushed_debris : stored_debris(*world());
  }

  void set_unflushed_debris(std::optional<std::string> list) {
    const std::lock_guard lock(replacing);
    unflushed_debris = std::move(list);
  }

  const std::filesystem::path path;
  const Access access;
  const Generator generator;
  ForkSafeMutex replacing;
  /// Null once it is closed.
  std::shared_ptr<StoredWorld> current;
  /// A streaming world may write the whole list many times between two saves, so it waits here.
  std::optional<std::string> unflushed_debris;
  const Settings settings;
  const std::uint32_t format;
  std::mutex writing;
  /// A failure if the compacted file could not be opened. Writes to the old one would be lost.
  Status after_compacting;
};

WorldFile::WorldFile(std::unique_ptr<State> state) : state_(std::move(state)) {}
WorldFile::WorldFile(WorldFile&& other) noexcept = default;
WorldFile& WorldFile::operator=(WorldFile&& other) noexcept = default;
WorldFile::~WorldFile() = default;

Result<WorldFile> WorldFile::open(const std::filesystem::path& path, Access access,
                                  const Generator& generator) {
  return guarded([&] {
    if (path.empty()) fail(ErrorCode::io, "the path of the world file is empty");
    auto state = std::make_unique<State>(path, access, generator);
    if (access == Access::write) state->current->require_merged();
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
    const Settings settings = settings_for({options}, generator);
    WorldWriter(path, settings, 0, note_of_new_world(fingerprint_of(generator, options.bounds))).finish();
  });
  return status ? open(path, Access::write, generator) : status;
}

void WorldFile::close() {
  std::shared_ptr<StoredWorld> closing;
  const std::lock_guard lock(state_->replacing);
  closing.swap(state_->current);
}

const WorldPlan& WorldFile::plan() const { return state_->settings.plan(); }
const std::string& WorldFile::generator_name() const { return state_->settings.generator_name(); }
std::uint32_t WorldFile::format_version() const { return state_->format; }
bool WorldFile::has_materials() const { return plan().world.shapes.with_materials; }

const std::optional<Recipe>& WorldFile::recipe() const { return state_->settings.recipe(); }

std::span<const NamedMaterial> WorldFile::named_materials() const { return state_->settings.materials(); }

bool WorldFile::has_colours() const {
  const Result<bool> answer = guarded([&] { return state_->world()->note().has_colours; });
  return answer.ok() && *answer;
}

Result<Tile> WorldFile::read(TileCoord tile) {
  return guarded([&] { return state_->world()->content(tile); });
}

Result<std::vector<TileCoord>> WorldFile::stored_tiles(Rect area) {
  return guarded([&] { return state_->world()->present_tiles(area); });
}

Status WorldFile::write(TileCoord tile, const Tile& content) {
  return state_->write([&](StoredWorld& world) {
    const Tile checked = require(normalised(world.layout(), tile, content));
    world.update(tile, true, [&](TileRecord& record) { record.set_content(checked); });
  });
}

Status WorldFile::check_fits(const WorldOptions& world) const {
  const WorldOptions& own = plan().world;
  if (own.bounds == world.bounds && own.shapes.tile == world.shapes.tile &&
      own.shapes.level == world.shapes.level && own.shapes.invert == world.shapes.invert) {
    return {};
  }
  return {ErrorCode::invalid_argument, "the file has other bounds, tiles or level than the world"};
}

Status WorldFile::flush() {
  return state_->write([&](StoredWorld& world) {
    if (state_->unflushed_debris) store_debris(world, *state_->unflushed_debris);
    state_->set_unflushed_debris(std::nullopt);
    world.save();
  });
}

Status WorldFile::compact(Engine& engine, const Monitor& monitor) {
  return state_->write([&](StoredWorld& world) {
    if (!dynamic_cast<DiskFile&>(world.file()).is_at(state_->path))
      fail(ErrorCode::io, world.name() + ": the file was moved or replaced while it was open");
    StoredWorld as_saved(open_on_disk(state_->path, Access::read), state_->generator);
    require(store::compact(engine, state_->path, as_saved, monitor));
    state_->after_compacting = guarded([&] {
      auto compacted =
          std::make_shared<StoredWorld>(open_on_disk(state_->path, Access::write), state_->generator);
      world.repeat_updates_in(*compacted);
      const std::lock_guard lock(state_->replacing);
      if (state_->current) state_->current = std::move(compacted);
    });
    require(state_->after_compacting);
  });
}

Result<std::vector<std::byte>> WorldFile::game_data(TileCoord tile) const {
  return guarded([&] {
    const std::shared_ptr<StoredWorld> world = state_->world();
    const TileRecord record = world->record(world->entry(tile));
    const std::string* section = record.find(TileRecord::game);
    return section != nullptr ? copy_of_bytes(*section) : std::vector<std::byte>();
  });
}

Status WorldFile::set_game_data(TileCoord tile, std::span<const std::byte> bytes) {
  if (bytes.size() > most_game_bytes)
    return {ErrorCode::too_large, "a tile's game data may have at most 16 MiB"};
  return state_->write([&](StoredWorld& world) {
    world.update(tile, false, [&](TileRecord& record) {
      if (bytes.empty()) return record.remove(TileRecord::game);
      record.set(TileRecord::game, std::string(as_text(bytes)));
    });
  });
}

Result<std::vector<std::byte>> WorldFile::read_debris() {
  return guarded([&] { return copy_of_bytes(state_->debris()); });
}

Status WorldFile::write_debris(std::span<const std::byte> list) {
  return state_->write([&](StoredWorld& world) {
    require_storable(as_text(list), world.name());
    state_->set_unflushed_debris(std::string(as_text(list)));
  });
}

Result<std::vector<Debris>> WorldFile::debris(Engine& engine) const {
  return guarded([&] {
    std::vector<Debris> pieces = load_debris(engine, *state_->world(), state_->debris());
    DebrisData::link(pieces, WorldLink::of(*this));
    return pieces;
  });
}

Status WorldFile::set_debris(std::span<const Debris> debris) {
  return state_->write([&](StoredWorld& world) {
    Allowance allowance = allowance_of_a_save();
    state_->set_unflushed_debris(encode_debris_list(world.layout(), debris, allowance));
    if (const std::shared_ptr<LiveDebris> live = WorldLink::of(*this)->live_debris())
      live->replace_all(debris);
  });
}

Result<Geometry> WorldFile::shapes(Engine& engine, Rect area, const Monitor& monitor) const {
  Geometry geometry;
  const Status status = EngineState::run(engine, [&](EngineState& state) {
    geometry = collect_shapes(state.workshop(), *state_->world(), area, monitor);
  });
  return status ? Result(std::move(geometry)) : status;
}

Result<Image> WorldFile::image(Rect area, int step, const Monitor& monitor) const {
  return guarded([&] { return collect_samples(*state_->world(), area, step, monitor); });
}

Result<std::string> WorldFile::materials_png(Rect area, int step, const Monitor& monitor) const {
  return guarded([&] { return draw_materials(*state_->world(), area, step, monitor); });
}

Result<std::vector<std::uint8_t>> WorldFile::colours(Rect area, int step, const Monitor& monitor) const {
  return guarded([&] { return collect_colours(*state_->world(), area, step, monitor); });
}

Result<WorldSummary> WorldFile::verify(Engine& engine, const Monitor& monitor) const {
  WorldSummary summary;
  const Status status = EngineState::run(engine, [&](EngineState& state) {
    summary = store::verify(state.workshop(), state.executor, *state_->world(), monitor);
  });
  return status ? Result(std::move(summary)) : status;
}

}  // namespace isohull
