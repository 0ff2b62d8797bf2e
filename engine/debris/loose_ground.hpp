// Taking ground out of a world's samples, or out of a piece of debris.
#pragma once

#include "debris/debris_data.hpp"
#include "tiles/sample_store.hpp"

namespace isohull::detail {

/// Copies an island and the empty samples round it, which place its outline. Where other solid samples touch
/// its side, it was cut from them, and its outline draws back so that the two do not overlap.
PieceTiles lift_island(Engine& engine, const PieceKind& kind, const Layout& layout, const TileLookup& tiles,
                       const Island& island);
/// The same from `tiles`, which are in the frame of `whole`.
PieceTiles lift_part(Engine& engine, const PieceTiles& whole, const TileLookup& tiles, const Island& island);

/// The row and column of its first solid sample, in the world where it was cut.
std::pair<std::int64_t, std::int64_t> start_of_part(const PieceTiles& part);
/// Makes debris of the parts, in the order of their starts, which is live in the place of `whole`.
std::vector<Debris> put_in_place_of(Engine& engine, const Debris& whole, std::vector<PieceTiles> parts);

/// For each tile, the runs that are in it or beside it.
std::map<TileCoord, std::vector<Range>, RowByRow> runs_by_tile(const Layout& layout,
                                                               std::span<const Range> runs);
/// Leaves nothing in a run of samples, except the scars that tell of what was there.
void blank_out(const Layout& layout, TilePlanes& planes, std::size_t first, std::size_t count);

/// Empties what the piece took from the loaded tiles, except samples that also place the outline of other
/// ground. A soft fringe vanishes where the piece was the nearest ground, for which it loads the tiles in
/// reach.
void erase_piece(const Layout& layout, SampleStore& samples, const PieceTiles& piece);

}  // namespace isohull::detail
