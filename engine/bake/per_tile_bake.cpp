#include "bake/per_tile_bake.hpp"

namespace isohull::detail {

void PerTileBake::run(const Request& request, Executor& executor, const Cancellation* cancellation,
                      GeometryStorage& out) {
  constexpr int pixels_per_job = 1 << 17;
  constexpr int most_tiles_per_job = 64;
  const int tile = request.options.tile;
  request_ = &request;
  out_ = &out;
  grid_ = TileGrid(request.field.width(), request.field.height(), tile, tile);
  tiles_per_job_ =
      static_cast<std::size_t>(std::clamp(pixels_per_job / (tile * tile), 1, most_tiles_per_job));
  skips_tiles_ = request.is_drawn() && !request.rule.is_solid(0);
  if (skips_tiles_) list_used_tiles();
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
  std::ranges::sort(used_tiles_);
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

void PerTileBake::load_row_of_tiles(std::size_t begin, std::size_t end) const {
  const StageTimer timer(Stage::read);
  CellRect cells = grid_.cells(begin);
  cells.right = grid_.cells(end - 1).right;
  load_into_cache(request_->field, cells);
}

void PerTileBake::bake_tiles(std::size_t job) {
  const auto baker = bakers_.lease();
  ShapeBatch& batch = batches_[job];
  batch.reset(*request_);
  const std::size_t end = std::min(tile_count(), (job + 1) * tiles_per_job_);
  const bool loads_rows = tiles_per_job_ > 1 && !request_->is_drawn();
  for (std::size_t turn = job * tiles_per_job_; turn < end; ++turn) {
    const std::size_t index = skips_tiles_ ? used_tiles_[turn] : turn;
    const TileCoord tile{static_cast<std::int32_t>(index % grid_.columns()),
                         static_cast<std::int32_t>(index / grid_.columns())};
    if (loads_rows && (index == job * tiles_per_job_ || tile.column == 0)) {
      load_row_of_tiles(index, std::min(end, index - index % grid_.columns() + grid_.columns()));
    }
    baker->bake(*request_, grid_.cells(index), tile, batch);
  }
  batch.chains.index_fragments();
}

}  // namespace isohull::detail
