// The inside of Debris, and the change of frame between it and its world.
#pragma once

#include "debris/packed_samples.hpp"
#include "debris/patch.hpp"

namespace isohull::detail {

class WorldLink;

/// What all copies of a piece share. Whatever would cost the whole of a large piece is made on demand.
class DebrisData {
 public:
  /// The tiles must have a solid sample. `packed` is null, or the bytes that they were read from.
  DebrisData(Engine& engine, PieceTiles tiles, std::shared_ptr<const PackedSamples> packed = nullptr);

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

  /// Gives parts of `whole` its pose, motion, tag and world, and makes them live in its place.
  static std::vector<Debris> succeed(const Debris& whole,
                                     std::vector<std::shared_ptr<const DebrisData>> parts);

  const PieceTiles& tiles() const { return *tiles_; }
  const Mass& mass() const { return mass_; }
  const std::shared_ptr<const PackedSamples>& packed() const { return packed_; }
  std::uint64_t digest() const { return packed_->digest(); }
  Point first_position() const {
    return {static_cast<double>(tiles_->frame().left) + mass_.centroid.x,
            static_cast<double>(tiles_->frame().top) + mass_.centroid.y};
  }

  Field samples() const;
  Field materials() const;
  /// Row by row.
  std::span<const std::uint8_t> colours() const;
  const Geometry& geometry() const;
  std::span<const DebrisPolygon> polygons() const;

 private:
  Geometry bake_whole(Engine& engine) const;
  Field field_of(const std::vector<std::uint8_t>& values) const;

  std::shared_ptr<const PieceTiles> tiles_;
  Mass mass_;
  std::shared_ptr<const PackedSamples> packed_;
  OnDemand<std::vector<std::uint8_t>> samples_;
  OnDemand<std::vector<std::uint8_t>> materials_;
  OnDemand<std::vector<std::uint8_t>> colours_;
  OnDemand<Geometry> geometry_;
  OnDemand<std::vector<DebrisPolygon>> polygons_;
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
