// Checking a table of materials, and giving chains to an engine that has one material a chain.
#include <algorithm>
#include <cmath>

#include "isohull/physics.hpp"

namespace isohull {

Status check_materials(const MaterialTable& table) {
  for (const auto& [number, material] : table) {
    const auto wrong = [name = std::to_string(number)](const char* rule) {
      return Status(ErrorCode::invalid_argument, "material " + name + ": " + rule);
    };
    if (!std::isfinite(material.friction) || material.friction < 0)
      return wrong("friction must be finite and at least 0");
    if (!std::isfinite(material.restitution) || material.restitution < 0)
      return wrong("restitution must be finite and at least 0");
    if (!std::isfinite(material.density) || material.density <= 0)
      return wrong("density must be finite and over 0");
    if (material.strength < 1 || material.strength > unbreakable)
      return wrong("strength must be from 1 to 255, or unbreakable");
  }
  return {};
}

Status check_materials(const MaterialTable& table, const Options& options) {
  if (!table.empty() && !options.with_materials)
    return {ErrorCode::invalid_argument, "the shapes have no materials: set Options::with_materials"};
  return check_materials(table);
}

std::vector<ChainShape> split_by_material(const ChainShape& chain) {
  const std::vector<std::uint8_t>& materials = chain.materials;
  const auto change = std::ranges::adjacent_find(materials, std::not_equal_to());
  if (change == materials.end()) return {chain};
  const std::size_t count = chain.points.size();
  const auto point_at = [&](std::size_t place) { return chain.points[place % count]; };
  // A loop starts at a change, so that the run through its first point stays whole.
  const std::size_t start = chain.loop ? static_cast<std::size_t>(change - materials.begin()) + 1 : 0;

  std::vector<ChainShape> runs;
  for (std::size_t edge = start; edge < start + materials.size(); ++edge) {
    const std::uint8_t material = materials[edge % count];
    if (runs.empty() || runs.back().materials.back() != material)
      runs.push_back({{point_at(edge)}, edge > 0 ? point_at(edge - 1) : chain.prev, {}});
    ChainShape& run = runs.back();
    run.points.push_back(point_at(edge + 1));
    run.materials.push_back(material);
    run.next = chain.loop || edge + 2 < count ? point_at(edge + 2) : chain.next;
  }
  return runs;
}

}  // namespace isohull
