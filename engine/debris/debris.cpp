#include <array>
#include <cstring>

#include "debris/live_debris.hpp"
#include "edit/painting.hpp"

namespace isohull::detail {
namespace {

Mass mass_of_samples(const Layout& layout, const Patch& patch) {
  std::vector<std::array<Vertex, 4>> squares;
  const Field field = patch.field_of(patch.samples());
  for (int y = 0; y < field.height(); ++y) {
    for (int x = 0; x < field.width(); ++x) {
      if (!layout.is_solid(byte_at(field, x, y))) continue;
      const auto corner = [&](int right, int down) {
        return Vertex{(x + right) * units_per_pixel, (y + down) * units_per_pixel};
      };
      squares.push_back({corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)});
    }
  }
  return mass_of(std::vector<std::span<const Vertex>>(squares.begin(), squares.end()));
}

}  // namespace

void Patch::crop(Range part) {
  assert(area_.contains(part));
  if (part == area_) return;
  const auto width = static_cast<std::size_t>(part.width());
  std::uint8_t* to = values_.data();
  for (const std::span<const std::uint8_t> plane : {samples(), materials()}) {
    for (std::int64_t y = part.top; y < part.bottom; ++y, to += width)
      std::memmove(to, &plane[index(part.left, y)], width);
  }
  area_ = part;
  values_.resize(2 * count());
  if (values_.size() < values_.capacity() / 2) values_.shrink_to_fit();
}

Status check_level(const Layout& layout, const Debris& debris) {
  const Options& own = layout.options().shapes;
  const Options& theirs = debris.geometry().options();
  if (theirs.level == own.level && theirs.invert == own.invert) return {};
  return {ErrorCode::invalid_argument, "the debris comes from a world with another level"};
}

std::shared_ptr<const DebrisData> DebrisData::bake(Engine& engine, const Layout& layout, Patch patch,
                                                   std::shared_ptr<const std::string> packed) {
  Options options = layout.options().shapes;
  options.per_tile = false;
  options.tile = Options().tile;
  options.emit = with_triangles_of(options, Emit::contours | Emit::hulls | Emit::polygons);
  const Field samples = patch.field_of(patch.samples());
  Geometry geometry;
  const Field materials = options.with_materials ? patch.field_of(patch.materials()) : Field();
  require(engine.bake(samples, materials, options, geometry));

  std::vector<std::span<const Vertex>> polygons;
  for (const Polygon& polygon : geometry.polygons()) polygons.push_back(polygon.points);
  const Mass mass = polygons.empty() ? mass_of_samples(layout, patch) : mass_of(polygons);
  if (!packed) packed = std::make_shared<const std::string>(wire::pack_patch(patch));
  const std::uint64_t digest = wire::checksum(0, *packed);
  return std::make_shared<DebrisData>(
      DebrisData{std::move(patch), std::move(geometry), mass, std::move(packed), digest});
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

Field Debris::samples() const { return data_->patch.field_of(data_->patch.samples()); }
Field Debris::materials() const { return data_->patch.field_of(data_->patch.materials()); }
const Geometry& Debris::geometry() const { return data_->geometry; }
Point Debris::centroid() const { return data_->mass.centroid; }
double Debris::area() const { return data_->mass.area; }
double Debris::inertia() const { return data_->mass.inertia; }
Point Debris::to_world(Point local) const { return DebrisFrame(*this).to_world(local); }

std::span<const Vertex> Debris::hull() const {
  return geometry().contours().empty() ? std::span<const Vertex>() : geometry().contours()[0].hull;
}

void Debris::report_place() const {
  if (const auto live = world_ ? world_->live_debris() : nullptr) live->note_place(*this);
}

}  // namespace isohull
