// Debris::carve. It paints the tiles that the brush reaches, and looks only as far round them as it must to
// learn what has come off. The largest part keeps all other tiles.
#include "bake/engine_state.hpp"
#include "debris/blend.hpp"
#include "debris/loose_ground.hpp"

namespace isohull::detail {
namespace {

/// A stamp cannot turn, so it is resampled. Nothing if it misses the samples of the debris.
std::optional<Brush> resampled_stamp(const DebrisFrame& frame, const Brush& brush, Range own) {
  const Range near = read_by_blends(Coverage(brush).reach().grown(1, 1),
                                    [&](Point place) { return frame.to_local(place); }) &
                     own;
  if (near.is_empty()) return std::nullopt;
  const Field image = brush.stamp_image();
  const Point corner = brush.points[0].pixels();
  std::vector<std::uint8_t> turned;
  turned.reserve(static_cast<std::size_t>(near.count()));
  for (std::int64_t y = near.top; y < near.bottom; ++y) {
    for (std::int64_t x = near.left; x < near.right; ++x) {
      const Point at = frame.to_world(centre_of(x, y));
      turned.push_back(Blend(image, {at.x - corner.x, at.y - corner.y}, 0).value());
    }
  }
  const Rect place = near.to_rect();
  return require(Brush::stamp({turned.data(), place.width, place.height},
                              {static_cast<double>(place.x), static_cast<double>(place.y)}));
}

/// The same brush in the px of the debris. Nothing if it misses `own`, the samples of the debris.
std::optional<Brush> local_brush(const Debris& debris, const Brush& brush, Range own) {
  const DebrisFrame frame(debris);
  if (brush.shape == Brush::Shape::stamp) return resampled_stamp(frame, brush, own);
  std::vector<Point> points;
  points.reserve(brush.points.size());
  for (const Vertex point : brush.points) points.push_back(frame.to_local(point.pixels()));
  Brush local = brush;
  require(set_points(local, points));
  if ((Coverage(local).reach() & own).is_empty()) return std::nullopt;
  return local;
}

/// A piece, with some tiles that replace its own.
class CarvedPiece {
 public:
  explicit CarvedPiece(const PieceTiles& original) : original_(original), layout_(original.layout()) {}

  void paint(const Edit& edit, EditReport& report) {
    const Painter painter(layout_, edit, [this](std::int64_t x, std::int64_t y) {
      const TileCoord tile = layout_.tile_at(x, y);
      const Range square = layout_.square_of(tile);
      const Tile& content = original_.at(tile);
      if (content.is_uniform()) return SampleState{content.sample(0, 0), content.material(0, 0), {}};
      const TilePlanes& planes = TileData::of(content)->planes;
      return state_at(planes, planes.index(x - square.left, y - square.top));
    });
    Range all;
    layout_.tiles_of(painter.coverage().reach()).for_each_tile([&](TileCoord tile) {
      if (original_.parts_at(tile) == nullptr || !painter.coverage().may_touch(layout_.square_of(tile)))
        return;
      all = all | change(tile, [&](Range square, TilePlanes& planes) {
              return painter.paint(square, planes, report);
            });
    });
    report.changed = all.to_rect();
    area_ = static_cast<std::uint64_t>(original_.sums().of_all_samples().count);
    for (const std::uint64_t removed : report.removed) area_ -= removed;
  }

  bool has_ground() const { return area_ > 0; }

  /// Takes out all connected parts but the largest.
  std::vector<PieceTiles> break_off_parts(Engine& engine) {
    const std::vector<Island> islands = find_lesser_parts(*EngineState::of(engine).kernels);
    std::vector<PieceTiles> parts;
    parts.reserve(islands.size() + 1);
    for (const Island& island : islands) parts.push_back(lift_part(engine, original_, tiles_, island));
    for (const Island& island : islands) {
      for (const auto& [tile, runs] : runs_by_tile(layout_, island.runs)) erase(tile, runs);
    }
    return parts;
  }

  PieceTiles finish(Engine& engine) {
    std::map<TileCoord, Range, RowByRow> areas;
    for (const auto& [tile, each] : changed_) {
      const Range area = each.changed.grown(1, 1);
      layout_.tiles_of(area).for_each_tile([&](TileCoord beside) {
        areas[beside] = areas[beside] | (area & layout_.square_of(beside) & layout_.samples());
      });
    }
    for (const auto& [tile, area] : areas) clear_strays(tile, area);
    PieceTiles rest = original_;
    rest.replace(engine, changed_);
    if ((rest.sums().layers & bit_of(Layer::colours)) != 0) rest.give_colours();
    return rest;
  }

  /// Round all that was painted or taken out, and the pixels that may have changed with it.
  Range redrawn_area() const {
    Range all;
    for (const auto& [tile, each] : changed_)
      all = all | area_to_redraw(layout_, tile, each.content, {each.changed, each.changed});
    return all;
  }

 private:
  template <class Change>
  Range change(TileCoord tile, const Change& alter) {
    TilePlanes planes = TileData::unpack(*tiles_(tile), layout_.tile_size());
    const Range altered = alter(layout_.square_of(tile), planes);
    if (altered.is_empty()) return {};
    ChangedTile& entry = changed_[tile];
    entry = {TileData::pack(std::move(planes)), entry.changed | altered};
    return altered;
  }

  /// Every part touches the changes, and once only one leads out of sight, its area is all that is left.
  std::vector<Island> find_lesser_parts(const Kernels& kernels) const {
    std::vector<Range> areas;
    areas.reserve(changed_.size());
    for (const auto& [tile, each] : changed_) areas.push_back(each.changed);
    const Vicinity vicinity(layout_, areas);
    IslandFinder finder(layout_, [this](TileCoord tile) {
      return changed_.contains(tile) ? nullptr : original_.parts_at(tile);
    });
    for (const int radius : Vicinity::radii) {
      finder.start(kernels, {false, false, false, false}, IslandFinder::Goal::bodies,
                   vicinity.confine(tiles_, radius));
      for (const Range& area : areas)
        finder.visit_runs(area.grown(1, 1), [](Range, IslandFinder::PieceNumber) {});
      std::vector<IslandFinder::PieceNumber> whole;
      std::uint64_t rest = area_;
      for (IslandFinder::PieceNumber number = 0; number < finder.piece_count(); ++number) {
        if (finder.piece(number).is_open) continue;
        whole.push_back(number);
        rest -= finder.piece(number).area;
      }
      const auto largest =
          std::ranges::max_element(whole, {}, [&](auto number) { return finder.piece(number).area; });
      const bool has_rest = largest == whole.end() || rest >= finder.piece(*largest).area;
      const std::size_t open_count = finder.piece_count() - whole.size();
      if (open_count > (has_rest ? 1U : 0U)) continue;
      if (!has_rest) whole.erase(largest);
      std::vector<Island> islands;
      islands.reserve(whole.size());
      for (const IslandFinder::PieceNumber number : whole) islands.push_back(finder.collect(number));
      return islands;
    }
    assert(false);  // Nothing leads out of sight when all can be seen.
    return {};
  }

  void erase(TileCoord tile, std::span<const Range> runs) {
    change(tile, [&](Range square, TilePlanes& planes) {
      Range all;
      for (const Range& run : runs) {
        const Range part = run & square;
        if (part.is_empty()) continue;
        blank_out(layout_, planes, planes.index(part.left - square.left, part.top - square.top),
                  static_cast<std::size_t>(part.width()));
        all = all | part;
      }
      return all;
    });
  }

  /// Empties the samples of `area` that are neither solid nor beside a solid one, and so place no outline.
  void clear_strays(TileCoord tile, Range area) {
    const SolidBytes is_solid = layout_.solid_bytes();
    const Range window = area.grown(1, 1);
    const std::vector<std::uint8_t> samples = gather_samples(layout_, tiles_, window);
    const std::vector<std::uint8_t> materials = gather_materials(layout_, tiles_, window);
    const auto width = static_cast<std::size_t>(window.width());
    const auto has_solid_round = [&](std::size_t index) {
      return std::ranges::any_of(std::array{index - width, index, index + width}, [&](std::size_t middle) {
        return is_solid(samples[middle - 1]) || is_solid(samples[middle]) || is_solid(samples[middle + 1]);
      });
    };
    std::vector<Range> strays;
    for (std::int64_t y = area.top; y < area.bottom; ++y) {
      std::size_t index = static_cast<std::size_t>(y - window.top) * width + 1;
      for (std::int64_t x = area.left; x < area.right; ++x, ++index) {
        const bool is_clear = samples[index] == is_solid.flip && materials[index] == 0;
        if (!is_clear && !is_solid(samples[index]) && !has_solid_round(index))
          strays.push_back(Range::at(x, y));
      }
    }
    if (!strays.empty()) erase(tile, strays);
  }

  const PieceTiles& original_;
  const Layout& layout_;
  ChangedTiles changed_;
  TileLookup tiles_ = [this](TileCoord tile) {
    const auto found = changed_.find(tile);
    return found != changed_.end() ? &found->second.content : &original_.at(tile);
  };
  std::uint64_t area_ = 0;
};

/// A crumb of a large piece gets a frame of its own, or its samples and its texture would be nearly all
/// empty.
bool fills_its_frame(const PieceTiles& tiles) {
  constexpr std::int64_t least_share = 16;
  return tiles.is_baked_whole() ||
         least_share * tiles.sums().bounds.grown(1, 1).count() >= tiles.frame().count();
}

}  // namespace
}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Result<Breakage> Debris::carve(Engine& engine, const Edit& edit) const {
  return guarded([&] {
    if (edit.operation == Edit::Operation::fill)
      fail(ErrorCode::invalid_argument, "debris can only be carved or painted");
    require(validate(edit));
    require(validate(pose));
    const PieceTiles& original = data_->tiles();
    std::optional<Brush> brush = local_brush(*this, edit.brush, original.layout().samples());
    if (!brush) return Breakage{{}, {*this}, 0};
    Edit local = edit;
    local.brush = *std::move(brush);
    require(validate(local));

    Breakage breakage;
    CarvedPiece carved(original);
    carved.paint(local, breakage.report);
    if (breakage.report.changed.width == 0) return Breakage{breakage.report, {*this}, 0};

    require(EngineState::check(engine));
    std::vector<PieceTiles> parts;
    if (carved.has_ground()) {
      parts = carved.break_off_parts(engine);
      PieceTiles rest = carved.finish(engine);
      if (fills_its_frame(rest)) {
        const auto start = start_of_part(rest);
        breakage.kept = static_cast<std::size_t>(std::ranges::count_if(
            parts, [&](const PieceTiles& part) { return start_of_part(part) < start; }));
        breakage.redraw = carved.redrawn_area().to_rect();
        parts.push_back(std::move(rest));
      } else {
        parts.push_back(lift_part(engine, rest, rest.lookup(), {rest.sums().bounds, rest.runs()}));
      }
    }
    breakage.parts = put_in_place_of(engine, *this, std::move(parts));
    return breakage;
  });
}

}  // namespace isohull
