/// @file
/// Edits of a World. They hold only integers, so one that is sent over a network does the same on every
/// machine.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "isohull/colours.hpp"
#include "isohull/field.hpp"
#include "isohull/point.hpp"
#include "isohull/status.hpp"

namespace isohull {

/// The shape of an edit, in 256ths of a pixel. The functions take px, and round them to that. They give
/// `ErrorCode::invalid_argument` for a negative length, for any number that is not finite or is over
/// 8,000,000 px from 0, and for anything else that is outside the limits in their comments.
///
/// Every language's brushes are made from these functions and their comments. See CONTRIBUTING.md.
struct Brush {
  /// The forms in which a brush is stored, each named after the function that makes it. Messages hold these
  /// numbers, so a new one goes last.
  enum class Shape : std::uint8_t { circle, capsule, polygon, stamp };

  /// All that is within `radius` of the centre.
  static Result<Brush> circle(Point centre, double radius);
  /// All that is within `radius` of the segment. It suits the stroke of a mouse or a drill.
  static Result<Brush> capsule(Point start, Point end, double radius);
  /// 3 to 4,096 points in either direction. Where it crosses itself, the even-odd rule holds.
  static Result<Brush> polygon(std::span<const Point> points);
  /// An image of bytes, whose samples over 127.5 are the shape.
  static Result<Brush> stamp(const Field& image, Point top_left);
  /// Exactly these pixels, 1 to 16,777,216 of them, stored as a stamp. Use it for blocks and crates: a
  /// polygon also shades the samples round it, which rounds a sharp corner and can part blocks that touch
  /// diagonally.
  static Result<Brush> rectangle(Rect area);

  /// One of `points`, in px.
  Point point(std::size_t index) const { return points[index].pixels(); }
  /// One of `lengths`, in px.
  double length(std::size_t index) const { return static_cast<double>(lengths[index]) / units_per_pixel; }
  /// A view of a stamp's samples.
  Field stamp_image() const;

  Shape shape = Shape::circle;
  /// The points that its shape's function took, in their order.
  std::vector<Vertex> points;
  /// The lengths that it took, such as a radius, in their order. The rest are 0.
  std::array<std::int32_t, 4> lengths{};
  std::int32_t stamp_width = 0;  ///< px
  std::vector<std::uint8_t> stamp_samples;
};

/// One change to the ground, for `World::edit` or `Debris::carve`.
struct Edit {
  /// A carve takes ground away, a fill adds some, and paint only colours it.
  enum class Operation : std::uint8_t { carve, fill, paint };

  /// Takes away the ground under the brush, except that of the `spare` materials. It takes a brush or the
  /// `Result` of one. If that is a failure, it throws its `StatusError`.
  static Edit carve(Result<Brush> brush, std::vector<std::uint8_t> spare = {}) {
    return {Operation::carve, *std::move(brush), 0, std::move(spare)};
  }
  /// Adds ground of this material under the brush. It throws as `carve` does.
  static Edit fill(Result<Brush> brush, std::uint8_t material = 0, std::optional<Rgba> colour = {}) {
    return {Operation::fill, *std::move(brush), material, {}, colour};
  }
  /// Blends a colour over the ground under the brush, as strongly as its alpha says. It changes no sample and
  /// no shape. It throws as `carve` does.
  static Edit paint(Result<Brush> brush, Rgba colour) {
    return {Operation::paint, *std::move(brush), 0, {}, colour};
  }

  /// A few portable bytes with a version and a checksum: about 15 for a circle. Members that have no effect
  /// are left out. A stamp may have up to 16,777,216 samples. docs/formats.md has the format. A larger stamp
  /// gives `ErrorCode::too_large`, and a malformed brush `ErrorCode::invalid_argument`.
  Result<std::vector<std::byte>> encode() const;
  /// Reads what `encode` wrote. Damaged bytes give `ErrorCode::corrupt`, and those of a newer format
  /// `ErrorCode::unsupported`.
  static Result<Edit> decode(std::span<const std::byte> bytes);

  Operation operation = Operation::carve;
  Brush brush{};
  /// What a fill makes new ground of. Ground that is already solid keeps its material.
  std::uint8_t material = 0;
  /// Materials that a carve or paint leaves alone.
  std::vector<std::uint8_t> spare{};
  /// Paint needs one. It is also the colour of a fill's new ground, which without it, or with an alpha of 0,
  /// has the plain colour of its material.
  std::optional<Rgba> colour{};
  /// The damage that a carve does, from 1 to 255.
  std::uint8_t power = 1;
  /// By material, the damage at which ground gives way to a carve, from 1 to 255. Those not listed have 1.
  std::map<std::uint8_t, std::uint8_t> strengths{};
};

/// What an edit changed. Areas in px², counted as samples that changed side.
struct EditReport {
  std::array<std::uint64_t, 256> removed{};  ///< By material.
  std::uint64_t added = 0;
  /// Holds every sample that changed at all, if only in colour or damage. Its size is 0 if none did.
  Rect changed;
  /// Ground that a carve hit and that has not yet given way.
  std::uint64_t damaged = 0;
};

}  // namespace isohull
