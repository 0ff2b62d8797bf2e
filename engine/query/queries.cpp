#include "query/queries.hpp"

#include <cmath>

#include "query/points.hpp"
#include "tiles/sample_reader.hpp"

namespace isohull::detail {
namespace {

/// The closest of the sample centres that it has been shown, the first on a tie.
class NearestCentre {
 public:
  NearestCentre(Point point, double max_distance)
      : point_(point), least_(std::nextafter(max_distance * max_distance, HUGE_VAL)) {}

  /// Of the sample in `area` that is nearest.
  Point centre_in(Range area) const {
    return {static_cast<double>(std::clamp(pixel_of(point_.x), area.left, area.right - 1)) + 0.5,
            static_cast<double>(std::clamp(pixel_of(point_.y), area.top, area.bottom - 1)) + 0.5};
  }
  bool could_improve(Range area) const { return squared_distance(centre_in(area)) < least_; }
  void consider(Range area) {
    if (!could_improve(area)) return;
    best_ = centre_in(area);
    least_ = squared_distance(centre_in(area));
  }
  std::optional<Point> best() const { return best_; }

 private:
  double squared_distance(Point other) const {
    return (other.x - point_.x) * (other.x - point_.x) + (other.y - point_.y) * (other.y - point_.y);
  }

  Point point_;
  double least_;
  std::optional<Point> best_;
};

void search_tile(const Layout& layout, const SampleStore& store, TileCoord tile, NearestCentre& nearest) {
  const Range area = layout.square_of(tile) & layout.samples();
  const Tile* content = store.find(tile);
  if (content == nullptr || !nearest.could_improve(area)) return;
  if (content->is_uniform()) {
    if (!layout.is_solid(content->sample(0, 0))) nearest.consider(area);
    return;
  }
  const TilePlanes& planes = TileData::of(*content)->planes;
  for (std::int64_t y = area.top; y < area.bottom; ++y) {
    if (!nearest.could_improve({area.left, y, area.right, y + 1})) continue;
    for (std::int64_t x = area.left; x < area.right; ++x) {
      if (!layout.is_solid(planes.samples[planes.index(x - area.left, y - area.top)]))
        nearest.consider(Range::at(x, y));
    }
  }
}

}  // namespace

Status read_samples(const Layout& layout, const SampleStore& store, Rect area,
                    std::span<std::uint8_t> samples, std::span<std::uint8_t> materials) {
  const Range wanted = Range::of(area);
  if (area.width < 0 || area.height < 0 || std::ssize(samples) != wanted.count() ||
      (!materials.empty() && materials.size() != samples.size())) {
    return {ErrorCode::invalid_argument,
            "reading needs room for width * height samples, and as many materials or none"};
  }
  if (!store.are_loaded(layout.tiles_of(wanted)))
    return {ErrorCode::invalid_argument, "part of the area is not loaded"};
  std::ranges::fill(samples, layout.emptiest());
  std::ranges::fill(materials, 0);
  copy_ground(layout, store, wanted, samples, materials);
  return {};
}

/// Blends the four samples round the point, which agrees with the traced outline wherever that has a vertex.
std::optional<Ground> find_ground(const Layout& layout, const SampleStore& store, Point point) {
  if (!is_finite(point)) return std::nullopt;
  const Range bounds = layout.samples();
  if (!bounds.contains(Range::at(pixel_of(point.x), pixel_of(point.y)))) return Ground();
  double blend = 0;
  double material_weight = -1;
  std::uint8_t material = 0;
  for (int corner = 0; corner < 4; ++corner) {
    const std::int64_t x = pixel_of(point.x - 0.5) + corner % 2;
    const std::int64_t y = pixel_of(point.y - 0.5) + corner / 2;
    const double weight = (1 - std::abs(static_cast<double>(x) + 0.5 - point.x)) *
                          (1 - std::abs(static_cast<double>(y) + 0.5 - point.y));
    if (weight == 0) continue;
    const Rect inside =
        Range::at(std::clamp(x, bounds.left, bounds.right - 1), std::clamp(y, bounds.top, bounds.bottom - 1))
            .to_rect();
    const Rect tile = layout.tiles_of(Range::of(inside)).to_rect();
    const Tile* content = store.find({tile.x, tile.y});
    if (content == nullptr) return std::nullopt;
    const int inner_x = inside.x - tile.x * layout.tile_size();
    const int inner_y = inside.y - tile.y * layout.tile_size();
    blend += weight * content->sample(inner_x, inner_y);
    if (!layout.is_solid(content->sample(inner_x, inner_y)) || weight <= material_weight) continue;
    material_weight = weight;
    material = content->material(inner_x, inner_y);
  }
  return layout.is_solid(blend) ? Ground{true, material} : Ground();
}

std::optional<Point> find_nearest_empty(const Layout& layout, const SampleStore& store, Point point,
                                        double max_distance) {
  const std::optional<Ground> ground = find_ground(layout, store, point);
  if (!ground || !(max_distance >= 0)) return std::nullopt;
  if (!ground->solid) return point;
  constexpr double limit = 4096;
  NearestCentre nearest(point, std::min(max_distance, limit));
  const Range outside = layout.samples().grown(1, 1);
  nearest.consider({outside.left, outside.top, outside.right, outside.top + 1});
  nearest.consider({outside.left, outside.top, outside.left + 1, outside.bottom});
  nearest.consider({outside.right - 1, outside.top, outside.right, outside.bottom});
  nearest.consider({outside.left, outside.bottom - 1, outside.right, outside.bottom});

  // Square after square of tiles, until the nearest sample beyond the last could be no better.
  const Range home = Range::at(pixel_of(point.x), pixel_of(point.y));
  Range searched;
  for (std::int64_t reach = 1;; reach *= 2) {
    const Range tiles = layout.tiles_of(home.grown(reach, reach));
    tiles.for_each_tile([&](TileCoord tile) {
      if (!searched.contains(Range::of(tile))) search_tile(layout, store, tile, nearest);
    });
    searched = tiles;
    if (!nearest.could_improve(Range::at(home.left + reach - 1, home.top))) return nearest.best();
  }
}

}  // namespace isohull::detail
