#include "debris/press.hpp"

#include <cmath>

#include "debris/blend.hpp"
#include "debris/turned_layers.hpp"
#include "tiles/equal_bytes.hpp"

namespace isohull::detail {
namespace {

/// The debris as the world's samples see it. Most of a piece is alike, so it is turned in blocks, and only
/// those that see a difference are blended sample by sample.
class TurnedDebris {
 public:
  TurnedDebris(const Layout& layout, const Debris& debris, Range area)
      : frame_(debris),
        samples_(debris.samples()),
        materials_(debris.materials()),
        own_{0, 0, samples_.width(), samples_.height()},
        is_solid_(layout.solid_bytes()),
        emptiest_(layout.emptiest()),
        turned_(area, emptiest_) {
    turn(area);
  }

  const Patch& patch() const { return turned_; }
  /// Outside this, all is empty.
  Range covered() const { return covered_; }

 private:
  static constexpr std::int64_t largest_block = 32;
  static constexpr std::int64_t smallest_block = 8;

  static std::optional<std::uint8_t> only_value(const Field& field, Range area) {
    const auto row = [&](std::int64_t y) {
      return static_cast<const std::uint8_t*>(field.samples()) + y * field.row_stride() + area.left;
    };
    const auto width = static_cast<std::size_t>(area.width());
    const std::uint8_t* first = row(area.top);
    if (repeat_length(first, *first, width) < width) return std::nullopt;
    for (std::int64_t y = area.bottom - 1; y > area.top; --y) {
      if (std::memcmp(first, row(y), width) != 0) return std::nullopt;
    }
    return *first;
  }

  void turn(Range block) {
    const Range read = read_by_blends(block, [this](Point place) { return frame_.to_local(place); });
    if ((read & own_).is_empty()) return;
    const std::int64_t side = std::max(block.width(), block.height());
    if (side <= largest_block) {
      const std::optional<std::uint8_t> sample = only_value(samples_, read & own_);
      if (sample == emptiest_) return;
      const bool is_inside = own_.contains(read);
      if ((sample && is_inside) || side <= smallest_block) {
        const std::optional<std::uint8_t> material = only_value(materials_, read & own_);
        if (sample && is_inside && material) return fill(block, *sample, *material);
        if (side <= smallest_block) return blend_each(block, is_inside, material);
      }
    }
    Range first = block;
    Range second = block;
    if (block.width() > block.height()) {
      first.right = second.left = block.left + side / 2;
    } else {
      first.bottom = second.top = block.top + side / 2;
    }
    turn(first);
    turn(second);
  }

  void fill(Range block, std::uint8_t sample, std::uint8_t material) {
    for (std::int64_t y = block.top; y < block.bottom; ++y) {
      std::fill_n(&turned_.samples()[turned_.index(block.left, y)], block.width(), sample);
      std::fill_n(&turned_.materials()[turned_.index(block.left, y)], block.width(), material);
    }
    covered_ = covered_ | block;
  }

  void blend_each(Range block, bool is_inside, std::optional<std::uint8_t> only_material) {
    // Copies, because a compiler must assume that storing a byte changes every member.
    const DebrisFrame frame = frame_;
    const Field samples = samples_;
    const auto blend_with = [&](const auto& blend_at) {
      for (std::int64_t y = block.top; y < block.bottom; ++y) {
        std::uint8_t* sample = &turned_.samples()[turned_.index(block.left, y)];
        std::uint8_t* material = &turned_.materials()[turned_.index(block.left, y)];
        for (std::int64_t x = block.left; x < block.right; ++x) {
          const Blend blend = blend_at(frame.to_local(centre_of(x, y)));
          *sample++ = blend.value();
          *material++ = only_material ? *only_material : material_of(blend);
        }
      }
    };
    if (is_inside) {
      blend_with([&](Point point) { return Blend::inside(samples, point); });
    } else {
      blend_with([&](Point point) { return Blend(samples, point, emptiest_); });
    }
    covered_ = covered_ | block;
  }

  std::uint8_t material_of(Blend blend) const {
    const std::optional<std::size_t> source = deciding_corner(blend, is_solid_);
    return source ? byte_at(materials_, blend.column(*source), blend.row(*source)) : 0;
  }

  DebrisFrame frame_;
  Field samples_;
  Field materials_;
  Range own_;
  SolidBytes is_solid_;
  std::uint8_t emptiest_;
  Patch turned_;
  Range covered_;
};

/// Makes the row that results, and gives the ground's empty samples the materials of those that replace them.
/// Returns how many become solid.
std::uint16_t press_row(SolidBytes is_solid, const std::uint8_t* pressed,
                        const std::uint8_t* pressed_materials, const std::uint8_t* ground,
                        std::uint8_t* materials, std::span<std::uint8_t> row) {
  for (std::size_t i = 0; i < row.size(); ++i)
    row[i] = std::max<std::uint8_t>(ground[i] ^ is_solid.flip, pressed[i] ^ is_solid.flip) ^ is_solid.flip;
  std::uint16_t added = 0;
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (is_solid(ground[i]) != is_solid(row[i])) ++added;
  }
  for (std::size_t i = 0; i < row.size(); ++i) {
    const bool is_changed = row[i] != ground[i];
    const bool was_empty = !is_solid(ground[i]);
    const bool takes_it = is_changed & was_empty;
    const std::uint8_t old_material = materials[i];
    const std::uint8_t new_material = pressed_materials[i];
    materials[i] = takes_it ? new_material : old_material;
  }
  return added;
}

}  // namespace

bool is_where_it_was_cut(const Debris& debris) {
  return debris.pose.angle == 0 && debris.pose.position == DebrisData::of(debris).first_position();
}

Range reach_of(const Debris& debris) {
  const DebrisFrame frame(debris);
  Range reach;
  for (const int x : {0, debris.frame().width}) {
    for (const int y : {0, debris.frame().height}) {
      const Point corner = frame.to_world({static_cast<double>(x), static_cast<double>(y)});
      reach = reach | Range::at(static_cast<std::int64_t>(std::floor(corner.x)),
                                static_cast<std::int64_t>(std::floor(corner.y)));
    }
  }
  return reach.grown(1, 1);
}

Range press(const Layout& layout, const Debris& debris, Range square, TilePlanes& planes,
            EditReport& report) {
  const TurnedDebris turned(layout, debris, reach_of(debris) & square & layout.samples());
  const Patch& patch = turned.patch();
  const Range area = turned.covered();
  if (area.is_empty()) return {};
  std::optional<TurnedLayers> layers;
  if (TurnedLayers::matter_to(debris, planes)) layers.emplace(layout, debris, planes);
  const std::span<std::uint8_t> materials = planes.every_material();
  std::vector<std::uint8_t> row(static_cast<std::size_t>(area.width()));
  ChangedSamples changed(area);
  for (std::int64_t y = area.top; y < area.bottom; ++y) {
    const std::size_t from = patch.index(area.left, y);
    const std::size_t to = planes.index(area.left - square.left, y - square.top);
    report.added += press_row(layout.solid_bytes(), &patch.samples()[from], &patch.materials()[from],
                              &planes.samples[to], &materials[to], row);
    if (layers) layers->press_row(area.left, y, to, row);
    changed.store_row(y, row, &planes.samples[to]);
  }
  return changed.bounds();
}

}  // namespace isohull::detail
