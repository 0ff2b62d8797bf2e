// The mass of a sprite of several materials.
#include <array>

#include "bake/request.hpp"
#include "fit/mixed_density.hpp"
#include "isohull/physics.hpp"

namespace isohull {

using namespace detail;

namespace {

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
  MixedDensity mix(body.pivot);
  for (int y = 0; y < samples.height(); ++y) {
    for (int x = 0; x < samples.width(); ++x) {
      if (!rule.is_solid(value_of_sample(samples, x, y))) continue;
      const double material = value_of_sample(materials, x, y);
      mix.add({{x + 0.5, y + 0.5}, 1, inertia_of_square}, densities[static_cast<std::size_t>(material)]);
    }
  }
  if (mix.is_empty()) return Status(ErrorCode::degenerate, "there is no solid sample to weigh");
  return BodyMass{static_cast<float>(body.unit_mass.mass * mix.mass_factor()),
                  to_meters(mix.shift_of_centre(), baked.pixels_per_meter, {options.y_axis}),
                  static_cast<float>(body.unit_mass.inertia * mix.inertia_factor())};
}

}  // namespace isohull
