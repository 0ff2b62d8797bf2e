// The part of a Painter that deals with colours, damage and marks. Ground without them never comes here.
#include "edit/colouring.hpp"
#include "edit/painting.hpp"

namespace isohull::detail {
namespace {

/// A value for each sample of an area.
template <class Value>
class AreaValues {
 public:
  explicit AreaValues(Range area) : area_(area), values_(static_cast<std::size_t>(area.count())) {}

  Value& at(std::int64_t x, std::int64_t y) {
    return values_[static_cast<std::size_t>((y - area_.top) * area_.width() + x - area_.left)];
  }
  Value* data() { return values_.data(); }

 private:
  Range area_;
  std::vector<Value> values_;
};

/// Calls `change(x, y, index)` on each sample, and returns the bounds of those for which it gives true.
template <class Change>
Range change_each(Range area, Range square, const TilePlanes& planes, const Change& change) {
  Range changed;
  for (std::int64_t y = area.top; y < area.bottom; ++y) {
    std::size_t index = planes.index(area.left - square.left, y - square.top);
    Range in_row{area.right, y, area.left, y + 1};
    for (std::int64_t x = area.left; x < area.right; ++x, ++index) {
      if (!change(x, y, index)) continue;
      in_row.left = std::min(in_row.left, x);
      in_row.right = x + 1;
    }
    if (!in_row.is_empty()) changed = changed | in_row;
  }
  return changed;
}

/// Returns whether that changes it.
template <class Value>
bool store_in_layer(TilePlanes& planes, Layer layer, std::size_t index, Value value) {
  if (planes.layers.get<Value>(layer, index) == value) return false;
  planes.layers.add(layer, planes.samples.size());
  planes.layers.set(layer, index, value);
  return true;
}

/// Fades the colours where a carve has changed the samples, and takes damage and marks from what it has
/// emptied.
void follow_carve(const Layout& layout, Range area, Range square, AreaValues<std::uint8_t>& old_samples,
                  TilePlanes& planes) {
  const SolidBytes is_solid = layout.solid_bytes();
  const std::uint8_t emptiest = layout.emptiest();
  const bool has_colours = planes.layers.has(Layer::colours);
  const bool has_others = planes.layers.has(Layer::damage) || planes.layers.has(Layer::marks);
  const auto width = static_cast<std::size_t>(area.width());
  for (std::int64_t y = area.top; y < area.bottom; ++y) {
    const std::size_t first = planes.index(area.left - square.left, y - square.top);
    const std::uint8_t* const was = &old_samples.at(area.left, y);
    const std::uint8_t* const is = &planes.samples[first];
    for (std::size_t x = 0; has_others && x < width; ++x) {
      if (!is_solid(was[x]) || is_solid(is[x])) continue;
      for (const Layer layer : {Layer::damage, Layer::marks}) planes.layers.clear(layer, first + x, 1);
    }
    if (!has_colours) continue;
    std::uint8_t* const colours = &planes.layers.bytes(Layer::colours)[first * sizeof(Rgba)];
    for (std::size_t x = 0; x < width; ++x) {
      if (was[x] == is[x]) continue;
      // Most of a crater is wholly empty, and so has no colour.
      Rgba colour{};
      if (is[x] != emptiest)
        colour = carved_colour(layout, planes.layers.get<Rgba>(Layer::colours, first + x), is[x]);
      std::memcpy(colours + x * sizeof(Rgba), &colour, sizeof(Rgba));
    }
  }
}

}  // namespace

bool Painter::involves_layers(const TilePlanes& planes) const {
  return !planes.layers.is_empty() || hardness_ || has_colour();
}

bool Painter::has_colour() const {
  return edit_.operation != Edit::Operation::carve && edit_.colour.value_or(Rgba()).alpha != 0;
}

Range Painter::paint_colour(Range area, Range square, TilePlanes& planes) const {
  if (!has_colour()) return {};
  AreaValues<std::uint8_t> coverage(area);
  coverage_.fill(area, coverage.data(), static_cast<std::size_t>(area.width()));
  give_colours(layout_, planes);
  const Rgba colour = edit_.colour.value_or(Rgba());
  return change_each(area, square, planes, [&](std::int64_t x, std::int64_t y, std::size_t index) {
    if (coverage.at(x, y) == 0 || is_spared_[planes.material_at(index)]) return false;
    const auto old = planes.layers.get<Rgba>(Layer::colours, index);
    return store_in_layer(planes, Layer::colours, index, painted_colour(old, coverage.at(x, y), colour));
  });
}

Range Painter::paint_with_layers(Range area, Range square, TilePlanes& planes, EditReport& report) const {
  if (has_colour()) give_colours(layout_, planes);
  AreaValues<std::uint8_t> strengths(area);
  AreaValues<std::uint8_t> old_samples(area);
  const Range of_damage = hardness_ ? withstand(area, square, planes, strengths.data(), report) : Range();
  if (!hardness_) find_strengths(area, {area, 0, strengths.data()});
  for (std::int64_t y = area.top; y < area.bottom; ++y) {
    std::copy_n(&planes.samples[planes.index(area.left - square.left, y - square.top)], area.width(),
                &old_samples.at(area.left, y));
  }
  const Range of_ground = paint_ground(area, square, planes, report, strengths.data());

  if (edit_.operation != Edit::Operation::fill) {
    if (!of_ground.is_empty()) follow_carve(layout_, of_ground, square, old_samples, planes);
    return of_damage | of_ground;
  }

  const SolidBytes is_solid = layout_.solid_bytes();
  const Rgba added = has_colour() ? edit_.colour.value_or(Rgba()) : layout_.plain_colour(edit_.material);
  const auto follow_fill = [&](std::int64_t x, std::int64_t y, std::size_t index) {
    const std::uint8_t sample = planes.samples[index];
    if (sample != old_samples.at(x, y) && planes.layers.has(Layer::colours)) {
      const auto old = planes.layers.get<Rgba>(Layer::colours, index);
      planes.layers.set(Layer::colours, index, filled_colour(layout_, old, sample, added));
    }
    if (strengths.at(x, y) == 0) return false;
    // A fill mends what it holds. What it only shades loses the hits that only shaded it.
    const bool is_held = is_solid(strengths.at(x, y) ^ is_solid.flip);
    const Hits direct = is_held ? Hits() : planes.layers.get<Damage>(Layer::damage, index).direct;
    return store_in_layer(planes, Layer::damage, index, Damage{direct, {}});
  };
  const Range of_mending = change_each(area, square, planes, follow_fill);
  return of_damage | of_ground | of_mending;
}

/// An empty sample places the outline as much as the solid one beside it does, so it stays while that holds.
Range Painter::withstand(Range area, Range square, TilePlanes& planes, std::uint8_t* strengths,
                         EditReport& report) const {
  const Range near = area.grown(1, 1);
  AreaValues<std::uint8_t> depths(near);
  for (std::int64_t y = near.top; y < near.bottom; ++y) {
    const Range row{near.left, y, near.right, y + 1};
    if (const Range covered = row & coverage_.reach(); !covered.is_empty())
      find_strengths(covered, {row, 0, &depths.at(near.left, y)});
  }
  AreaValues<Hardness::Outcome> outcomes(near);
  const Range known = near & layout_.samples() & (state_before_ ? near : square);
  for (std::int64_t y = known.top; y < known.bottom; ++y) {
    for (std::int64_t x = known.left; x < known.right; ++x) {
      const SampleState state = square.contains(Range::at(x, y))
                                    ? state_at(planes, planes.index(x - square.left, y - square.top))
                                    : state_before_(x, y);
      outcomes.at(x, y) = hardness_.value().hit(state, is_spared_[state.material] ? 0 : depths.at(x, y));
    }
  }

  const SolidBytes is_solid = layout_.solid_bytes();
  return change_each(area, square, planes, [&](std::int64_t x, std::int64_t y, std::size_t index) {
    const Hardness::Outcome& outcome = outcomes.at(x, y);
    const bool is_kept =
        !is_solid(planes.samples[index]) && (outcomes.at(x - 1, y).holds || outcomes.at(x + 1, y).holds ||
                                             outcomes.at(x, y - 1).holds || outcomes.at(x, y + 1).holds);
    *strengths++ = is_kept ? 0 : outcome.depth;
    if (outcome.damage.direct.power > planes.layers.get<Damage>(Layer::damage, index).direct.power)
      ++report.damaged;
    return store_in_layer(planes, Layer::damage, index, outcome.damage);
  });
}

}  // namespace isohull::detail
