#include "debris/loose_ground.hpp"

#include <cmath>

#include "edit/painting.hpp"
#include "tiles/sample_reader.hpp"

namespace isohull::detail {
namespace {

Range erase_from_tile(const Layout& layout, const SampleStore& samples, const Patch& patch, Range square,
                      TilePlanes& planes) {
  SampleReader reader(layout, samples);
  const auto is_other_ground = [&](std::int64_t x, std::int64_t y) {
    if (patch.area.contains(Range::at(x, y)) && layout.is_solid(patch.samples[patch.index(x, y)]))
      return false;
    const auto found = reader.at(x, y);
    return !found || layout.is_solid(found->first);
  };
  const Range area = patch.area & square;
  Range changed;
  for (std::int64_t y = area.top; y < area.bottom; ++y) {
    for (std::int64_t x = area.left; x < area.right; ++x) {
      const std::uint8_t taken = patch.samples[patch.index(x, y)];
      if (taken == layout.emptiest()) continue;
      if (!layout.is_solid(taken) && (is_other_ground(x - 1, y) || is_other_ground(x + 1, y) ||
                                      is_other_ground(x, y - 1) || is_other_ground(x, y + 1))) {
        continue;
      }
      const std::size_t index = planes.index(x - square.left, y - square.top);
      planes.samples[index] = layout.emptiest();
      planes.set_material(index, 0);
      changed = changed | Range::at(x, y);
    }
  }
  return changed;
}

}  // namespace

Patch copy_island(const Layout& layout, const SampleStore& samples, const Island& island) {
  Patch patch(island.bounds.grown(1, 1), layout.emptiest());
  SampleReader reader(layout, samples);
  const auto copy = [&](Range area, bool solid) {
    for (std::int64_t y = area.top; y < area.bottom; ++y) {
      for (std::int64_t x = area.left; x < area.right; ++x) {
        const std::size_t index = patch.index(x, y);
        if (layout.is_solid(patch.samples[index])) continue;
        if (const auto found = reader.at(x, y); found && layout.is_solid(found->first) == solid)
          std::tie(patch.samples[index], patch.materials[index]) = *found;
      }
    }
  };
  for (const Range& run : island.runs) copy(run, true);
  for (const Range& run : island.runs) copy(run.grown(1, 1), false);
  return patch;
}

void erase_patch(const Layout& layout, SampleStore& samples, const Patch& patch) {
  const auto erase = [&](Range square, TilePlanes& planes) {
    return erase_from_tile(layout, samples, patch, square, planes);
  };
  layout.tiles_of(patch.area).for_each_tile([&](TileCoord tile) {
    if (samples.find(tile) != nullptr) samples.change_tile(tile, erase);
  });
}

bool is_where_it_was_cut(const Debris& debris) {
  return debris.pose.angle == 0 && debris.pose.position == DebrisData::of(debris).first_position();
}

Range reach_of(const Debris& debris) {
  Range reach;
  for (const int x : {0, debris.samples().width()}) {
    for (const int y : {0, debris.samples().height()}) {
      const Point corner = debris.to_world({static_cast<double>(x), static_cast<double>(y)});
      reach = reach | Range::at(static_cast<std::int64_t>(std::floor(corner.x)),
                                static_cast<std::int64_t>(std::floor(corner.y)));
    }
  }
  return reach.grown(1, 1);
}

Range press(const Layout& layout, const Debris& debris, Range square, TilePlanes& planes,
            EditReport& report) {
  const DebrisFrame frame(debris);
  const Field samples = debris.samples();
  const Range area = reach_of(debris) & square & layout.samples();
  // A solid corner gives the material before an empty one, and any before one outside the debris.
  const auto claim = [&](const Blend::Corner& corner) {
    const bool counts = corner.weight > 0 && corner.sample != layout.emptiest();
    return std::tuple(counts, layout.is_solid(corner.sample), corner.weight);
  };
  Range changed;
  for (std::int64_t y = area.top; y < area.bottom; ++y) {
    for (std::int64_t x = area.left; x < area.right; ++x) {
      const Blend blend(samples, frame.to_local({static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5}),
                        layout.emptiest());
      const std::size_t index = planes.index(x - square.left, y - square.top);
      const std::uint8_t old = planes.samples[index];
      const std::uint8_t value = blend.value();
      if (layout.options().shapes.invert ? value >= old : value <= old) continue;
      planes.samples[index] = value;
      changed = changed | Range::at(x, y);
      if (layout.is_solid(old)) continue;
      if (layout.is_solid(value)) ++report.added;
      const Blend::Corner source = std::ranges::max(blend.corners(), {}, claim);
      planes.set_material(index, byte_at(debris.materials(), source.x, source.y));
    }
  }
  return changed;
}

}  // namespace isohull::detail
