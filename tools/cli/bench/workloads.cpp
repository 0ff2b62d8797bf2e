#include "workloads.hpp"

#include <cmath>

#include "inputs.hpp"
#include "paths.hpp"
#include "running.hpp"
#include "system.hpp"

namespace isohull::cli::bench {
namespace {

std::string hash_text(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

/// The order matters.
std::uint64_t with_hash(std::uint64_t earlier, std::uint64_t next) {
  constexpr std::uint64_t odd_multiplier = 0x9e3779b97f4a7c15;
  return earlier * odd_multiplier + next;
}

template <class Visit>
void visit_outlines(const Geometry& geometry, const Visit& visit) {
  for (const Contour& contour : geometry.contours()) visit(contour.points);
  for (const Polygon& polygon : geometry.polygons()) visit(polygon.points);
  for (const Chain& chain : geometry.chains()) visit(chain.points);
  for (const Triangles& mesh : geometry.triangles()) visit(mesh.points);
}

/// A list that was not asked for gets no figure, so that a budget for it cannot pass unnoticed.
void add_counts(const Geometry& geometry, Figures& figures) {
  const auto add = [&](Emit list, const char* name, std::size_t count) {
    if (!has(geometry.options().emit, list)) return;
    figures[name] += static_cast<double>(count);
    figures["shapes"] += static_cast<double>(count);
  };
  std::size_t corners = 0;
  for (const Triangles& mesh : geometry.triangles()) corners += mesh.indices.size();
  add(Emit::contours, "contours", geometry.contours().size());
  add(Emit::polygons, "polygons", geometry.polygons().size());
  add(Emit::chains, "chains", geometry.chains().size());
  add(Emit::triangles, "triangles", corners / 3);
  double& vertices = figures["vertices"];
  visit_outlines(geometry,
                 [&](std::span<const Vertex> points) { vertices += static_cast<double>(points.size()); });
}

void map_vertices(const Geometry& geometry, CostMap& map) {
  visit_outlines(geometry, [&](std::span<const Vertex> points) {
    for (const Vertex vertex : points) add_cost(map, vertex.pixels(), 1);
  });
}

class BakeWork final : public Workload {
 public:
  explicit BakeWork(const BakeCommand& command) : options_(command.options) {
    if (is_tile_map(path_of(command.image))) {
      map_ = read_map_of(command);
      options_ = map_options_of(command);
    } else {
      image_ = *read_image(path_of(command.image), command.image_options);
    }
  }

  void run(Engine& engine) override {
    if (map_) geometry_ = *bake(engine, *map_, options_);
    if (image_) bake(engine, *image_, options_, geometry_).throw_if_failed();
    add_stages(engine);
  }

  void describe(Engine& /*engine*/, Row& row, bool with_map) const override {
    row.hash = hash_text(geometry_.hash());
    add_counts(geometry_, row.figures);
    if (!with_map) return;
    row.map = blank_map("vertices", geometry_.area(), options_.tile);
    map_vertices(geometry_, row.map);
  }

 private:
  Options options_;
  std::optional<Image> image_;
  std::optional<TileMap> map_;
  Geometry geometry_;
};

class SpritesWork final : public Workload {
 public:
  explicit SpritesWork(const SpritesCommand& command) : options_(command.bake.options) {
    Engine engine({.threads = 1});
    sprites_ = *read_sprites(engine, paths_of(command.inputs),
                             {command.bake.image_options, command.grid, path_of(command.atlas), false});
    for (const Status& failure : sprites_.failures) failure.throw_if_failed();
  }

  void run(Engine& engine) override { bake_sprites(engine, sprites_, options_).throw_if_failed(); }

  void describe(Engine& /*engine*/, Row& row, bool /*with_map*/) const override {
    std::uint64_t hash = 0;
    for (const SpriteSheet& sheet : sprites_.sheets) {
      for (const SpriteFrame& frame : sheet.frames) {
        hash = with_hash(hash, frame.geometry.hash());
        add_counts(frame.geometry, row.figures);
      }
    }
    row.hash = hash_text(hash);
  }

 private:
  Options options_;
  Sprites sprites_;
};

class ReplayWork final : public Workload {
 public:
  ReplayWork(const ReplayCommand& command, bool makes_debris)
      : replay_(command), makes_debris_(makes_debris) {
    if (replay_.edits.size() == 0) refuse(fmt::format(R"("edits": {} has none)", command.edits_file));
    least_ms_.resize(replay_.edits.size(), HUGE_VAL);
  }

  void prepare(Engine& engine) override {
    world_.reset();
    world_ = std::make_unique<World>(replay_.start(engine, changes_));
  }

  void run(Engine& engine) override {
    for (std::size_t index = 0; index < least_ms_.size(); ++index) {
      const Edit edit = replay_.edits.edit(index);
      const Stopwatch stopwatch;
      apply(edit, engine);
      world_->commit(engine, changes_).throw_if_failed();
      least_ms_[index] = std::min(least_ms_[index], stopwatch.milliseconds());
      add_stages(engine);
    }
  }

  void describe(Engine& /*engine*/, Row& row, bool with_map) const override {
    const Geometry geometry = world_->geometry();
    row.hash = hash_text(geometry.hash());
    add_counts(geometry, row.figures);
    for (std::size_t index = 0; index < least_ms_.size(); ++index) {
      const Point place = replay_.edits.edit(index).brush.point(0);
      row.edits.push_back({least_ms_[index], static_cast<double>(index + 1),
                           static_cast<double>(replay_.edits.line(index)), place.x, place.y});
    }
    if (with_map) row.map = blank_map("ms", world_->options().bounds, replay_.options.tile);
  }

 private:
  void apply(const Edit& edit, Engine& engine) {
    std::optional<Snapshot> before;
    if (makes_debris_) before = world_->snapshot();
    world_->edit(edit).status().throw_if_failed();
    if (before) world_->cut_severed(engine, *before).status().throw_if_failed();
  }

  Replay replay_;
  bool makes_debris_;
  std::unique_ptr<World> world_;
  Changes changes_;
  /// For each edit, over all runs. An interruption seldom hits the same edit every time.
  std::vector<double> least_ms_;
};

class GenerateWork final : public Workload {
 public:
  explicit GenerateWork(const GenerateCommand& command)
      : plan_(command.plan), generator_(generator_of(command.generator, command.engine_options.isa)) {}

  void prepare(Engine& /*engine*/) override { std::filesystem::remove(path_); }

  void run(Engine& engine) override {
    generate_world(engine, path_, plan_, generator_).throw_if_failed();
    add_stages(engine);
  }

  void describe(Engine& engine, Row& row, bool with_map) const override {
    const WorldFile file = *WorldFile::open(path_);
    const WorldSummary summary = *file.verify(engine);
    const Options& options = file.plan().world.shapes;
    row.hash = hash_text(summary.hash);
    if (has(options.emit, Emit::polygons)) row.figures["polygons"] = static_cast<double>(summary.polygons);
    if (has(options.emit, Emit::chains)) row.figures["chains"] = static_cast<double>(summary.chains);
    row.figures["shapes"] = static_cast<double>(summary.polygons + summary.chains);
    row.figures["vertices"] = static_cast<double>(summary.vertices);
    if (!with_map || plan_.shard.count > 1) return;
    const Rect area = plan_.region.value_or(plan_.world.bounds);
    row.map = blank_map("vertices", area, options.tile);
    // A cell at a time, because the shapes of a world need not fit in memory.
    const int cell = row.map.cell;
    for (int y = row.map.y; y < area.y + area.height; y += cell) {
      for (int x = row.map.x; x < area.x + area.width; x += cell) {
        const Rect part{x, y, std::min(cell, area.x + area.width - x),
                        std::min(cell, area.y + area.height - y)};
        Figures counts;
        add_counts(*file.shapes(engine, part), counts);
        add_cost(row.map, {static_cast<double>(x), static_cast<double>(y)}, counts["vertices"]);
      }
    }
  }

 private:
  WorldPlan plan_;
  Generator generator_;
  Scratch scratch_;
  std::filesystem::path path_ = path_of(scratch_.path() + "/world.ihw");
};

}  // namespace

void Workload::add_stages(const Engine& engine) {
  const BakeProfile profile = engine.profile();
  if (profile.total == 0) return;
  const StageTimes times = stages_of(profile);
  stages.resize(times.size());
  for (std::size_t index = 0; index < times.size(); ++index)
    stages[index] = {times[index].first, stages[index].second + times[index].second};
}

EngineOptions engine_options_of(const Command& command) {
  if (const auto* bake = std::get_if<BakeCommand>(&command)) return bake->engine_options;
  if (const auto* sprites = std::get_if<SpritesCommand>(&command)) return sprites->bake.engine_options;
  if (const auto* replay = std::get_if<ReplayCommand>(&command)) return replay->bake.engine_options;
  return std::get<GenerateCommand>(command).engine_options;
}

std::unique_ptr<Workload> workload_of(const Command& command, bool makes_debris) {
  if (const auto* bake = std::get_if<BakeCommand>(&command)) return std::make_unique<BakeWork>(*bake);
  if (const auto* sprites = std::get_if<SpritesCommand>(&command))
    return std::make_unique<SpritesWork>(*sprites);
  if (const auto* replay = std::get_if<ReplayCommand>(&command))
    return std::make_unique<ReplayWork>(*replay, makes_debris);
  return std::make_unique<GenerateWork>(std::get<GenerateCommand>(command));
}

CostMap blank_map(const char* unit, Rect area, int tile) {
  constexpr int most_cells_a_side = 64;
  const auto tile_start = [tile](int at) { return at - (at % tile + tile) % tile; };
  CostMap map{unit, tile_start(area.x), tile_start(area.y), tile, 0, {}};
  const int width = std::max(area.x + area.width - map.x, 1);
  const int height = std::max(area.y + area.height - map.y, 1);
  while ((std::max(width, height) - 1) / map.cell >= most_cells_a_side) map.cell *= 2;
  map.columns = (width - 1) / map.cell + 1;
  const int cells = map.columns * ((height - 1) / map.cell + 1);
  map.costs.resize(static_cast<std::size_t>(cells));
  return map;
}

void add_cost(CostMap& map, Point place, double cost) {
  const auto columns = static_cast<std::size_t>(map.columns);
  const auto cell_of = [&map](double offset, std::size_t count) {
    return static_cast<std::size_t>(std::clamp(offset / map.cell, 0.0, static_cast<double>(count - 1)));
  };
  const std::size_t row = cell_of(place.y - map.y, map.costs.size() / columns);
  map.costs.at(row * columns + cell_of(place.x - map.x, columns)) += cost;
}

}  // namespace isohull::cli::bench
