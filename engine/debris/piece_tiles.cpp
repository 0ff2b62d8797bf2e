#include "debris/piece_tiles.hpp"

#include "bake/engine_state.hpp"

namespace isohull::detail {
namespace {

/// Messages hold tiles of this size, so it never changes.
constexpr std::int64_t side_of_piece_tiles = 128;
/// A sample with its border.
constexpr std::int64_t shortest_frame = 3;

PieceKind for_whole_bakes(PieceKind kind) {
  constexpr Emit lists = Emit::contours | Emit::hulls | Emit::polygons;
  kind.options.emit = has(kind.options.emit, Emit::triangles) ? lists | Emit::triangles : lists;
  kind.options.per_tile = false;
  kind.options.tile = Options().tile;
  return kind;
}

Layout layout_of_piece(Options options, Range frame) {
  options.emit = Emit::polygons;
  options.tile = static_cast<int>(
      std::clamp(std::max(frame.width(), frame.height()), shortest_frame, side_of_piece_tiles));
  return require(Layout::make({moved(frame, -frame.left, -frame.top).to_rect(), options}));
}

}  // namespace

PieceTiles::PieceTiles(const PieceKind& kind, Range frame)
    : kind_(for_whole_bakes(kind)),
      frame_(frame),
      layout_(layout_of_piece(kind.options, frame)),
      blank_(layout_.emptiest()) {
  auto row = std::make_shared<Row>();
  row->cells.resize(static_cast<std::size_t>(layout_.tiles().width()));
  rows_.assign(static_cast<std::size_t>(layout_.tiles().height()), row);
}

const PieceTiles::Cell* PieceTiles::cell(TileCoord tile) const {
  return rows_[static_cast<std::size_t>(tile.row)]->cells[static_cast<std::size_t>(tile.column)].get();
}

const Tile& PieceTiles::at(TileCoord tile) const {
  const Cell* found = cell(tile);
  return found != nullptr ? found->content : blank_;
}

TileLookup PieceTiles::lookup() const {
  return [this](TileCoord tile) { return &at(tile); };
}

const TileParts* PieceTiles::parts_at(TileCoord tile) const {
  const Cell* found = cell(tile);
  return found != nullptr ? found->parts.get() : nullptr;
}

std::vector<Range> PieceTiles::runs() const {
  std::vector<Range> all;
  const Range tiles = layout_.tiles_of(sums_.bounds);
  for (std::int64_t y = sums_.bounds.top; y < sums_.bounds.bottom; ++y) {
    const std::int64_t row = layout_.tile_of(y);
    Range{tiles.left, row, tiles.right, row + 1}.for_each_tile([&](TileCoord tile) {
      const TileParts* parts = parts_at(tile);
      if (parts == nullptr) return;
      const Range square = layout_.square_of(tile);
      for (const TileParts::Run& run : parts->runs_from(static_cast<int>(y - square.top))) {
        if (square.top + run.y != y) break;
        if (all.empty() || all.back().top != y || all.back().right != square.left + run.begin)
          all.push_back(Range::at(square.left + run.begin, y));
        all.back().right = square.left + run.end;
      }
    });
  }
  return all;
}

std::pair<std::int64_t, std::int64_t> PieceTiles::first_sample() const {
  const Range& bounds = sums_.bounds;
  const std::vector<std::uint8_t> row =
      gather_samples(layout_, lookup(), {bounds.left, bounds.top, bounds.right, bounds.top + 1});
  return {bounds.top, bounds.left + (std::ranges::find_if(row, layout_.solid_bytes()) - row.begin())};
}

std::vector<DebrisPolygon> PieceTiles::polygons() const {
  std::vector<DebrisPolygon> all;
  layout_.tiles().for_each_tile([&](TileCoord tile) {
    const Cell* found = cell(tile);
    if (found == nullptr || !found->shapes) return;
    for (const auto& [id, polygon] : found->shapes->polygons()) all.push_back({id, polygon});
  });
  return all;
}

std::shared_ptr<const TileShapes> PieceTiles::bake(const TileWorkshop& workshop, TileCoord tile,
                                                   const ChangedTiles& tiles) const {
  const TileInputs inputs = gather_inputs(layout_, tile, [&](TileCoord input) {
    const auto changed = tiles.find(input);
    return changed != tiles.end() ? changed->second.content : at(input);
  });
  if (plainness_of(layout_, tile, inputs) == Plainness::empty) return nullptr;
  const Cell* old = cell(tile);
  return bake_tile(workshop, layout_, tile, inputs, old != nullptr ? old->shapes : nullptr);
}

void PieceTiles::replace(Engine& engine, const ChangedTiles& tiles) {
  std::map<TileCoord, std::shared_ptr<Cell>, RowByRow> fresh;
  const auto open = [&](TileCoord tile) -> Cell& {
    std::shared_ptr<Cell>& made = fresh[tile];
    if (!made) made = std::make_shared<Cell>(cell(tile) != nullptr ? *cell(tile) : Cell{blank_, {}, {}, {}});
    return *made;
  };
  require(EngineState::run(engine, [&](EngineState& state) {
    BitPlane scratch;
    std::vector<TileCoord> stale;
    for (const auto& [tile, change] : tiles) {
      Cell& made = open(tile);
      made = {change.content, nullptr, nullptr, {}};
      stale.push_back(tile);
      layout_.tiles_reading(change.changed).for_each_tile([&](TileCoord reader) { stale.push_back(reader); });
      if (TileData::are_equal(change.content, blank_)) continue;
      auto parts = std::make_shared<TileParts>();
      parts->width = parts->height = layout_.tile_size();
      parts->label(*state.kernels, layout_, change.content, {}, Links::solid, scratch);
      made.sums.add_tile(change.content, *parts, layout_.square_of(tile));
      made.parts = std::move(parts);
    }
    if (is_baked_whole()) return;
    put_in_order(stale);
    TileWorkshop workshop = state.workshop();
    workshop.body_extent = static_cast<int>(std::max(frame_.width(), frame_.height()));
    for (const TileCoord tile : stale) {
      Cell& made = open(tile);
      made.shapes = bake(workshop, tile, tiles);
      made.sums.polygons = {};
      if (!made.shapes) continue;
      for (const auto& [id, polygon] : made.shapes->polygons()) made.sums.polygons.add(polygon.points);
    }
  }));

  for (auto next = fresh.begin(); next != fresh.end();) {
    const std::int32_t number = next->first.row;
    std::shared_ptr<const Row>& place = rows_[static_cast<std::size_t>(number)];
    auto row = std::make_shared<Row>(Row{place->cells, {}});
    for (; next != fresh.end() && next->first.row == number; ++next) {
      const bool holds_anything = next->second->parts || next->second->shapes;
      row->cells[static_cast<std::size_t>(next->first.column)] = holds_anything ? next->second : nullptr;
    }
    for (const std::shared_ptr<const Cell>& each : row->cells) {
      if (each) row->sums += each->sums;
    }
    place = std::move(row);
  }
  sums_ = {};
  for (const std::shared_ptr<const Row>& row : rows_) sums_ += row->sums;
}

}  // namespace isohull::detail
