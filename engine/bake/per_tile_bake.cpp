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
  batches_ = first_of(all_batches_, (grid_.count() + tiles_per_job_ - 1) / tiles_per_job_);
  executor.run(request.is_worth_threads(), cancellation, [&] {
    executor.for_each(batches_.size(), [&](std::size_t job) { bake_tiles(job); });
    lay_out(batches_, out);
    executor.for_each(batches_.size(), [&](std::size_t job) { write_shapes(job); });
  });
  hand_over(batches_, 0, out);
}

void PerTileBake::write_shapes(std::size_t job) {
  const StageTimer timer(Stage::chain);
  const auto chains_of = [this](TileCoord tile) -> const ChainSet& {
    const std::size_t index =
        static_cast<std::size_t>(tile.row) * grid_.columns() + static_cast<std::size_t>(tile.column);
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
  const std::size_t end = std::min(grid_.count(), (job + 1) * tiles_per_job_);
  for (std::size_t index = job * tiles_per_job_; index < end; ++index) {
    const TileCoord tile{static_cast<std::int32_t>(index % grid_.columns()),
                         static_cast<std::int32_t>(index / grid_.columns())};
    if (tiles_per_job_ > 1 && (index == job * tiles_per_job_ || tile.column == 0)) {
      load_row_of_tiles(index, std::min(end, index - index % grid_.columns() + grid_.columns()));
    }
    baker->bake(*request_, grid_.cells(index), tile, batch);
  }
  batch.chains.index_fragments();
}

}  // namespace isohull::detail
