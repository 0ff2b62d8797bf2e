#include "bake/per_tile_bake.hpp"

#include "geometry/sorting.hpp"

namespace isohull::detail {
namespace {

/// Long rows are read fastest, so jobs are as large as leaves every thread several.
std::size_t tiles_per_job(int side, std::size_t tiles, int threads) {
  constexpr int fewest_pixels = 1 << 17;
  constexpr int most_pixels = 1 << 20;
  constexpr int most_tiles = 128;
  constexpr std::size_t jobs_per_thread = 8;
  const auto tiles_in = [&](int pixels) {
    return static_cast<std::size_t>(std::clamp(pixels / (side * side), 1, most_tiles));
  };
  const std::size_t share =
      threads > 1 ? tiles / (jobs_per_thread * static_cast<std::size_t>(threads)) : tiles;
  return std::clamp(share, tiles_in(fewest_pixels), tiles_in(most_pixels));
}

}  // namespace

void PerTileBake::run(const Request& request, Executor& executor, const Cancellation* cancellation,
                      GeometryStorage& out) {
  const int tile = request.options.tile;
  request_ = &request;
  out_ = &out;
  grid_ = TileGrid(request.field.width(), request.field.height(), tile, tile);
  skips_tiles_ = request.is_drawn() && !request.rule.is_solid(0);
  if (skips_tiles_) list_used_tiles();
  tiles_per_job_ = tiles_per_job(tile, tile_count(), executor.concurrency());
  batches_ = first_of(all_batches_, (tile_count() + tiles_per_job_ - 1) / tiles_per_job_);
  executor.run(request.is_worth_threads(), cancellation, [&] {
    executor.for_each(batches_.size(), [&](std::size_t job) { bake_tiles(job); });
    lay_out(batches_, out);
    executor.for_each(batches_.size(), [&](std::size_t job) { write_shapes(job); });
  });
  hand_over(batches_, 0, out);
}

/// A sample is also read by the cells to its left and above it, which may belong to other tiles.
void PerTileBake::list_used_tiles() {
  const int side = request_->options.tile;
  const auto tile_of = [side](int cell) { return static_cast<std::size_t>(std::max(cell, 0) / side); };
  used_tiles_.clear();
  for (const auto [x, y, width, height] : request_->surroundings.drawn->used_areas()) {
    for (std::size_t row = tile_of(y - 1); row <= tile_of(y + height - 1); ++row) {
      for (std::size_t column = tile_of(x - 1); column <= tile_of(x + width - 1); ++column)
        used_tiles_.push_back(row * grid_.columns() + column);
    }
  }
  sort_items(used_tiles_);
  used_tiles_.end_at(std::unique(used_tiles_.begin(), used_tiles_.end()));
}

void PerTileBake::write_shapes(std::size_t job) {
  const StageTimer timer(Stage::chain);
  const auto chains_of = [this](TileCoord tile) -> const ChainSet& {
    std::size_t index =
        static_cast<std::size_t>(tile.row) * grid_.columns() + static_cast<std::size_t>(tile.column);
    if (skips_tiles_)
      index = static_cast<std::size_t>(std::ranges::lower_bound(used_tiles_, index) - used_tiles_.begin());
    return batches_[index / tiles_per_job_].chains;
  };
  batches_[job].write(chains_of, *out_);
}

void PerTileBake::bake_tiles(std::size_t job) {
  const auto baker = bakers_.lease();
  ShapeBatch& batch = batches_[job];
  batch.reset(*request_);
  const std::size_t end = std::min(tile_count(), (job + 1) * tiles_per_job_);
  const auto tile_at = [this](std::size_t turn) { return skips_tiles_ ? used_tiles_[turn] : turn; };
  const auto most_in_band = static_cast<std::size_t>((widest_tile - 1) / request_->options.tile);
  for (std::size_t turn = job * tiles_per_job_; turn < end;) {
    const std::size_t first = tile_at(turn);
    const std::size_t room = std::min({end - turn, grid_.columns() - first % grid_.columns(), most_in_band});
    std::size_t count = 1;
    while (count < room && tile_at(turn + count) == first + count) ++count;
    baker->bake_row(*request_, grid_, first, first + count, batch);
    turn += count;
  }
  batch.chains.index_fragments();
}

}  // namespace isohull::detail
