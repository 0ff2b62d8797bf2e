#include "debris/turned_debris.hpp"

#include <cstring>

#include "debris/debris_window.hpp"
#include "tiles/equal_bytes.hpp"

namespace isohull::detail {
namespace {

/// Most of a piece is alike, so it is turned in blocks, and only those that see a difference are blended
/// sample by sample.
class DebrisTurner {
 public:
  DebrisTurner(const Layout& layout, const DebrisWindow& under, Range area)
      : under_(under),
        samples_(under.samples()),
        materials_(under.materials()),
        is_solid_(layout.solid_bytes()),
        only_material_(only_value(materials_, under.window())),
        area_(area) {}

  std::optional<TurnedDebris> turn() && {
    turn(area_);
    return std::move(turned_);
  }

 private:
  static constexpr std::int64_t smallest_block = 8;

  std::optional<std::uint8_t> only_value(std::span<const std::uint8_t> values, Range part) const {
    const Range window = under_.window();
    const auto row = [&](std::int64_t y) {
      return values.data() + (y - window.top) * window.width() + (part.left - window.left);
    };
    const auto width = static_cast<std::size_t>(part.width());
    const std::uint8_t* first = row(part.top);
    if (repeat_length(first, *first, width) < width) return std::nullopt;
    for (std::int64_t y = part.bottom - 1; y > part.top; --y) {
      if (std::memcmp(first, row(y), width) != 0) return std::nullopt;
    }
    return *first;
  }

  void turn(Range block) {
    const Range read = under_.read_under(block);
    const std::optional<std::uint8_t> sample = only_value(samples_, read);
    if (sample == is_solid_.flip) return;
    const std::int64_t side = std::max(block.width(), block.height());
    if (sample || side <= smallest_block) {
      const std::optional<std::uint8_t> material =
          only_material_ ? only_material_ : only_value(materials_, read);
      if (sample && material) return fill(block, *sample, *material);
      if (side <= smallest_block) return blend_each(block, material);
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

  Patch& patch_covering(Range block) {
    if (!turned_) turned_ = {Patch(area_, is_solid_.flip), {}};
    turned_->covered = turned_->covered | block;
    return turned_->patch;
  }

  void fill(Range block, std::uint8_t sample, std::uint8_t material) {
    Patch& patch = patch_covering(block);
    for (std::int64_t y = block.top; y < block.bottom; ++y) {
      std::fill_n(&patch.samples()[patch.index(block.left, y)], block.width(), sample);
      std::fill_n(&patch.materials()[patch.index(block.left, y)], block.width(), material);
    }
  }

  void blend_each(Range block, std::optional<std::uint8_t> only_material) {
    Patch& patch = patch_covering(block);
    std::array<Vertex, smallest_block * smallest_block> places;
    const auto places_in_row = [&](std::int64_t y) {
      return std::span(places).subspan(static_cast<std::size_t>((y - block.top) * smallest_block),
                                       static_cast<std::size_t>(block.width()));
    };
    for (std::int64_t y = block.top; y < block.bottom; ++y) under_.place_row(block.left, y, places_in_row(y));
    // Copies, because a compiler must assume that storing a byte changes every member.
    const std::int64_t width = under_.window().width();
    const std::uint8_t* const samples = samples_.data();
    for (std::int64_t y = block.top; y < block.bottom; ++y) {
      std::uint8_t* sample = &patch.samples()[patch.index(block.left, y)];
      std::uint8_t* material = &patch.materials()[patch.index(block.left, y)];
      for (const Vertex place : places_in_row(y)) {
        const Blend blend(samples, width, place);
        *sample++ = blend.value();
        *material++ = only_material ? *only_material : material_of(blend);
      }
    }
  }

  std::uint8_t material_of(Blend blend) const {
    const std::optional<std::size_t> source = deciding_corner(blend, is_solid_);
    return source ? materials_[blend.index(*source, under_.window().width())] : 0;
  }

  const DebrisWindow& under_;
  std::vector<std::uint8_t> samples_;
  std::vector<std::uint8_t> materials_;
  SolidBytes is_solid_;
  std::optional<std::uint8_t> only_material_;
  Range area_;
  std::optional<TurnedDebris> turned_;
};

}  // namespace

std::optional<TurnedDebris> turn_debris(const Layout& layout, const Debris& debris, Range area) {
  const DebrisWindow under(debris, area);
  if ((under.window() & Range::of(debris.frame())).is_empty()) return std::nullopt;
  return DebrisTurner(layout, under, area).turn();
}

}  // namespace isohull::detail
