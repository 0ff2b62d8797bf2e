#include <utility>

#include "debris/live_debris.hpp"
#include "geometry/digest.hpp"

namespace isohull::detail {
namespace {

/// How a point of the debris moves.
Motion motion_at(const Debris& debris, Point place) {
  const Motion& whole = debris.motion;
  const Point arm{place.x - debris.pose.position.x, place.y - debris.pose.position.y};
  return {{whole.velocity.x - whole.spin * arm.y, whole.velocity.y + whole.spin * arm.x}, whole.spin};
}

}  // namespace

Status check_level(const Layout& layout, const Debris& debris) {
  const Options& own = layout.options().shapes;
  const Options& theirs = debris.options();
  if (theirs.level == own.level && theirs.invert == own.invert) return {};
  return {ErrorCode::invalid_argument, "the debris comes from a world with another level"};
}

DebrisData::DebrisData(Engine& engine, PieceTiles tiles, std::shared_ptr<const PackedSamples> packed)
    : tiles_(std::make_shared<const PieceTiles>(std::move(tiles))), packed_(std::move(packed)) {
  const PieceSums& sums = tiles_->sums();
  mass_ = sums.polygons.twice_area > 0 ? sums.polygons.mass() : sums.of_all_samples().mass();
  if (tiles_->is_baked_whole()) {
    std::vector<std::span<const Vertex>> outlines;
    for (const Polygon& polygon : geometry_.get([&] { return bake_whole(engine); }).polygons())
      outlines.push_back(polygon.points);
    if (!outlines.empty()) mass_ = mass_of(outlines);
  }
  if (!packed_) packed_ = std::make_shared<const PackedSamples>(tiles_);
}

Geometry DebrisData::bake_whole(Engine& engine) const {
  const Options& options = tiles_->kind().options;
  Geometry geometry;
  require(engine.bake(samples(), options.with_materials ? materials() : Field(), options, geometry));
  return geometry;
}

Field DebrisData::field_of(const std::vector<std::uint8_t>& values) const {
  const Rect size = tiles_->frame().to_rect();
  return {values.data(), size.width, size.height};
}

Field DebrisData::samples() const {
  const Layout& layout = tiles_->layout();
  return field_of(samples_.get([&] { return gather_samples(layout, tiles_->lookup(), layout.samples()); }));
}

Field DebrisData::materials() const {
  const Layout& layout = tiles_->layout();
  return field_of(
      materials_.get([&] { return gather_materials(layout, tiles_->lookup(), layout.samples()); }));
}

std::span<const std::uint8_t> DebrisData::colours() const {
  const Layout& layout = tiles_->layout();
  return colours_.get(
      [&] { return gather_layer(layout, tiles_->lookup(), layout.samples(), Layer::colours); });
}

const Geometry& DebrisData::geometry() const {
  return geometry_.get([this] {
    Engine engine({.threads = 1});
    Result<Geometry> baked = guarded([&] { return bake_whole(engine); });
    if (!baked) throw std::bad_alloc();  // Its tiles were baked with these options, so nothing else can fail.
    return *std::move(baked);
  });
}

std::span<const DebrisPolygon> DebrisData::polygons() const {
  return polygons_.get([this] {
    if (!tiles_->is_baked_whole()) return tiles_->polygons();
    std::vector<DebrisPolygon> all;
    for (const Polygon& polygon : geometry().polygons()) all.push_back({detail::digest(polygon), polygon});
    return all;
  });
}

std::vector<Debris> DebrisData::succeed(const Debris& whole,
                                        std::vector<std::shared_ptr<const DebrisData>> parts) {
  const Range frame = of(whole).tiles().frame();
  std::vector<Debris> pieces;
  pieces.reserve(parts.size());
  for (std::shared_ptr<const DebrisData>& data : parts) {
    const Range own = moved(data->tiles().frame(), -frame.left, -frame.top);
    const Point centroid{static_cast<double>(own.left) + data->mass_.centroid.x,
                         static_cast<double>(own.top) + data->mass_.centroid.y};
    Debris& part = pieces.emplace_back(wrap(std::move(data)));
    part.pose = {whole.to_world(centroid), whole.pose.angle};
    part.motion = motion_at(whole, part.pose.position);
    part.tag = whole.tag;
    part.world_ = whole.world_;
  }
  if (const auto live = whole.world_ ? whole.world_->live_debris() : nullptr) live->carve(whole, pieces);
  return pieces;
}

Debris DebrisData::wrap(std::shared_ptr<const DebrisData> data) {
  Debris debris;
  debris.data_ = std::move(data);
  debris.pose.position = debris.data_->first_position();
  return debris;
}

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

const Options& Debris::options() const { return data_->tiles().kind().options; }
Rect Debris::frame() const { return data_->tiles().layout().options().bounds; }
Rect Debris::bounds() const { return data_->tiles().sums().bounds.to_rect(); }
Field Debris::samples() const { return data_->samples(); }
Field Debris::materials() const { return data_->materials(); }
const Geometry& Debris::geometry() const { return data_->geometry(); }
std::span<const DebrisPolygon> Debris::polygons() const { return data_->polygons(); }
Point Debris::centroid() const { return data_->mass().centroid; }
double Debris::area() const { return data_->mass().area; }
double Debris::inertia() const { return data_->mass().inertia; }
Point Debris::to_world(Point local) const { return DebrisFrame(*this).to_world(local); }
Point Debris::to_local(Point world) const { return DebrisFrame(*this).to_local(world); }
bool Debris::has_colours() const { return data_->tiles().kind().has_colours; }

Colours Debris::colours() const {
  if (!has_colours()) return {};
  return {data_->colours().data(), frame().width, frame().height};
}

Status Debris::read_colours(Rect area, std::span<std::uint8_t> rgba) const {
  return guarded([&] {
    require(check_size(area));
    const Range range = Range::of(area);
    if (rgba.size() % sizeof(Rgba) != 0 || std::cmp_not_equal(rgba.size() / sizeof(Rgba), range.count()))
      fail(ErrorCode::invalid_argument, "the colours need 4 bytes for each pixel of the area");
    const PieceTiles& tiles = data_->tiles();
    std::ranges::copy(gather_layer(tiles.layout(), tiles.lookup(), range, Layer::colours), rgba.begin());
  });
}

std::vector<MaterialMass> Debris::mass_by_material() const {
  std::vector<MaterialMass> masses;
  for (const auto& [material, sums] : data_->tiles().sums().materials) {
    const Mass mass = sums.mass();
    masses.push_back({material, mass.area, mass.centroid, mass.inertia});
  }
  return masses;
}

std::span<const Vertex> Debris::hull() const {
  return geometry().contours().empty() ? std::span<const Vertex>() : geometry().contours()[0].hull;
}

void Debris::report_place() const {
  if (const auto live = world_ ? world_->live_debris() : nullptr) live->note_place(*this);
}

}  // namespace isohull
