#include <cmath>
#include <limits>

#include "debris/live_debris.hpp"
#include "edit/painting.hpp"

namespace isohull::detail {
namespace {

Mass mass_of_samples(const Layout& layout, const Patch& patch) {
  std::vector<std::array<Vertex, 4>> squares;
  const Field field = patch.field_of(patch.samples);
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

Emit with_triangles_of(const Options& options, Emit lists) {
  return has(options.emit, Emit::triangles) ? lists | Emit::triangles : lists;
}

/// How a point of the debris moves.
Motion motion_at(const Debris& debris, Point place) {
  const Motion& whole = debris.motion;
  const Point arm{place.x - debris.pose.position.x, place.y - debris.pose.position.y};
  return {{whole.velocity.x - whole.spin * arm.y, whole.velocity.y + whole.spin * arm.x}, whole.spin};
}

/// The same brush in the px of the debris. A stamp cannot turn, so it is resampled.
Result<Brush> to_local(const Debris& debris, Brush brush) {
  const DebrisFrame frame(debris);
  if (brush.shape != Brush::Shape::stamp) {
    std::vector<Point> points;
    points.reserve(brush.points.size());
    for (const Vertex point : brush.points) points.push_back(frame.to_local(point.pixels()));
    if (Status status = set_points(brush, points); !status) return status;
    return brush;
  }
  const Field image = brush.stamp_image();
  const Point corner = brush.points[0].pixels();
  const Field target = debris.samples();
  std::vector<std::uint8_t> turned;
  for (int y = 0; y < target.height(); ++y) {
    for (int x = 0; x < target.width(); ++x) {
      const Point at = frame.to_world({x + 0.5, y + 0.5});
      turned.push_back(Blend(image, {at.x - corner.x, at.y - corner.y}, 0).value());
    }
  }
  return Brush::stamp({turned.data(), target.width(), target.height()}, {0, 0});
}

}  // namespace

Blend::Blend(const Field& field, Point point, std::uint8_t outside) {
  const auto units = [](double pixels) {
    return static_cast<std::int64_t>(std::floor((pixels - 0.5) * units_per_pixel + 0.5));
  };
  const std::int64_t x = units(point.x);
  const std::int64_t y = units(point.y);
  const auto share = [](std::int64_t place, bool is_next) {
    return static_cast<int>(is_next ? place & 255 : 256 - (place & 255));
  };
  for (std::size_t index = 0; index < corners_.size(); ++index) {
    const bool is_right = index % 2 == 1;
    const bool is_below = index >= 2;
    Corner& corner = corners_[index];
    corner = {(x >> 8) + (is_right ? 1 : 0), (y >> 8) + (is_below ? 1 : 0),
              share(x, is_right) * share(y, is_below), outside};
    if (Range{0, 0, field.width(), field.height()}.contains(Range::at(corner.x, corner.y)))
      corner.sample = byte_at(field, corner.x, corner.y);
  }
}

std::uint8_t Blend::value() const {
  int sum = 0x8000;
  for (const Corner& corner : corners_) sum += corner.weight * corner.sample;
  return static_cast<std::uint8_t>(sum >> 16);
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
  const Field samples = patch.field_of(patch.samples);
  Geometry geometry;
  const Field materials = options.with_materials ? patch.field_of(patch.materials) : Field();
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

Field Debris::samples() const { return data_->patch.field_of(data_->patch.samples); }
Field Debris::materials() const { return data_->patch.field_of(data_->patch.materials); }
const Geometry& Debris::geometry() const { return data_->geometry; }
Point Debris::centroid() const { return data_->mass.centroid; }
double Debris::area() const { return data_->mass.area; }
double Debris::inertia() const { return data_->mass.inertia; }
Point Debris::to_world(Point local) const { return DebrisFrame(*this).to_world(local); }

std::span<const Vertex> Debris::hull() const {
  return geometry().contours().empty() ? std::span<const Vertex>() : geometry().contours()[0].hull;
}

/// The samples become a small world of their own, in which nothing is anchored.
Result<Breakage> Debris::carve(Engine& engine, const Edit& edit) const {
  if (edit.operation != Edit::Operation::carve)
    return Status(ErrorCode::invalid_argument, "debris can only be carved");
  if (Status status = validate(edit.brush); !status) return status;
  if (Status status = validate(pose); !status) return status;
  Result<Brush> brush = to_local(*this, edit.brush);
  if (!brush) return brush.status();
  const Range own = Range::of(Rect{0, 0, samples().width(), samples().height()});
  if ((Coverage(*brush).reach() & own).is_empty()) return Breakage{{}, {*this}};

  Options options = geometry().options();
  options.emit = with_triangles_of(options, Emit::polygons);
  Result<World> world = World::from_field(samples(), options, materials());
  if (!world) return world.status();
  const Result<EditReport> report = world->edit({edit.operation, *std::move(brush), 0, edit.spare});
  if (!report) return report.status();
  if (report->changed.width == 0) return Breakage{*report, {*this}};

  const Anchors none{false,         false, false, false, {}, std::numeric_limits<std::uint64_t>::max(),
                     longest_island};
  Result<std::vector<Debris>> parts = world->cut_islands(engine, own.to_rect(), none);
  if (!parts) return parts.status();
  for (Debris& part : *parts) {
    part.pose = {to_world(part.pose.position), pose.angle};
    part.motion = motion_at(*this, part.pose.position);
    part.tag = tag;
  }
  DebrisData::link(*parts, world_);
  return guarded([&] {
    Breakage breakage{*report, *std::move(parts)};
    if (const auto live = world_ ? world_->live_debris() : nullptr) live->carve(*this, breakage.parts);
    return breakage;
  });
}

void Debris::report_place() const {
  if (const auto live = world_ ? world_->live_debris() : nullptr) live->note_place(*this);
}

}  // namespace isohull
