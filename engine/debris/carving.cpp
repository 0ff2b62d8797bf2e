// Debris::carve. It paints a copy of the piece's samples, and bakes each connected part that is left.
#include "bake/engine_state.hpp"
#include "debris/blend.hpp"
#include "debris/live_debris.hpp"
#include "debris/loose_ground.hpp"

namespace isohull::detail {
namespace {

/// How a point of the debris moves.
Motion motion_at(const Debris& debris, Point place) {
  const Motion& whole = debris.motion;
  const Point arm{place.x - debris.pose.position.x, place.y - debris.pose.position.y};
  return {{whole.velocity.x - whole.spin * arm.y, whole.velocity.y + whole.spin * arm.x}, whole.spin};
}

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

/// The patch with the edit applied and its corner at (0, 0), or nothing if no sample changes.
std::optional<Patch> painted(const Layout& layout, const Patch& original, const Edit& edit,
                             EditReport& report) {
  std::optional<Patch> patch;
  const Painter painter(layout, edit);
  Range all;
  layout.tiles_of(painter.coverage().reach()).for_each_tile([&](TileCoord tile) {
    const Range square = layout.square_of(tile);
    if (!painter.coverage().may_touch(square)) return;
    TilePlanes planes = TileData::unpack(Tile(), layout.tile_size());
    paste(original.field_of(original.samples()), original.field_of(original.materials()), layout.samples(),
          square, planes);
    const Range changed = painter.paint(square, planes, report);
    if (changed.is_empty()) return;
    if (!patch) patch.emplace(original).move_to_origin();
    for (std::int64_t y = changed.top; y < changed.bottom; ++y) {
      const std::size_t from = planes.index(changed.left - square.left, y - square.top);
      std::copy_n(&planes.samples[from], changed.width(), &patch->samples()[patch->index(changed.left, y)]);
      std::copy_n(&planes.materials[from], changed.width(),
                  &patch->materials()[patch->index(changed.left, y)]);
    }
    all = all | changed;
  });
  report.changed = all.to_rect();
  return patch;
}

/// Empties the samples of `area` that are neither solid nor beside a solid one, and so place no outline.
void clear_strays(const Layout& layout, Range area, Patch& patch) {
  const SolidBytes is_solid = layout.solid_bytes();
  const auto has_solid = [&](Range near) {
    for (std::int64_t y = near.top; y < near.bottom; ++y) {
      const std::uint8_t* row = &patch.samples()[patch.index(near.left, y)];
      if (std::any_of(row, row + near.width(), is_solid)) return true;
    }
    return false;
  };
  for (std::int64_t y = area.top; y < area.bottom; ++y) {
    for (std::int64_t x = area.left; x < area.right; ++x) {
      const std::size_t index = patch.index(x, y);
      const bool is_clear = patch.samples()[index] == layout.emptiest() && patch.materials()[index] == 0;
      if (is_clear || is_solid(patch.samples()[index]) ||
          has_solid(Range::at(x, y).grown(1, 1) & patch.area()))
        continue;
      patch.samples()[index] = layout.emptiest();
      patch.materials()[index] = 0;
    }
  }
}

/// A patch for each connected part, in the order of their first samples.
std::vector<Patch> split(const Kernels& kernels, const Layout& layout, Patch patch, Range changed) {
  TileParts found;
  BitPlane scratch;
  found.label(kernels, layout, patch.field_of(patch.samples()), scratch);
  std::vector<Patch> patches;
  if (found.parts.size() == 1) {  // It is what it was, save round the edit, so it needs no second copy.
    const Range area = found.parts[0].bounds.grown(1, 1);
    clear_strays(layout, changed.grown(1, 1) & area, patch);
    patch.crop(area);
    patches.push_back(std::move(patch));
    return patches;
  }
  std::vector<Island> islands;
  for (const TileParts::Part& part : found.parts) islands.push_back({part.bounds, {}});
  for (const TileParts::Run& run : found.runs)
    islands[run.part].runs.push_back({run.begin, run.y, run.end, run.y + 1});
  patches.reserve(islands.size());
  for (const Island& island : islands) patches.push_back(copy_island(layout, patch, island));
  return patches;
}

}  // namespace
}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Result<Breakage> Debris::carve(Engine& engine, const Edit& edit) const {
  return guarded([&] {
    if (edit.operation != Edit::Operation::carve)
      fail(ErrorCode::invalid_argument, "debris can only be carved");
    require(validate(edit.brush));
    require(validate(pose));
    const Rect own{0, 0, samples().width(), samples().height()};
    std::optional<Brush> brush = local_brush(*this, edit.brush, Range::of(own));
    if (!brush) return Breakage{{}, {*this}};
    const Edit local{edit.operation, *std::move(brush), 0, edit.spare};
    require(validate(local));

    Options options = geometry().options();
    options.emit = with_triangles_of(options, Emit::polygons);
    const Layout layout = require(Layout::make({own, options}));
    Breakage breakage;
    std::optional<Patch> carved = painted(layout, data_->patch, local, breakage.report);
    if (!carved) return Breakage{breakage.report, {*this}};

    require(EngineState::check(engine));
    const Kernels& kernels = *EngineState::of(engine).kernels;
    for (Patch& patch : split(kernels, layout, *std::move(carved), Range::of(breakage.report.changed))) {
      Debris part = DebrisData::wrap(DebrisData::bake(engine, layout, std::move(patch)));
      part.pose = {to_world(part.pose.position), pose.angle};
      part.motion = motion_at(*this, part.pose.position);
      part.tag = tag;
      part.world_ = world_;
      breakage.parts.push_back(std::move(part));
    }
    if (const auto live = world_ ? world_->live_debris() : nullptr) live->carve(*this, breakage.parts);
    return breakage;
  });
}

}  // namespace isohull
