#include "debris/loose_ground.hpp"

#include "tiles/equal_bytes.hpp"
#include "tiles/sample_reader.hpp"

namespace isohull::detail {
namespace {

Range erase_from_tile(const Layout& layout, const SampleStore& samples, const Patch& patch, Range square,
                      TilePlanes& planes) {
  SampleReader reader(layout, samples);
  const SolidBytes is_solid = layout.solid_bytes();
  const auto is_other_ground = [&](std::int64_t x, std::int64_t y) {
    if (patch.area().contains(Range::at(x, y)) && is_solid(patch.samples()[patch.index(x, y)])) return false;
    const auto found = reader.at(x, y);
    return !found || is_solid(found->first);
  };
  const auto borders_other_ground = [&](std::int64_t x, std::int64_t y) {
    return is_other_ground(x - 1, y) || is_other_ground(x + 1, y) || is_other_ground(x, y - 1) ||
           is_other_ground(x, y + 1);
  };
  const Range area = patch.area() & square;
  Range changed;
  for (std::int64_t y = area.top; y < area.bottom; ++y) {
    for (std::int64_t x = area.left, end = 0; x < area.right; x = end) {
      const std::uint8_t* taken = &patch.samples()[patch.index(x, y)];
      const bool is_faint = *taken != layout.emptiest() && !is_solid(*taken);
      const std::size_t count =
          is_faint ? 1 : repeat_length(taken, *taken, static_cast<std::size_t>(area.right - x));
      end = x + static_cast<std::int64_t>(count);
      if (*taken == layout.emptiest() || (is_faint && borders_other_ground(x, y))) continue;
      const std::size_t index = planes.index(x - square.left, y - square.top);
      std::fill_n(&planes.samples[index], count, layout.emptiest());
      if (!planes.materials.empty() || planes.material != 0)
        std::fill_n(&planes.every_material()[index], count, 0);
      changed = changed | Range{x, y, end, y + 1};
    }
  }
  return changed;
}

}  // namespace

Patch copy_island(const Layout& layout, const Patch& ground, const Island& island) {
  Patch patch(island.bounds.grown(1, 1), layout.emptiest());
  assert(ground.area().contains(patch.area()));
  const SolidBytes is_solid = layout.solid_bytes();
  for (const Range& run : island.runs) {
    // Solid samples just above and below a run are of its island. Those off its ends may be of another.
    for (std::int64_t y = run.top - 1; y <= run.bottom; ++y) {
      const std::int64_t left =
          run.left - (is_solid(ground.samples()[ground.index(run.left - 1, y)]) ? 0 : 1);
      const std::int64_t right = run.right + (is_solid(ground.samples()[ground.index(run.right, y)]) ? 0 : 1);
      std::copy_n(&ground.samples()[ground.index(left, y)], right - left,
                  &patch.samples()[patch.index(left, y)]);
      std::copy_n(&ground.materials()[ground.index(left, y)], right - left,
                  &patch.materials()[patch.index(left, y)]);
    }
  }
  return patch;
}

Patch copy_island(const Layout& layout, const SampleStore& samples, const Island& island) {
  Patch ground(island.bounds.grown(1, 1), layout.emptiest());
  copy_ground(layout, samples, ground.area(), ground.samples(), ground.materials());
  return copy_island(layout, ground, island);
}

void erase_patch(const Layout& layout, SampleStore& samples, const Patch& patch) {
  const auto erase = [&](Range square, TilePlanes& planes) {
    return erase_from_tile(layout, samples, patch, square, planes);
  };
  layout.tiles_of(patch.area()).for_each_tile([&](TileCoord tile) {
    if (samples.find(tile) != nullptr) samples.change_tile(tile, erase);
  });
}

}  // namespace isohull::detail
