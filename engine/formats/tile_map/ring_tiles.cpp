#include "formats/tile_map/ring_tiles.hpp"

#include <fmt/format.h>

#include "bake/tile_baker.hpp"
#include "geometry/failure.hpp"
#include "isohull/tile_map.hpp"

namespace isohull::detail {
namespace {

/// The seams along either axis. The first tile has none before it.
class SeamLines {
 public:
  explicit SeamLines(int tile) : side_(tile * units_per_pixel) {}

  bool has(std::int32_t coordinate) const { return coordinate > side_ && coordinate % side_ == half_pixel; }
  /// A seam belongs to the tile after it.
  std::int32_t tile_at(std::int32_t coordinate) const { return (coordinate - half_pixel) / side_; }
  std::int32_t start_of(std::int32_t tile) const {
    return tile == 0 ? -half_pixel : tile * side_ + half_pixel;
  }
  std::int32_t inside(std::int32_t tile, double coordinate) const {
    return std::clamp(static_cast<std::int32_t>(std::lround(coordinate)), start_of(tile) + 1,
                      start_of(tile + 1) - 1);
  }

 private:
  std::int32_t side_;
};

/// Each goes to the side that the outline came from.
void move_off_seams(VertexRing& ring, const SeamLines& seams) {
  Vertex before = ring.back();
  for (Vertex& vertex : ring) {
    if (seams.has(vertex.x)) vertex.x += before.x > vertex.x ? 1 : -1;
    if (seams.has(vertex.y)) vertex.y += before.y > vertex.y ? 1 : -1;
    before = vertex;
  }
}

void add_seam_crossings(Vertex from, Vertex to, const SeamLines& seams, VertexRing& out) {
  const Vertex step = to - from;
  const TileCoord last{seams.tile_at(to.x), seams.tile_at(to.y)};
  for (TileCoord tile{seams.tile_at(from.x), seams.tile_at(from.y)}; tile != last;) {
    const Vertex seam{seams.start_of(tile.column + (step.x > 0 ? 1 : 0)),
                      seams.start_of(tile.row + (step.y > 0 ? 1 : 0))};
    const Vertex way = seam - from;
    const bool is_column_first =
        std::abs(std::int64_t{way.x} * step.y) <= std::abs(std::int64_t{way.y} * step.x);
    if (tile.row == last.row || (tile.column != last.column && is_column_first)) {
      out.push_back({seam.x, seams.inside(tile.row, from.y + 1.0 * way.x * step.y / step.x)});
      tile.column += step.x > 0 ? 1 : -1;
    } else {
      out.push_back({seams.inside(tile.column, from.x + 1.0 * way.y * step.x / step.y), seam.y});
      tile.row += step.y > 0 ? 1 : -1;
    }
  }
}

/// The rings, cut at their seam vertices and sorted by tile.
class TilePaths {
 public:
  struct Entry {
    std::int32_t row;
    std::int32_t column;
    /// An index of `paths`, or `solid_corner`.
    std::uint32_t path;

    auto operator<=>(const Entry&) const = default;
  };
  /// It says that the tile's top left corner is solid.
  static constexpr std::uint32_t solid_corner = UINT32_MAX;

  TilePaths(Outlines rings, int tile, std::uint64_t allowance) : seams_(tile), rings_(std::move(rings)) {
    for (const Span ring : rings_.paths) cut(ring);
    add_solid_corners(allowance);
    std::ranges::sort(entries);
  }

  std::vector<Entry> entries;
  std::vector<Span> paths;

  void append_path(std::uint32_t path, Outlines& out) const {
    out.points.append(rings_.view(paths[path]));
    if (rings_.has_materials())
      out.materials.append(rings_.materials.view(paths[path].first, paths[path].edges() + 1));
    out.end_path();
  }

 private:
  bool is_on_seam(Vertex vertex) const { return seams_.has(vertex.x) || seams_.has(vertex.y); }

  void cut(Span ring) {
    const auto first_cut = std::find_if(&rings_.points[ring.first], &rings_.points[ring.last],
                                        [this](Vertex vertex) { return is_on_seam(vertex); });
    if (first_cut != &rings_.points[ring.last])
      rings_.start_ring_at(ring, static_cast<std::uint32_t>(first_cut - rings_.points.data()));
    for (std::uint32_t first = ring.first, last = first + 1; last <= ring.last; ++last) {
      const Vertex end = rings_.points[last];
      if (last < ring.last && !is_on_seam(end)) continue;
      if (seams_.has(end.y)) row_crossings_.push_back(end);
      const Vertex from = rings_.points[first];
      const Vertex to = rings_.points[first + 1];
      entries.push_back({seams_.tile_at(std::min(from.y, to.y)), seams_.tile_at(std::min(from.x, to.x)),
                         static_cast<std::uint32_t>(paths.size())});
      paths.push_back({std::exchange(first, last), last});
    }
  }

  /// Along a level seam, the solid lies between each crossing and the next by turns.
  void add_solid_corners(std::uint64_t allowance) {
    std::ranges::sort(row_crossings_, {}, scan_key);
    assert(row_crossings_.size() % 2 == 0);
    std::uint64_t count = 0;
    for (std::size_t index = 0; index < row_crossings_.size(); index += 2) {
      const Vertex entry = row_crossings_[index];
      const std::int32_t before = seams_.tile_at(entry.x);
      const std::int32_t last = seams_.tile_at(row_crossings_[index + 1].x);
      count += static_cast<std::uint64_t>(last - before);
      if (count > max_map_squares * allowance) {
        fail(ErrorCode::too_large, fmt::format("its shapes fill over {} tiles, which is the limit; a larger "
                                               "--tile makes fewer, and --max-pixels raises the limit",
                                               max_map_squares * allowance));
      }
      for (std::int32_t column = before + 1; column <= last; ++column)
        entries.push_back({seams_.tile_at(entry.y), column, solid_corner});
    }
  }

  SeamLines seams_;
  Outlines rings_;
  std::vector<Vertex> row_crossings_;
};

}  // namespace

VertexRings with_seam_vertices(const VertexRings& rings, int tile, std::uint64_t allowance) {
  const SeamLines seams(tile);
  VertexRings all;
  std::uint64_t count = 0;
  for (VertexRing ring : rings) {
    move_off_seams(ring, seams);
    VertexRing& cut = all.emplace_back();
    for (std::size_t index = 0; index < ring.size(); ++index) {
      const Vertex next = ring[(index + 1) % ring.size()];
      if (next == ring[index]) continue;
      cut.push_back(ring[index]);
      add_seam_crossings(ring[index], next, seams, cut);
      check_edge_count(count + cut.size(), allowance);
    }
    count += cut.size();
    if (cut.size() < 3) all.pop_back();
  }
  return all;
}

void bake_ring_tiles(const Request& request, Outlines rings, std::uint64_t allowance, GeometryStorage& out) {
  const int side = request.options.tile;
  const TileGrid grid(request.field.width(), request.field.height(), side, side);
  const TilePaths cut(std::move(rings), side, allowance);
  TileBaker baker;
  ShapeBatch batch;
  batch.reset(request);
  Outlines outlines;
  for (auto entry = cut.entries.begin(); entry != cut.entries.end();) {
    const TileCoord tile{entry->column, entry->row};
    bool has_solid_corner = false;
    outlines.clear();
    for (; entry != cut.entries.end() && TileCoord{entry->column, entry->row} == tile; ++entry) {
      has_solid_corner = entry->path == TilePaths::solid_corner;
      if (!has_solid_corner) cut.append_path(entry->path, outlines);
    }
    const std::size_t index =
        static_cast<std::size_t>(tile.row) * grid.columns() + static_cast<std::size_t>(tile.column);
    baker.bake_outlines(request, grid.cells(index), tile, outlines, has_solid_corner, batch);
  }
  batch.chains.index_fragments();
  lay_out({&batch, 1}, out);
  batch.write([&](TileCoord) -> const ChainSet& { return batch.chains; }, out);
  hand_over({&batch, 1}, 0, out);
}

}  // namespace isohull::detail
