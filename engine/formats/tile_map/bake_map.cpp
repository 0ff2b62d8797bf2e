// Bakes a map without holding a picture of it: the bake draws each part as it comes to it. Per tile, only the
// tiles that are drawn on are visited. Whole, each group of the map's tiles is baked in a box of its own.
#include <fmt/format.h>

#include "bake/engine_state.hpp"
#include "bake/frames.hpp"
#include "formats/tile_map/bake_shapes.hpp"
#include "formats/tile_map/join_parts.hpp"
#include "formats/tile_map/map_parts.hpp"
#include "geometry/areas.hpp"
#include "geometry/geometry_builder.hpp"
#include "pixels/image.hpp"
#include "platform/file.hpp"

namespace isohull::detail {
namespace {

/// A map up to this size is baked in one box, however empty it is.
constexpr std::uint64_t most_pixels_in_one_go = 1 << 26;

/// A box of the map, as a field with its (0, 0) at the box's corner.
class DrawnBox final : public DrawnField {
 public:
  DrawnBox(const TileMapData& map, Rect box) : map_(map), box_(box) {}

  void draw(Rect area, std::uint8_t* samples) const override {
    map_.draw({samples, {box_.x + area.x, box_.y + area.y, area.width, area.height}});
  }
  std::vector<Rect> used_areas() const override {
    std::vector<Rect> areas;
    for (const MapBlock* block : map_.blocks_in(box_)) {
      const Rect used = overlap(block->used, box_);
      if (used.width > 0) areas.push_back({used.x - box_.x, used.y - box_.y, used.width, used.height});
    }
    return areas;
  }

 private:
  const TileMapData& map_;
  Rect box_;
};

SolidRule rule_of(const Options& options) {
  return {options.level.value_or(default_level(SampleType::uint8)), options.invert};
}

bool is_solid_without_tiles(const Options& options) { return rule_of(options).is_solid(0); }

/// How often the outline passes between a sample of the block and a neighbouring sample.
std::uint64_t outline_in(const TileMapData& map, const MapBlock& block, SolidRule rule) {
  constexpr int side = MapBlock::side + 2;
  std::array<std::uint8_t, std::size_t{side} * side> samples{};
  map.draw({samples.data(), {block.square.x - 1, block.square.y - 1, side, side}});
  const auto is_solid = [&](int x, int y) {
    return rule.is_solid(samples[static_cast<std::size_t>(std::ptrdiff_t{y} * side + x)]);
  };
  std::uint64_t crossings = 0;
  for (int along = 1; along < side - 1; ++along) {
    for (int across = 0; across < side - 1; ++across) {
      crossings += is_solid(across, along) != is_solid(across + 1, along) ? 1 : 0;
      crossings += is_solid(along, across) != is_solid(along, across + 1) ? 1 : 0;
    }
  }
  return crossings;
}

/// A few bytes of a compressed layer can place millions of tiles, and a bake's memory follows their outline.
void check_outline(const TileMapData& map, SolidRule rule) {
  constexpr std::uint64_t most_in_a_block = 2 * MapBlock::side * (MapBlock::side + 1);
  constexpr std::size_t samples = 256;
  constexpr std::uint64_t large_prime = 2'654'435'761;  // Its multiples follow no pattern that a map has.
  const std::uint64_t limit = map.raised(max_map_outline);
  if (map.blocks.size() * most_in_a_block <= limit) return;
  std::uint64_t sampled = 0;
  for (std::uint64_t sample = 0; sample < samples; ++sample)
    sampled += outline_in(map, map.blocks[sample * large_prime % map.blocks.size()], rule);
  const std::uint64_t estimate = sampled * map.blocks.size() / samples;
  if (estimate <= limit) return;
  fail(ErrorCode::too_large,
       fmt::format("its tiles have about {} px of outline, and the limit is {}; --layer or --crop takes less "
                   "of it, and --max-pixels raises the limit",
                   estimate, limit));
}

void check_boxes(const TileMapData& map, std::span<const Rect> boxes, const Options& options) {
  constexpr std::uint64_t most_full_boxes = 4;
  const char* const remedy =
      is_solid_without_tiles(options) ? "--crop takes less of it" : "--per-tile has none";
  std::uint64_t pixels = 0;
  for (const Rect box : boxes) {
    pixels += pixels_in(box);
    if (pixels_in(box) <= map.max_pixels) continue;
    fail(ErrorCode::too_large, fmt::format("one part of the map spans {} x {} px, and the limit is {} "
                                           "pixels; {}, and --max-pixels raises it",
                                           box.width, box.height, map.max_pixels, remedy));
  }
  if (pixels / most_full_boxes <= map.max_pixels) return;
  fail(
      ErrorCode::too_large,
      fmt::format(
          "the parts of the map span {} pixels together, and the limit is {}; {}, and --max-pixels raises it",
          pixels, most_full_boxes * map.max_pixels, remedy));
}

/// The shapes start at the corner of the box.
void bake_box(EngineState& engine, const TileMapData& map, Rect box, const Options& options, Geometry& out) {
  const DrawnBox drawn(map, box);
  engine.bake(Request(*engine.kernels, drawn, box.width, box.height, options), nullptr, out);
}

Geometry bake_in_one_box(EngineState& engine, const TileMapData& map, Rect box, const Options& options) {
  Geometry geometry;
  bake_box(engine, map, box, options, geometry);
  return box.x == 0 && box.y == 0 ? std::move(geometry) : moved_copy(geometry, box, box);
}

/// The empty pixels round a group of tiles that its shapes read, and that growing and fitting may move them
/// into.
int margin_for(const Options& options) {
  constexpr int read_beside_outlines = 4;
  const int margin = read_beside_outlines + static_cast<int>(std::ceil(std::max(options.grow, 0.0)));
  if (options.pixels_per_meter == 0) return margin;
  const Box2dLimits limits(options.pixels_per_meter, max_field_side);
  return margin + static_cast<int>(limits.longest_drift() / units_per_pixel);
}

Geometry bake_map_whole(EngineState& engine, const TileMapData& map, const Options& options) {
  const bool is_one_box = pixels_in(map.area) <= std::min(most_pixels_in_one_go, map.max_pixels) ||
                          is_solid_without_tiles(options);
  const std::vector<Rect> boxes =
      is_one_box ? std::vector{map.area} : boxes_round_tiles(map, margin_for(options));
  check_boxes(map, boxes, options);
  if (is_one_box) return bake_in_one_box(engine, map, map.area, options);

  const Options filled_in = Request(*engine.kernels, DrawnBox(map, {}), 0, 0, options).options;
  Options with_contours = filled_in;
  with_contours.emit = filled_in.emit | Emit::contours;
  PartJoiner joiner(map.area, filled_in);
  Geometry part;
  for (const Rect box : boxes) {
    bake_box(engine, map, box, with_contours, part);
    joiner.add(part, box);
  }
  return joiner.finish();
}

Geometry bake_map_per_tile(EngineState& engine, const TileMapData& map, const Options& options) {
  const Rect box = from_first_tile(map.area, options.tile);
  if (is_solid_without_tiles(options)) check_boxes(map, std::span(&box, 1), options);
  return bake_in_one_box(engine, map, box, options);
}

Geometry bake_map_art(EngineState& engine, const TileMapData& map, const Options& options) {
  check_outline(map, rule_of(options));
  return options.per_tile ? bake_map_per_tile(engine, map, options) : bake_map_whole(engine, map, options);
}

/// The same shapes, with an area that also holds what has grown past the map's edge.
Geometry with_grown_area(Geometry shapes, const TileMapData& map, const Options& options) {
  if (options.grow <= 0) return shapes;
  const int reach = static_cast<int>(std::ceil(options.grow));
  Rect area = is_solid_without_tiles(options) ? widened(map.area, reach) : map.area;
  for (const MapBlock& block : map.blocks) area = area_with(area, widened(block.used, reach));
  if (options.per_tile) area = from_first_tile(area, options.tile);
  if (area == shapes.area()) return shapes;
  return moved_copy(shapes, {0, 0, area.width, area.height}, area);
}

DrawnShape shape_of_contours(const Geometry& traced) {
  VertexRings rings;
  for (const Contour& contour : traced.contours())
    rings.emplace_back(contour.points.begin(), contour.points.end());
  return drawn_shape_of(rings);
}

DrawnShape trace_tile_picture(EngineState& engine, const TilePicture& picture, const Options& tracing) {
  const ImageData& image = ImageData::of(*picture.image);
  const auto [x, y, width, height] = picture.part;
  const Field samples(image.samples.data() + std::ptrdiff_t{y} * image.width + x, width, height, image.width,
                      1);
  Geometry traced;
  engine.bake(Request(*engine.kernels, samples, tracing), nullptr, traced);
  return shape_of_contours(traced);
}

/// Art that is solid beside shapes is traced first, and its outlines then are shapes too.
SolidEdges all_shapes_of(EngineState& engine, const TileMapData& map, const Options& options) {
  if (map.solid_from != SolidFrom::art) return map.shapes;
  const Options tracing{
      .level = options.level, .epsilon = options.epsilon, .emit = Emit::contours, .outline = options.outline};
  ShapeHeap traced(map.crop, map.allowance());
  if (!map.blocks.empty()) traced.add(shape_of_contours(bake_map_art(engine, map, tracing)), {});
  std::unordered_map<std::uint32_t, DrawnShape> by_picture;
  for (const auto& [picture, placing] : map.placed_pictures) {
    const auto [known, is_new] = by_picture.try_emplace(picture);
    if (is_new) known->second = trace_tile_picture(engine, map.pictures[picture], tracing);
    traced.add(known->second, placing);
  }
  SolidEdges shapes = traced.edges();
  shapes.insert(shapes.end(), map.shapes.begin(), map.shapes.end());
  return shapes;
}

}  // namespace
}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Result<Geometry> bake(Engine& engine, const TileMap& map, const Options& options) {
  if (Status status = validate(options); !status) return status;
  const TileMapData& data = TileMapData::of(map);
  Geometry geometry;
  const Status status = EngineState::run(engine, [&](EngineState& state) {
    const bool is_only_art =
        data.solid_from == SolidFrom::art && data.shapes.empty() && data.placed_pictures.empty();
    geometry = is_only_art ? with_grown_area(bake_map_art(state, data, options), data, options)
                           : bake_map_shapes(state, data, all_shapes_of(state, data, options), options);
  });
  if (!status) return in_file(data.file, status);
  return geometry;
}

}  // namespace isohull
