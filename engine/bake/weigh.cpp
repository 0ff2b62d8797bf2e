// A polygon has the material of its surface, so the mass of a body of several materials comes from its
// samples. They say how the densities change the mass of the polygons, so that one density gives just what
// Box2D would.
#include <array>

#include "bake/request.hpp"
#include "isohull/physics.hpp"

namespace isohull {

using namespace detail;

namespace {

/// Of squares one pixel wide. Places are from the body's pivot, which keeps the sums small.
class SampleMoments {
 public:
  void add(Point place, double density) {
    constexpr double inertia_of_square = 1.0 / 6;
    mass_ += density;
    moment_ = {moment_.x + density * place.x, moment_.y + density * place.y};
    squares_ += density * (place.x * place.x + place.y * place.y + inertia_of_square);
  }

  double mass() const { return mass_; }
  Point centre() const { return {moment_.x / mass_, moment_.y / mass_}; }
  double inertia() const { return squares_ - (moment_.x * moment_.x + moment_.y * moment_.y) / mass_; }

 private:
  double mass_ = 0;
  Point moment_;
  double squares_ = 0;
};

double value_of_sample(const Field& field, int x, int y) {
  const std::ptrdiff_t index = y * field.row_stride() + x * field.sample_stride();
  if (field.type() == SampleType::uint8) return static_cast<const std::uint8_t*>(field.samples())[index];
  if (field.type() == SampleType::uint16) return static_cast<const std::uint16_t*>(field.samples())[index];
  return static_cast<const float*>(field.samples())[index];
}

Status check_weighing(const Field& samples, const Field& materials, const Options& options,
                      float usual_density) {
  if (Status status = validate(samples); !status) return status;
  if (Status status = validate_materials(materials, samples); !status) return status;
  if (Status status = check_terrain(options, Emit::polygons, {}); !status) return status;
  if (!std::isfinite(usual_density) || usual_density <= 0)
    return {ErrorCode::invalid_argument, "the density must be finite and over 0"};
  return {};
}

}  // namespace

Result<BodyMass> weigh(const BodyShapes& body, const Field& samples, const Field& materials,
                       const SpriteOptions& options, const MaterialTable& table, float usual_density) {
  Options baked = options.bake;
  baked.emit = Emit::polygons;
  if (Status status = check_weighing(samples, materials, baked, usual_density); !status) return status;
  if (Status status = check_materials(table); !status) return status;
  std::array<double, UINT8_MAX + 1> densities{};
  densities.fill(usual_density);
  for (const auto& [number, material] : table) densities[number] = material.density;

  const SolidRule rule{baked.level.value_or(default_level(samples)), baked.invert};
  SampleMoments plain;
  SampleMoments dense;
  for (int y = 0; y < samples.height(); ++y) {
    for (int x = 0; x < samples.width(); ++x) {
      if (!rule.is_solid(value_of_sample(samples, x, y))) continue;
      const double material = value_of_sample(materials, x, y);
      const Point place{x + 0.5 - body.pivot.x, y + 0.5 - body.pivot.y};
      plain.add(place, 1);
      dense.add(place, densities[static_cast<std::size_t>(material)]);
    }
  }
  if (plain.mass() == 0) return Status(ErrorCode::degenerate, "there is no solid sample to weigh");
  const Point shift{dense.centre().x - plain.centre().x, dense.centre().y - plain.centre().y};
  return BodyMass{static_cast<float>(body.unit_mass.mass * dense.mass() / plain.mass()),
                  to_meters(shift, baked.pixels_per_meter, {options.y_axis}),
                  static_cast<float>(body.unit_mass.inertia * dense.inertia() / plain.inertia())};
}

}  // namespace isohull
