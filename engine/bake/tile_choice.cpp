#include "bake/tile_choice.hpp"

#include "trace/survey.hpp"

namespace isohull::detail {
namespace {

/// The share of edges between samples that the outline crosses, along rows and along columns.
struct Density {
  double across = 0;
  double down = 0;
};

/// From a few short runs of samples, spread over the field.
Density estimate_density(const Field& field, SolidRule rule) {
  constexpr int runs = 6;
  constexpr int run_length = 32;
  constexpr int column_step = 5;  // Coprime with `runs`, so that no two runs share a row or a column.
  constexpr double one_edge = 1.0 / (runs * run_length);
  const auto is_solid = [&](int x, int y) { return rule.is_solid(sample_at(field, x, y)); };
  Density density;
  for (int run = 0; run < runs; ++run) {
    const int left = field.width() / runs * (run * column_step % runs);
    const int y = field.height() / (2 * runs) * (2 * run + 1);
    for (int x = left; x < left + run_length; ++x) {
      const bool here = is_solid(x, y);
      if (is_solid(x + 1, y) != here) density.across += one_edge;
      if (is_solid(x, y + 1) != here) density.down += one_edge;
    }
  }
  return density;
}

double cells_per_tile(const Request& request, int threads) {
  constexpr double fewest = 1 << 15;
  constexpr double most = 1 << 22;
  const double all = static_cast<double>(request.field.width()) * request.field.height();
  if (all <= fewest) return fewest;
  constexpr double drawn_within_cache = 1 << 19;
  if (request.is_drawn()) return drawn_within_cache;

  // Outlines that keep turning need a small cache. Straight ones suffer more from seams.
  constexpr double most_turning_crossings = 1 << 15;
  constexpr double most_crossings = 1 << 17;
  constexpr int tiles_per_thread = 8;
  const auto cells_for = [&](double crossings, double density) {
    return density * most > crossings ? crossings / density : most;
  };
  const auto [across, down] = estimate_density(request.field, request.rule);
  const double in_cache = std::min(cells_for(most_turning_crossings, std::min(across, down)),
                                   cells_for(most_crossings, across + down));
  const double share = threads > 1 ? all / (tiles_per_thread * threads) : most;
  return std::max(fewest, std::min(in_cache, share));
}

}  // namespace

/// The `tile` option sets an upper limit, which grows with its square: a small one gives small tiles with
/// many seams, and the default allows 8,192 by 2,048 cells. Tiny tiles grow until they are few enough to
/// keep.
TileGrid choose_tiles(const Request& request, int threads) {
  constexpr int widest = 8192;
  constexpr int tallest = 4096;
  static_assert(widest < widest_tile && tallest < tallest_tile);
  constexpr int fewest_rows = 32;
  constexpr std::size_t most_tiles = 1 << 16;
  const Field& field = request.field;
  const double cells = cells_per_tile(request, threads);
  for (int tile = request.options.tile;; tile *= 2) {
    const int width = std::clamp(tile * tile / 2, tile, widest);
    const int rows = std::max(static_cast<int>(cells / std::clamp(field.width(), 1, width)), fewest_rows);
    const int height = std::min(rows, std::clamp(tile * tile / 8, tile, tallest));
    const TileGrid grid(field.width(), field.height(), width, height);
    if (grid.count() <= most_tiles || width == widest) return grid;
  }
}

}  // namespace isohull::detail
