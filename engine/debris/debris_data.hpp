// The inside of Debris, and the change of frame between it and its world.
#pragma once

#include "fit/mass.hpp"
#include "tiles/layout.hpp"

namespace isohull::detail {

inline constexpr int longest_island = 16384;

/// A rectangle of samples and their materials, row by row.
class Patch {
 public:
  Patch(Range area, std::uint8_t sample) : area_(area), values_(2 * count()) {
    if (sample != 0) std::ranges::fill(samples(), sample);
  }

  Range area() const { return area_; }
  std::span<std::uint8_t> samples() { return std::span(values_).first(count()); }
  std::span<const std::uint8_t> samples() const { return std::span(values_).first(count()); }
  std::span<std::uint8_t> materials() { return std::span(values_).last(count()); }
  std::span<const std::uint8_t> materials() const { return std::span(values_).last(count()); }

  std::size_t index(std::int64_t x, std::int64_t y) const {
    return static_cast<std::size_t>((y - area_.top) * area_.width() + x - area_.left);
  }
  Field field_of(std::span<const std::uint8_t> plane) const {
    return {plane.data(), static_cast<int>(area_.width()), static_cast<int>(area_.height())};
  }

  void move_to_origin() { area_ = {0, 0, area_.width(), area_.height()}; }
  /// Keeps only a part of its area.
  void crop(Range part);

 private:
  std::size_t count() const { return static_cast<std::size_t>(area_.width() * area_.height()); }

  Range area_;
  /// Both planes. If a carve freed two large blocks, glibc would give them back to the system, and the next
  /// would spend half its time on page faults.
  std::vector<std::uint8_t> values_;
};

inline Emit with_triangles_of(const Options& options, Emit lists) {
  return has(options.emit, Emit::triangles) ? lists | Emit::triangles : lists;
}

class WorldLink;

struct DebrisData {
  /// Bakes one island, which lies in the world where the patch does. `packed` may be null.
  static std::shared_ptr<const DebrisData> bake(Engine& engine, const Layout& layout, Patch patch,
                                                std::shared_ptr<const std::string> packed = nullptr);
  /// At the place where it was cut, and of no world.
  static Debris wrap(std::shared_ptr<const DebrisData> data);
  static const DebrisData& of(const Debris& debris) { return *debris.data_; }
  static const std::shared_ptr<const DebrisData>& shared(const Debris& debris) { return debris.data_; }
  static std::uint64_t serial_of(const Debris& debris) { return debris.serial_; }
  static void set_serial(Debris& debris, std::uint64_t serial) { debris.serial_ = serial; }
  /// Makes the pieces report to that world.
  static void link(std::span<Debris> pieces, const std::shared_ptr<WorldLink>& world) {
    for (Debris& piece : pieces) piece.world_ = world;
  }

  Point first_position() const {
    return {static_cast<double>(patch.area().left) + mass.centroid.x,
            static_cast<double>(patch.area().top) + mass.centroid.y};
  }

  Patch patch;
  Geometry geometry;
  Mass mass;
  /// The patch as a message holds it, and the digest of that.
  std::shared_ptr<const std::string> packed;
  std::uint64_t digest = 0;
};

class DebrisFrame {
 public:
  explicit DebrisFrame(const Debris& debris)
      : centroid_(debris.centroid()),
        position_(debris.pose.position),
        axis_(direction_of(debris.pose.angle)) {}

  Point to_world(Point local) const { return turned(local, centroid_, axis_.y, position_); }
  Point to_local(Point world) const { return turned(world, position_, -axis_.y, centroid_); }

 private:
  Point turned(Point point, Point from, double sine, Point to) const {
    const Point offset{point.x - from.x, point.y - from.y};
    return {to.x + (axis_.x * offset.x - sine * offset.y), to.y + (sine * offset.x + axis_.x * offset.y)};
  }

  Point centroid_;
  Point position_;
  Point axis_;
};

Status validate(const Pose& pose);
/// Checks that the samples of the debris mean what the world's do.
Status check_level(const Layout& layout, const Debris& debris);

}  // namespace isohull::detail
