#pragma once

#include "debris/blend.hpp"
#include "debris/debris_data.hpp"

namespace isohull::detail {

/// The part of a piece that lies under an area of the world. A large piece is turned a window at a time, so
/// that what is read stays in the cache.
class DebrisWindow {
 public:
  DebrisWindow(const Debris& debris, Range area)
      : tiles_(DebrisData::of(debris).tiles()), frame_(debris), window_(read_under(area).grown(1, 1)) {}

  /// In the piece's px. It holds all that blends in the area read, however they round.
  Range window() const { return window_; }
  /// What blends read in a part of the area.
  Range read_under(Range part) const {
    return read_by_blends(part, [this](Point place) { return frame_.to_local(place); });
  }

  /// Where the samples of a row of the area, from (x, y) on, are in the window, as a `Blend` takes that. A
  /// loop of its own is vectorised, and keeps the long wait for each place out of the loop that blends.
  void place_row(std::int64_t x, std::int64_t y, std::span<Vertex> places) const {
    const DebrisFrame frame = frame_;
    const Point first = centre_of(x, y);
    const Rect window = window_.to_rect();
    const Vertex corner{window.x * units_per_pixel, window.y * units_per_pixel};
    for (int step = 0; step < static_cast<int>(places.size()); ++step)
      places[static_cast<std::size_t>(step)] =
          Blend::place_of(frame.to_local({first.x + step, first.y})) - corner;
  }

  // Each fills the window row by row.

  std::vector<std::uint8_t> samples() const {
    return gather_samples(tiles_.layout(), tiles_.lookup(), window_);
  }
  std::vector<std::uint8_t> materials() const {
    return gather_materials(tiles_.layout(), tiles_.lookup(), window_);
  }
  std::vector<std::uint8_t> layer(Layer layer) const {
    return gather_layer(tiles_.layout(), tiles_.lookup(), window_, layer);
  }

 private:
  const PieceTiles& tiles_;
  DebrisFrame frame_;
  Range window_;
};

}  // namespace isohull::detail
