#include "generate/probes.hpp"

#include <cmath>
#include <map>

#include "generate/built_in.hpp"
#include "tiles/bytes.hpp"

namespace isohull::detail {
namespace {

constexpr std::int64_t patch_side = 64;
constexpr std::int64_t patches_of_a_fingerprint = 1024;
constexpr std::int64_t patches_of_a_quick_look = 16;

/// `count` places from `begin` to the last before `end`, evenly spread.
std::vector<std::int32_t> spread_over(std::int64_t begin, std::int64_t end, std::int64_t count) {
  std::vector<std::int32_t> places;
  for (std::int64_t index = 0; index < count; ++index) {
    const std::int64_t offset = index * (end - 1 - begin) / std::max<std::int64_t>(count - 1, 1);
    places.push_back(static_cast<std::int32_t>(begin + offset));
  }
  return places;
}

class Prober {
 public:
  explicit Prober(const std::function<GroundProbe(TileCoord)>& look) : look_(look) {}

  /// Looks at each cell of a line. Where it first passes from uniform ground to other ground, or back, it
  /// halves that step until it has found the end of the uniform ground.
  void search(std::span<const TileCoord> line) {
    for (const TileCoord cell : line) at(cell);
    for (std::size_t index = 1; index < line.size(); ++index) {
      GroundProbe uniform = at(line[index - 1]);
      GroundProbe other = at(line[index]);
      if (!uniform.is_uniform) std::swap(uniform, other);
      if (!uniform.is_uniform || uniform.digest == other.digest) continue;
      while (std::abs(uniform.cell.column - other.cell.column) + std::abs(uniform.cell.row - other.cell.row) >
             1) {
        const GroundProbe middle =
            at({(uniform.cell.column + other.cell.column) / 2, (uniform.cell.row + other.cell.row) / 2});
        GroundProbe& replaced = middle.digest == uniform.digest ? uniform : other;
        replaced = middle;
      }
      return;
    }
  }

  std::vector<GroundProbe> all() const {
    std::vector<GroundProbe> probes;
    probes.reserve(seen_.size());
    for (const auto& [cell, probe] : seen_) probes.push_back(probe);
    return probes;
  }

 private:
  GroundProbe at(TileCoord cell) {
    const auto found = seen_.find(cell);
    return found != seen_.end() ? found->second : seen_.emplace(cell, look_(cell)).first->second;
  }

  const std::function<GroundProbe(TileCoord)>& look_;
  std::map<TileCoord, GroundProbe, RowByRow> seen_;
};

std::uint64_t digest_of_patches(const Generator& generator, Rect bounds, std::int64_t patches) {
  const Range cells{0, 0, (bounds.width + patch_side - 1) / patch_side,
                    (bounds.height + patch_side - 1) / patch_side};
  const auto look = [&](TileCoord cell) {
    const Range square = Range::at(bounds.x + cell.column * patch_side, bounds.y + cell.row * patch_side)
                             .grown(0, patch_side - 1);
    const Range area = square & Range::of(bounds);
    const auto count = static_cast<std::size_t>(area.count());
    std::vector<std::uint8_t> values(2 * count);
    const std::span samples = std::span(values).first(count);
    const std::span materials = std::span(values).last(count);
    require(generator.fill(area.to_rect(), samples, materials));
    const bool is_uniform = std::ranges::equal(samples.subspan(1), samples.first(count - 1)) &&
                            std::ranges::equal(materials.subspan(1), materials.first(count - 1));
    if (is_uniform) values = {samples[0], materials[0]};
    return GroundProbe{cell, digest(0, std::as_bytes(std::span(values))), is_uniform};
  };
  std::string digests;
  for (const GroundProbe& probe : probe_ground(cells, patches, look)) wire::put(digests, probe.digest);
  return wire::checksum(0, digests) | 1;
}

}  // namespace

std::vector<GroundProbe> probe_ground(Range cells, std::int64_t grid_cells,
                                      const std::function<GroundProbe(TileCoord)>& look) {
  if (cells.is_empty()) return {};
  const auto square_side = static_cast<std::int64_t>(std::sqrt(static_cast<double>(grid_cells)));
  const std::int64_t across = std::min(cells.width(), std::max(square_side, grid_cells / cells.height()));
  const std::vector<std::int32_t> columns = spread_over(cells.left, cells.right, across);
  const std::vector<std::int32_t> rows =
      spread_over(cells.top, cells.bottom, std::min(cells.height(), grid_cells / across));

  Prober prober(look);
  std::vector<TileCoord> line;
  for (const std::int32_t column : columns) {
    line.clear();
    for (const std::int32_t row : rows) line.push_back({column, row});
    prober.search(line);
  }
  for (const std::int32_t row : rows) {
    line.clear();
    for (const std::int32_t column : columns) line.push_back({column, row});
    prober.search(line);
  }
  return prober.all();
}

std::uint64_t fingerprint_of(const Generator& generator, Rect bounds) {
  if (!generator.fill) return 0;
  const std::optional<Generator> named = built_in_generator(generator.name, generator.recipe);
  if (!named) return digest_of_patches(generator, bounds, patches_of_a_fingerprint);
  if (digest_of_patches(generator, bounds, patches_of_a_quick_look) !=
      digest_of_patches(*named, bounds, patches_of_a_quick_look)) {
    fail(ErrorCode::invalid_argument,
         "the generator has the name of the built-in one or of a recipe, but makes other ground; give it a "
         "name of its own");
  }
  return 0;
}

}  // namespace isohull::detail
