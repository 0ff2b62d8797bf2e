// Debris::shatter and Debris::slice. Both give each solid sample a convex region, in whole numbers, and make
// a part of each connected stretch of one region.
#include <cmath>
#include <numeric>

#include "bake/engine_state.hpp"
#include "debris/loose_ground.hpp"
#include "geometry/digest.hpp"

namespace isohull::detail {
namespace {

constexpr int most_shards = 1024;

/// A sample or a point of a piece, in the units of vertices.
struct FinePoint {
  static FinePoint of_sample(std::int64_t column, std::int64_t row) {
    return {column * units_per_pixel + units_per_pixel / 2, row * units_per_pixel + units_per_pixel / 2};
  }
  static FinePoint on(const Debris& debris, Point world) {
    require(validate(debris.pose));
    if (!validate(Pose{world}))
      fail(ErrorCode::invalid_argument, "a point's coordinates must be numbers within 8,000,000 of 0");
    const Point local = debris.to_local(world);
    return {std::llround(local.x * units_per_pixel), std::llround(local.y * units_per_pixel)};
  }

  FinePoint operator-(FinePoint other) const { return {x - other.x, y - other.y}; }
  Int128 dot(FinePoint other) const { return Int128{x} * other.x + Int128{y} * other.y; }
  Int128 cross(FinePoint other) const { return Int128{x} * other.y - Int128{y} * other.x; }
  bool operator==(const FinePoint&) const = default;

  std::int64_t x;
  std::int64_t y;
};

/// Says which region a sample is in. Each must be convex.
using RegionOf = std::function<std::size_t(std::int64_t x, std::int64_t y)>;
/// Says whether a sample stays joined to its neighbours in other regions.
using IsSpared = std::function<bool(std::int64_t x, std::int64_t y)>;

struct RegionRun {
  Range run;
  std::size_t region;
  std::size_t joined_to;  ///< An earlier run, or itself.
};

std::vector<RegionRun> split_by_region(std::span<const Range> runs, const RegionOf& region_of) {
  std::vector<RegionRun> split;
  for (const Range& run : runs) {
    for (std::int64_t begin = run.left; begin < run.right; begin = split.back().run.right) {
      const std::size_t region = region_of(begin, run.top);
      std::int64_t inside = begin;
      std::int64_t outside = run.right;
      while (outside - inside > 1) {
        const std::int64_t middle = std::midpoint(inside, outside);
        if (region_of(middle, run.top) == region) {
          inside = middle;
        } else {
          outside = middle;
        }
      }
      split.push_back({{begin, run.top, outside, run.bottom}, region, split.size()});
    }
  }
  return split;
}

/// Runs that only share a corner are joined as well. Whether they stay so is decided once they are apart from
/// the rest.
std::vector<Island> join_by_region(std::vector<RegionRun> runs, const IsSpared& is_spared) {
  const auto root = [&](std::size_t index) {
    while (runs[index].joined_to != index)
      index = runs[index].joined_to = runs[runs[index].joined_to].joined_to;
    return index;
  };
  const auto join_if_touching = [&](std::size_t earlier, std::size_t later) {
    const Range contact = runs[earlier].run.grown(1, 1) & runs[later].run;
    if (contact.is_empty()) return;
    if (runs[earlier].region != runs[later].region && !is_spared(contact.left, contact.top) &&
        !is_spared(contact.right - 1, contact.top))
      return;
    const auto [first, second] = std::minmax({root(earlier), root(later)});
    runs[second].joined_to = first;
  };
  std::size_t first_above = 0;
  for (std::size_t index = 0; index < runs.size(); ++index) {
    const Range run = runs[index].run;
    while (std::pair(runs[first_above].run.top, runs[first_above].run.right) <
           std::pair(run.top - 1, run.left))
      ++first_above;
    for (std::size_t above = first_above; runs[above].run.top < run.top && runs[above].run.left <= run.right;
         ++above)
      join_if_touching(above, index);
    if (index > 0) join_if_touching(index - 1, index);
  }
  std::map<std::size_t, Island> by_root;
  for (std::size_t index = 0; index < runs.size(); ++index) {
    Island& island = by_root[root(index)];
    island.bounds = island.bounds | runs[index].run;
    island.runs.push_back(runs[index].run);
  }
  std::vector<Island> islands;
  islands.reserve(by_root.size());
  for (auto& [first, island] : by_root) islands.push_back(std::move(island));
  return islands;
}

/// Adds a piece, or its connected parts if it has several.
void add_connected_parts(Engine& engine, PieceTiles piece, std::vector<PieceTiles>& parts) {
  const TileLookup tiles = piece.lookup();
  IslandFinder finder(piece.layout(), [&](TileCoord tile) { return piece.parts_at(tile); });
  finder.start(*EngineState::of(engine).kernels, {false, false, false, false}, IslandFinder::Goal::bodies,
               tiles);
  finder.visit_runs(piece.sums().bounds, [](Range, IslandFinder::PieceNumber) {});
  if (finder.piece_count() == 1) return parts.push_back(std::move(piece));
  for (IslandFinder::PieceNumber number = 0; number < finder.piece_count(); ++number)
    parts.push_back(lift_part(engine, piece, tiles, finder.collect(number)));
}

Breakage break_by_region(Engine& engine, const Debris& debris, std::span<const Range> runs,
                         const RegionOf& region_of, const IsSpared& is_spared) {
  require(EngineState::check(engine));
  const PieceTiles& whole = DebrisData::of(debris).tiles();
  const std::vector<Island> islands = join_by_region(split_by_region(runs, region_of), is_spared);
  if (islands.size() == 1) return {{}, {debris}, 0};
  std::vector<PieceTiles> parts;
  for (const Island& island : islands)
    add_connected_parts(engine, lift_part(engine, whole, whole.lookup(), island), parts);
  Breakage breakage;
  breakage.report.changed = debris.bounds();
  breakage.parts = put_in_place_of(engine, debris, std::move(parts));
  return breakage;
}

/// Solid samples, each the nearest to the centre of a few that are drawn at random. A small piece may give
/// fewer.
std::vector<FinePoint> scatter_sites(std::span<const Range> runs, FinePoint centre, std::size_t count,
                                     std::uint64_t seed) {
  constexpr int draws_for_a_site = 3;
  constexpr std::size_t tries_for_a_site = 8;
  std::vector<std::int64_t> ends;  // How many samples the runs have, up to each.
  ends.reserve(runs.size());
  for (const Range& run : runs) ends.push_back((ends.empty() ? 0 : ends.back()) + run.width());
  std::uint64_t draws = 0;
  const auto draw = [&] {
    ++draws;
    const auto number = static_cast<std::int64_t>(digest(seed, std::as_bytes(std::span(&draws, 1))) %
                                                  static_cast<std::uint64_t>(ends.back()));
    const auto index = static_cast<std::size_t>(std::ranges::upper_bound(ends, number) - ends.begin());
    return FinePoint::of_sample(runs[index].right - (ends[index] - number), runs[index].top);
  };
  const auto remoteness = [&](FinePoint point) { return (point - centre).dot(point - centre); };
  std::vector<FinePoint> sites;
  for (std::size_t tries = 0; sites.size() < count && tries < tries_for_a_site * count; ++tries) {
    FinePoint site = draw();
    for (int drawn = 1; drawn < draws_for_a_site; ++drawn) {
      if (const FinePoint other = draw(); remoteness(other) < remoteness(site)) site = other;
    }
    if (std::ranges::find(sites, site) == sites.end()) sites.push_back(site);
  }
  return sites;
}

/// The first wins a tie.
std::size_t nearest_site(std::span<const FinePoint> sites, FinePoint point) {
  const auto remoteness = [&](FinePoint site) {
    const FinePoint way = site - point;
    return way.x * way.x + way.y * way.y;
  };
  return static_cast<std::size_t>(std::ranges::min_element(sites, {}, remoteness) - sites.begin());
}

}  // namespace
}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Result<Breakage> Debris::shatter(Engine& engine, Point centre, int shards, std::uint64_t seed) const {
  return guarded([&] {
    if (shards < 1 || shards > most_shards)
      fail(ErrorCode::invalid_argument, "shards must be from 1 to 1,024");
    const FinePoint middle = FinePoint::on(*this, centre);
    const std::vector<Range> runs = data_->tiles().runs();
    const std::vector<FinePoint> sites = scatter_sites(runs, middle, static_cast<std::size_t>(shards), seed);
    return break_by_region(
        engine, *this, runs,
        [&](std::int64_t x, std::int64_t y) { return nearest_site(sites, FinePoint::of_sample(x, y)); },
        [](std::int64_t, std::int64_t) { return false; });
  });
}

Result<Breakage> Debris::slice(Engine& engine, Point from, Point to) const {
  return guarded([&] {
    const FinePoint start = FinePoint::on(*this, from);
    const FinePoint way = FinePoint::on(*this, to) - start;
    const auto side_of = [&](std::int64_t x, std::int64_t y) -> std::size_t {
      return way.cross(FinePoint::of_sample(x, y) - start) < 0 ? 0 : 1;
    };
    const auto is_past_an_end = [&](std::int64_t x, std::int64_t y) {
      const Int128 along = way.dot(FinePoint::of_sample(x, y) - start);
      return along < 0 || along > way.dot(way);
    };
    return break_by_region(engine, *this, data_->tiles().runs(), side_of, is_past_an_end);
  });
}

}  // namespace isohull
