#include "query/queries.hpp"

#include <cmath>

namespace isohull::detail {
namespace {

constexpr double far_outside = 4.0 * max_field_side;

/// The pixel that holds a coordinate, or one far outside every world.
std::int64_t pixel_of(double coordinate) {
  return static_cast<std::int64_t>(std::floor(std::clamp(coordinate, -far_outside, far_outside)));
}

bool is_finite(Point point) { return std::isfinite(point.x) && std::isfinite(point.y); }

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

void hit_outlines(const Outlines& outlines, Point from, Point ray, std::optional<RayHit>& first) {
  for (const Span path : outlines.paths) {
    for (std::uint32_t index = path.first; index < path.last; ++index) {
      const Point a = outlines.points[index].pixels();
      const Point b = outlines.points[index + 1].pixels();
      // Each vertex is put on one side of the ray, the same for both its edges, so no ray slips between them.
      const auto side = [&](Point at) { return ray.x * (at.y - from.y) - ray.y * (at.x - from.x); };
      if (!(side(a) >= 0 && side(b) < 0)) continue;
      const Point outward{b.y - a.y, a.x - b.x};
      const double fraction =
          ((a.x - from.x) * outward.x + (a.y - from.y) * outward.y) / (ray.x * outward.x + ray.y * outward.y);
      if (!(fraction >= 0 && fraction <= 1) || (first && first->fraction <= fraction)) continue;
      const double length = std::sqrt(outward.x * outward.x + outward.y * outward.y);
      first = RayHit{{from.x + fraction * ray.x, from.y + fraction * ray.y},
                     {outward.x / length, outward.y / length},
                     fraction};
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
  if (!store.hash(layout.tiles_of(wanted)))
    return {ErrorCode::invalid_argument, "part of the area is not loaded"};
  std::ranges::fill(samples, layout.emptiest());
  std::ranges::fill(materials, 0);
  layout.tiles_of(wanted).for_each_tile([&](TileCoord tile) {
    const Tile& content = *store.find(tile);
    const Range square = layout.square_of(tile);
    const Rect part = (square & wanted & layout.samples()).to_rect();
    const auto left = static_cast<int>(part.x - square.left);
    for (int y = part.y; y < part.y + part.height; ++y) {
      const auto start = static_cast<std::size_t>((y - wanted.top) * area.width + (part.x - wanted.left));
      const auto row = static_cast<int>(y - square.top);
      TileData::copy_samples(content, left, row,
                             samples.subspan(start, static_cast<std::size_t>(part.width)));
      for (int x = 0; x < part.width && !materials.empty(); ++x) {
        materials[start + static_cast<std::size_t>(x)] = content.material(left + x, row);
      }
    }
  });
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

/// Visits the tiles beside the ray one column at a time, so that the cost follows its length up to the hit.
std::optional<RayHit> cast_ray(const Layout& layout, const ShapeStore& shapes, Point from, Point to) {
  const Point ray{to.x - from.x, to.y - from.y};
  if (!is_finite(from) || !is_finite(ray)) return std::nullopt;
  const auto pixels_between = [](Point a, Point b) {
    return (Range::at(pixel_of(a.x), pixel_of(a.y)) | Range::at(pixel_of(b.x), pixel_of(b.y))).grown(2, 1);
  };
  const Range tiles = layout.tiles_of(pixels_between(from, to));
  std::optional<RayHit> first;
  for (std::int64_t step = 0; step < tiles.width(); ++step) {
    const std::int64_t column = ray.x < 0 ? tiles.right - 1 - step : tiles.left + step;
    const auto fraction_at = [&](std::int64_t x) {
      return std::clamp((static_cast<double>(x) - from.x) / ray.x, 0.0, 1.0);
    };
    const auto [enters, leaves] = ray.x == 0
                                      ? std::pair(0.0, 1.0)
                                      : std::minmax({fraction_at(column * layout.tile_size() - 1),
                                                     fraction_at((column + 1) * layout.tile_size() + 1)});
    if (first && first->fraction < enters) break;
    const Range passed = pixels_between({from.x + enters * ray.x, from.y + enters * ray.y},
                                        {from.x + leaves * ray.x, from.y + leaves * ray.y});
    (layout.tiles_of(passed) & Range{column, tiles.top, column + 1, tiles.bottom})
        .for_each_tile([&](TileCoord tile) {
          if (const Outlines* outlines = shapes.outlines_of(tile)) hit_outlines(*outlines, from, ray, first);
        });
  }
  return first;
}

/// Counts the crossings on the way from the corner of the point's tile, whose side is known.
bool is_inside_shapes(const Layout& layout, const ShapeStore& shapes, Point point) {
  const Range world = layout.samples();
  if (!is_finite(point) || !world.contains(Range::at(pixel_of(point.x), pixel_of(point.y)))) return false;
  const TileCoord tile = layout.tile_at(std::max(pixel_of(point.x - 0.5), world.left),
                                        std::max(pixel_of(point.y - 0.5), world.top));
  bool is_inside = shapes.is_corner_solid(tile);
  const Outlines* outlines = shapes.outlines_of(tile);
  if (outlines == nullptr) return is_inside;

  const Range square = layout.square_of(tile);
  const Point corner{static_cast<double>(square.left) + (square.left == world.left ? -0.5 : 0.5),
                     static_cast<double>(square.top) + (square.top == world.top ? -0.5 : 0.5)};
  constexpr double off_seam = 1.0 / 4096;  // The way must not run along a seam, where fragments end.
  const Point end{std::max(point.x, corner.x + off_seam), std::max(point.y, corner.y + off_seam)};
  const auto is_left = [](Point from, Point to, Point at) {
    return (to.x - from.x) * (at.y - from.y) >= (to.y - from.y) * (at.x - from.x);
  };
  for (const Span path : outlines->paths) {
    for (std::uint32_t index = path.first; index < path.last; ++index) {
      const Point from = outlines->points[index].pixels();
      const Point to = outlines->points[index + 1].pixels();
      if (is_left(corner, end, from) != is_left(corner, end, to) &&
          is_left(from, to, corner) != is_left(from, to, end))
        is_inside = !is_inside;
    }
  }
  return is_inside;
}

}  // namespace isohull::detail
