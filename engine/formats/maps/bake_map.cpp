// Bakes a map without visiting its empty parts. Whole, each group of tiles is baked in a box of its own. Per
// tile, the map is the source of a world, of which only the used blocks are loaded.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "formats/maps/join_parts.hpp"
#include "formats/maps/map_data.hpp"
#include "isohull/world.hpp"
#include "platform/file.hpp"

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace isohull::detail {
namespace {

/// A map up to this size is baked in one box, however empty it is.
constexpr std::uint64_t most_pixels_in_one_go = 1 << 26;

std::uint64_t pixels_in(Rect area) {
  return static_cast<std::uint64_t>(std::int64_t{area.width} * area.height);
}

Rect grown(Rect box, int by) { return {box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by}; }

bool are_touching(Rect a, Rect b) { return overlap(grown(a, 1), b).width > 0; }

/// One sweep from left to right, which merges the boxes that touch.
std::vector<Rect> merged_once(std::vector<Rect> boxes) {
  std::ranges::sort(boxes, {}, [](Rect box) { return std::pair(box.x, box.y); });
  std::vector<Rect> passed;
  std::vector<Rect> open;
  for (const Rect next : boxes) {
    Rect merged = next;
    std::size_t still_open = 0;
    for (const Rect box : open) {
      if (box.x + box.width < next.x) {
        passed.push_back(box);
      } else if (are_touching(box, merged)) {
        merged = box_round(box, merged);
      } else {
        open[still_open++] = box;
      }
    }
    open.resize(still_open);
    open.push_back(merged);
  }
  passed.insert(passed.end(), open.begin(), open.end());
  return passed;
}

/// No box touches or holds another, so no ring does, and each can be simplified and nested alone.
std::vector<Rect> boxes_round_tiles(const TileMapData& map) {
  std::vector<Rect> boxes;
  for (const auto& [block, tiles] : map.blocks) {
    if (const Rect box = overlap(TileMapData::area_of(block), map.area); box.width > 0) boxes.push_back(box);
  }
  for (std::size_t before = 0; before != boxes.size();) {
    before = boxes.size();
    boxes = merged_once(std::move(boxes));
  }
  return boxes;
}

bool is_solid_without_tiles(const Options& options) {
  return options.invert || options.level.value_or(0) < 0;
}

void check_box(const TileMapData& map, Rect box, const Options& options) {
  if (pixels_in(box) <= map.max_pixels) return;
  fail(ErrorCode::too_large,
       fmt::format(
           "one part of the map spans {} x {} px, and the limit is {} pixels; {}, and --max-pixels raises it",
           box.width, box.height, map.max_pixels,
           is_solid_without_tiles(options) ? "--crop takes less of it" : "--per-tile has none"));
}

/// Where Linux gives huge pages unasked, as Debian's does, one tile would bring 2 MB of empty rows into
/// memory.
void refuse_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t size) {
#ifdef __linux__
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  if (std::align(page, page, start, size) != nullptr) madvise(start, size, MADV_NOHUGEPAGE);
#endif
}

Geometry bake_box(Engine& engine, const TileMapData& map, Rect box, const Options& options) {
  // The system gives a large zeroed block no memory until it is written to.
  const std::unique_ptr<void, void (*)(void*)> samples(std::calloc(pixels_in(box) + 1, 1),
                                                       [](void* held) { std::free(held); });
  if (!samples) throw std::bad_alloc();
  if (pixels_in(box) > most_pixels_in_one_go) refuse_huge_pages(samples.get(), pixels_in(box));
  const MapCanvas canvas{static_cast<std::uint8_t*>(samples.get()), box};
  map.draw(canvas);
  Geometry geometry;
  require(engine.bake({canvas.samples, box.width, box.height}, options, geometry));
  return geometry;
}

Geometry bake_map_whole(Engine& engine, const TileMapData& map, const Options& options) {
  const bool is_one_box = pixels_in(map.area) <= std::min(most_pixels_in_one_go, map.max_pixels) ||
                          is_solid_without_tiles(options);
  const std::vector<Rect> boxes = is_one_box ? std::vector{map.area} : boxes_round_tiles(map);
  for (const Rect box : boxes) check_box(map, box, options);
  if (is_one_box && map.area.x == 0 && map.area.y == 0) return bake_box(engine, map, map.area, options);

  const Options filled_in = bake_box(engine, map, {}, options).options();
  Options with_contours = filled_in;
  with_contours.emit = filled_in.emit | Emit::contours;
  std::vector<BakedPart> parts;
  parts.reserve(boxes.size());
  for (const Rect box : boxes) parts.push_back({box, bake_box(engine, map, box, with_contours)});
  return join_parts(parts, map.area, filled_in);
}

class DrawnTiles final : public TileSource {
 public:
  DrawnTiles(const TileMapData& map, int size)
      : map_(map), size_(size), samples_(static_cast<std::size_t>(size * size)) {}

  Result<Tile> read(TileCoord tile) override {
    if (!map_.draw({samples_.data(), {tile.column * size_, tile.row * size_, size_, size_}})) return Tile();
    Result<Tile> drawn = Tile::from_samples(size_, samples_);
    std::ranges::fill(samples_, 0);
    return drawn;
  }

 private:
  const TileMapData& map_;
  int size_;
  /// All 0 between calls.
  std::vector<std::uint8_t> samples_;
};

Geometry bake_map_per_tile(Engine& engine, const TileMapData& map, const Options& options) {
  const int size = options.tile;
  const Rect first_tile{floor_divide(map.area.x, size) * size, floor_divide(map.area.y, size) * size, 0, 0};
  const Rect bounds = box_round(first_tile, map.area);
  DrawnTiles tiles(map, size);
  World world = require(World::from_source({bounds, options}, tiles));
  if (is_solid_without_tiles(options)) {
    check_box(map, bounds, options);
    require(world.load(bounds));
  }
  for (const auto& [block, placed] : map.blocks) {
    Rect used = map.area_of(placed[0]);
    for (const PlacedTile& tile : placed) used = box_round(used, map.area_of(tile));
    require(
        world.load(overlap(overlap(grown(used, TileMapData::margin), TileMapData::area_of(block)), bounds)));
  }
  Changes changes;
  require(world.commit(engine, changes));
  return world.geometry();
}

}  // namespace
}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Result<Geometry> bake(Engine& engine, const TileMap& map, const Options& options) {
  if (Status status = validate(options); !status) return status;
  const TileMapData& data = TileMapData::of(map);
  Result<Geometry> geometry = guarded([&] {
    return options.per_tile ? bake_map_per_tile(engine, data, options)
                            : bake_map_whole(engine, data, options);
  });
  if (!geometry) return in_file(data.file, geometry.status());
  return geometry;
}

}  // namespace isohull
