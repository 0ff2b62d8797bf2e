// Pressing debris into a world's samples, at its pose.
#pragma once

#include <map>

#include "debris/turned_debris.hpp"
#include "tiles/sample_store.hpp"

namespace isohull::detail {

bool is_where_it_was_cut(const Debris& debris);

/// The samples that the debris may cover at its pose.
Range reach_of(const Debris& debris);

/// Turning a piece loses samples at its rim, and so does ground that it has sunk into. It is made a little
/// fatter for that, so that the world gains about as many solid samples as it has.
class Pressing {
 public:
  /// It loads the tiles in reach, so make it inside a transaction. The debris must outlive it.
  Pressing(const Layout& layout, SampleStore& samples, const Debris& debris);

  /// Adds the debris to one tile, and returns the samples that changed.
  Range press(Range square, TilePlanes& planes, EditReport& report) const;
  /// Whether the debris makes a sample solid.
  bool covers(std::int64_t x, std::int64_t y) const;

 private:
  using Counts = std::array<std::int64_t, UINT8_MAX + 1>;

  Counts count_room(const SampleStore& samples);
  void make_up_for_losses(const SampleStore& samples);

  const Layout& layout_;
  const Debris& debris_;
  std::map<TileCoord, TurnedDebris, RowByRow> turned_;
};

}  // namespace isohull::detail
