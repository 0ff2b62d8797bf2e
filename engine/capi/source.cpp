// Sources and sinks of tiles.
#include "capi/handles.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

namespace {

class CallersTiles final : public TileSource, public TileSink {
 public:
  explicit CallersTiles(const IsohullTileCallbacks& callbacks) : callbacks_(callbacks) {}

  Result<Tile> read(TileCoord tile) override {
    IsohullTile lent;
    if (Status status = outcome("read", callbacks_.read(callbacks_.user, tile.column, tile.row, &lent));
        !status)
      return status;
    return lent.tile;
  }

  Result<std::vector<TileCoord>> stored_tiles(Rect area) override {
    if (callbacks_.stored_tiles == nullptr) return TileSource::stored_tiles(area);
    return guarded([&] {
      const IsohullRect rect = from_rect(area);
      IsohullTileList list{};
      require(outcome("stored_tiles", callbacks_.stored_tiles(callbacks_.user, &rect, &list)));
      return converted(given(list.tiles, list.count, "the array of stored tiles"), to_coord);
    });
  }

  Status write(TileCoord tile, const Tile& content) override {
    const IsohullTile lent{content};
    return outcome("write", callbacks_.write(callbacks_.user, tile.column, tile.row, &lent));
  }

  Status flush() override {
    return callbacks_.flush != nullptr ? outcome("flush", callbacks_.flush(callbacks_.user)) : Status();
  }

  Status check_fits(const WorldOptions& world) const override {
    if (callbacks_.check_fits == nullptr) return {};
    const IsohullRect bounds = from_rect(world.bounds);
    IsohullOptions options = from_options(world.shapes);
    options.size = sizeof(options);
    return outcome("check_fits", callbacks_.check_fits(callbacks_.user, &bounds, &options));
  }

 private:
  /// A number that is not a status counts as a failure of the store.
  static Status outcome(const char* callback, IsohullStatus status) {
    if (status == ISOHULL_OK) return {};
    const bool is_known = status >= ISOHULL_INVALID_ARGUMENT && status <= ISOHULL_CORRUPT;
    return {is_known ? static_cast<ErrorCode>(status) : ErrorCode::io,
            std::string("the source's callback ") + callback + " returned " + std::to_string(status)};
  }

  IsohullTileCallbacks callbacks_;
};

}  // namespace

TileSink& Store::writable() const {
  if (sink == nullptr) fail(ErrorCode::invalid_argument, "the source cannot be written");
  return *sink;
}

IsohullSource capi::make_source(std::shared_ptr<TileSource> source, TileSink* sink) {
  IsohullSource made{std::make_shared<Store>()};
  made.store->source = std::move(source);
  made.store->sink = sink;
  return made;
}

IsohullStatus isohull_source_from_callbacks(const IsohullTileCallbacks* callbacks, IsohullSource** source) {
  return create(source, [&] {
    const IsohullTileCallbacks in = read_struct(callbacks, "callbacks");
    given(in.read, "callbacks->read");
    const auto tiles = std::make_shared<CallersTiles>(in);
    return make_source(tiles, in.write != nullptr ? tiles.get() : nullptr);
  });
}

void isohull_source_destroy(IsohullSource* source) { delete source; }

IsohullStatus isohull_source_read(IsohullSource* source, int32_t column, int32_t row, IsohullTile* tile) {
  return call([&] { given(tile, "tile").tile = require(store_of(source).source->read({column, row})); });
}

IsohullStatus isohull_source_stored_tiles(IsohullSource* source, const IsohullRect* area,
                                          IsohullTileList** result) {
  return give(result, [&](Keeper& keeper) {
    return keeper.tiles(require(store_of(source).source->stored_tiles(given_rect(area, "area"))));
  });
}

IsohullStatus isohull_source_write(IsohullSource* source, int32_t column, int32_t row,
                                   const IsohullTile* tile) {
  return call([&] { require(store_of(source).writable().write({column, row}, given(tile, "tile").tile)); });
}

IsohullStatus isohull_source_flush(IsohullSource* source) {
  return call([&] { require(store_of(source).writable().flush()); });
}
