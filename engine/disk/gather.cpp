#include "disk/gather.hpp"

#include "disk/page_pipeline.hpp"
#include "edit/colouring.hpp"
#include "formats/write/samples_out.hpp"
#include "pixels/image.hpp"
#include "store/saved_debris.hpp"
#include "tiles/sample_store.hpp"

namespace isohull::detail::store {
namespace {

constexpr std::int64_t most_collected_tiles = 1 << 24;
constexpr std::int64_t most_collected_samples = std::int64_t{1} << 32;

struct Tally {
  WorldSummary counts;
  DropCount dropped;

  void add(const Tally& other) {
    for (const auto member :
         {&WorldSummary::hash, &WorldSummary::state_hash, &WorldSummary::debris, &WorldSummary::tiles,
          &WorldSummary::plain_tiles, &WorldSummary::stale_tiles, &WorldSummary::skipped_tiles,
          &WorldSummary::polygons, &WorldSummary::chains, &WorldSummary::vertices, &WorldSummary::bytes}) {
      counts.*member += other.counts.*member;
    }
    for (std::size_t id = 0; id < counts.solid_samples.size(); ++id)
      counts.solid_samples[id] += other.counts.solid_samples[id];
    dropped += other.dropped;
  }
};

/// Adds the tile's state hash, and its solid samples within the bounds.
void tally_ground(const Layout& layout, TileCoord tile, const Tile& content, WorldSummary& counts) {
  counts.state_hash += hash_of(Range::of(tile), content);
  const SolidBytes is_solid = layout.solid_bytes();
  const TileData* const data = TileData::of(content);
  const Range inside = layout.square_of(tile) & layout.samples();
  if (data == nullptr) {
    if (is_solid(content.sample(0, 0)))
      counts.solid_samples[content.material(0, 0)] += static_cast<std::uint64_t>(inside.count());
    return;
  }
  const TilePlanes& planes = data->planes;
  for (std::int64_t y = 0; y < inside.height(); ++y) {
    const std::size_t row_end = planes.index(inside.width(), y);
    for (std::size_t start = planes.index(0, y), end = 0; start < row_end; start = end) {
      const std::uint8_t material = planes.material_at(start);
      end = planes.materials.empty() ? row_end : start + 1;
      while (end < row_end && planes.materials[end] == material) ++end;
      const std::span run = std::span(planes.samples).subspan(start, end - start);
      counts.solid_samples[material] += static_cast<std::uint64_t>(std::ranges::count_if(run, is_solid));
    }
  }
}

Tally tally_page(const TileWorkshop& workshop, StoredWorld& world, const PlainShapes& plain,
                 std::uint32_t number) {
  WorldSummary counts;
  GeometryStorage shapes;
  ShapeSource source(workshop, world, plain);
  Page page = world.page(number);
  page.tiles.for_each_tile([&](TileCoord tile) {
    const Entry entry = page[tile];
    const auto decode = [&](std::string_view bytes) {
      decode_shapes(world.layout(), tile, {bytes, world.name(), "a tile's shapes"}, shapes);
      ++counts.tiles;
    };
    if (entry.kind == Entry::Kind::plain) {
      ++counts.plain_tiles;
      tally_ground(world.layout(), tile, entry.plain_tile(), counts);
    }
    if (entry.kind == Entry::Kind::block) counts.bytes += world.block(entry).stored().size();
    if (const auto known = source.plain_shapes(entry)) return decode(*known);
    const TileRecord record = world.record(entry);
    counts.debris += check_stored_debris(world.layout(), record, world.name());
    const std::optional<Tile> content = record.content(world.layout().tile_size());
    if (!content) return;
    if (entry.kind == Entry::Kind::block)
      tally_ground(world.layout(), tile, require(normalised(world.layout(), tile, *content)), counts);
    if (record.find(TileRecord::shapes) == nullptr) ++counts.stale_tiles;
    if (world.can_give_shapes(tile, record)) return decode(source.shapes(tile, record));
    ++counts.tiles;
    ++counts.skipped_tiles;
  });
  counts.hash = digest_sum(shapes);
  counts.polygons = shapes.polygons.size();
  counts.chains = shapes.chains.size();
  for (const Buffer<Vertex>& block : shapes.blocks) counts.vertices += block.size();
  return {counts, shapes.dropped};
}

void report_rows(const Monitor& monitor, Range tiles, std::int64_t next_row) {
  require_not_cancelled(monitor);
  if (monitor.on_progress)
    monitor.on_progress(
        {static_cast<std::uint64_t>(next_row - tiles.top), static_cast<std::uint64_t>(tiles.height())});
}

}  // namespace

Geometry collect_shapes(const TileWorkshop& workshop, StoredWorld& world, Rect area, const Monitor& monitor) {
  const Layout& layout = world.layout();
  const Range tiles = layout.tiles_of(Range::of(area));
  if (tiles.count() > most_collected_tiles)
    fail(ErrorCode::too_large,
         "the shapes of at most 16,777,216 tiles can be taken at once; choose a smaller region");
  auto storage = std::make_unique<GeometryStorage>();
  storage->reset(layout.options().bounds.width, layout.options().bounds.height, layout.options().shapes);
  storage->area = tiles.is_empty() ? Rect() : (Range::of(area) & layout.samples()).to_rect();
  const PlainShapes plain(workshop, layout);
  ShapeSource source(workshop, world, plain);
  tiles.for_each_tile([&](TileCoord tile) {
    if (tile.column == tiles.left) report_rows(monitor, tiles, tile.row);
    const Entry entry = world.entry(tile);
    const auto known = source.plain_shapes(entry);
    const std::string bytes = known ? std::string(*known) : source.shapes(tile, world.record(entry));
    decode_shapes(layout, tile, {bytes, world.name(), "a tile's shapes"}, *storage);
  });
  report_rows(monitor, tiles, tiles.bottom);
  Geometry geometry;
  GeometryStorage::of(geometry) = std::move(storage);
  return geometry;
}

namespace {

/// The pixels of a picture of every `step`th sample of an area.
Range stepped_pixels(const Layout& layout, Rect area, int step) {
  require_inside(layout, area);
  if (step < 1) fail(ErrorCode::invalid_argument, "step must be at least 1");
  const Range pixels{0, 0, (area.width - 1) / step + 1, (area.height - 1) / step + 1};
  if (pixels.count() > most_collected_samples)
    fail(ErrorCode::too_large, "at most 4,294,967,296 samples can be taken at once; choose a smaller region");
  return pixels;
}

/// Calls `take(index, tile, x, y)` for each of those pixels, with its place in its tile.
template <class Take>
void visit_stepped(StoredWorld& world, Rect area, int step, const Monitor& monitor, const Take& take) {
  const Layout& layout = world.layout();
  const Range pixels = stepped_pixels(layout, area, step);
  // The pixels that fall in one tile, from a first one on.
  const auto block_at = [&](std::int64_t x, std::int64_t y) {
    const Range square = layout.square_of(layout.tile_at(area.x + x * step, area.y + y * step));
    return Range{x, y, (square.right - area.x - 1) / step + 1, (square.bottom - area.y - 1) / step + 1} &
           pixels;
  };
  const Range tiles = layout.tiles_of(Range::of(area));
  for (std::int64_t top = 0; top < pixels.bottom; top = block_at(0, top).bottom) {
    report_rows(monitor, tiles, layout.tile_of(area.y + top * step));
    for (std::int64_t left = 0; left < pixels.right; left = block_at(left, top).right) {
      const TileCoord tile = layout.tile_at(area.x + left * step, area.y + top * step);
      const Tile content = world.content(tile);
      const Range square = layout.square_of(tile);
      const Range block = block_at(left, top);
      for (std::int64_t y = top; y < block.bottom; ++y) {
        for (std::int64_t x = left; x < block.right; ++x) {
          take(static_cast<std::size_t>(y * pixels.right + x), content,
               static_cast<int>(area.x + x * step - square.left),
               static_cast<int>(area.y + y * step - square.top));
        }
      }
    }
  }
  report_rows(monitor, tiles, tiles.bottom);
}

}  // namespace

Image collect_samples(StoredWorld& world, Rect area, int step, const Monitor& monitor) {
  const Rect pixels = stepped_pixels(world.layout(), area, step).to_rect();
  ImageData image;
  image.width = pixels.width;
  image.height = pixels.height;
  image.range.level = world.layout().level();
  image.samples.resize(image.pixels());
  visit_stepped(world, area, step, monitor, [&](std::size_t index, const Tile& tile, int x, int y) {
    image.samples[index] = tile.sample(x, y);
  });
  return ImageData::wrap(std::move(image));
}

std::vector<std::uint8_t> collect_colours(StoredWorld& world, Rect area, int step, const Monitor& monitor) {
  const auto count = static_cast<std::size_t>(stepped_pixels(world.layout(), area, step).count());
  std::vector<std::uint8_t> rgba(count * sizeof(Rgba));
  visit_stepped(world, area, step, monitor, [&](std::size_t index, const Tile& tile, int x, int y) {
    copy_colours(world.layout(), tile, x, y, std::span(rgba).subspan(index * sizeof(Rgba), sizeof(Rgba)));
  });
  return rgba;
}

std::string draw_materials(StoredWorld& world, Rect area, int step, const Monitor& monitor) {
  const Layout& layout = world.layout();
  const Range pixels = stepped_pixels(layout, area, step);
  std::vector<std::uint8_t> indices(static_cast<std::size_t>(pixels.count()));
  std::vector<bool> is_air(indices.size());
  std::array<bool, UINT8_MAX + 1> is_used{};
  visit_stepped(world, area, step, monitor, [&](std::size_t index, const Tile& tile, int x, int y) {
    is_air[index] = !layout.is_solid(tile.sample(x, y));
    indices[index] = tile.material(x, y);
    if (!is_air[index]) is_used[indices[index]] = true;
  });
  std::array<Rgba, UINT8_MAX + 1> palette;
  for (std::size_t id = 0; id < palette.size(); ++id)
    palette[id] = layout.plain_colour(static_cast<std::uint8_t>(id));
  std::uint8_t air = UINT8_MAX;
  while (air > 0 && is_used[air]) --air;
  if (!is_used[air]) palette[air] = {};
  for (std::size_t index = 0; index < indices.size(); ++index) {
    if (is_air[index]) indices[index] = air;
  }
  std::string png =
      encode_indexed_png(indices.data(), pixels.to_rect().width, pixels.to_rect().height, palette);
  if (png.empty())
    fail(ErrorCode::too_large, "a PNG may have at most 1,000,000 px a side; choose a smaller region");
  return png;
}

WorldSummary verify(const TileWorkshop& workshop, Executor& executor, StoredWorld& world,
                    const Monitor& monitor) {
  const auto [length, index_bytes, saves] = world.scan();
  const PlainShapes plain(workshop, world.layout());
  Tally total;
  run_pages(
      executor, world.present_pages(), 0, monitor,
      [&](std::uint32_t page) { return [&, page] { return tally_page(workshop, world, plain, page); }; },
      [&](std::uint32_t, const Tally& tally) { total.add(tally); });
  WorldSummary summary = total.counts;
  summary.dropped = total.dropped.in_pixels();
  summary.unused_bytes = length - std::min(length, index_bytes + summary.bytes);
  summary.bytes = length;
  summary.saves = world.note().number;
  for (const FoundSave& save : saves) {
    // A save that failed is there too, and its number is used again.
    while (!summary.held_saves.empty() && summary.held_saves.back().number >= save.number)
      summary.held_saves.pop_back();
    if (save.number <= summary.saves)
      summary.held_saves.push_back({save.number, save.note.value_or(SaveNote()).time, save.end});
  }
  return summary;
}

}  // namespace isohull::detail::store
