// Sources and edits that the tests and the benchmarks of live worlds share.
#pragma once

#include <map>

#include "isohull/world.hpp"
#include "scenes.hpp"

namespace isohull::scenes {

/// A world of any size: a pattern that repeats, and whatever has been saved over it.
class RepeatingTiles final : public TileSource, public TileSink {
 public:
  RepeatingTiles(Bitmap pattern, int tile_size) : pattern_(std::move(pattern)), size_(tile_size) {}

  std::uint8_t sample(int x, int y) const {
    const auto wrapped = [](int at, int period) { return (at % period + period) % period; };
    return pattern_.at(wrapped(x, pattern_.width), wrapped(y, pattern_.height));
  }

  Result<Tile> read(TileCoord tile) override {
    ++reads;
    if (is_broken) return Status(ErrorCode::io, "the disk is gone");
    if (const auto found = saved.find({tile.column, tile.row}); found != saved.end())
      return Tile::decode(found->second);
    return Tile::from_samples(size_, draw(size_, size_, [&](int x, int y) {
                                       return sample(tile.column * size_ + x, tile.row * size_ + y);
                                     }).samples);
  }

  Status write(TileCoord tile, const Tile& content) override {
    if (is_broken) return {ErrorCode::io, "the disk is gone"};
    saved[{tile.column, tile.row}] = content.encode();
    return {};
  }

  std::map<std::pair<int, int>, std::vector<std::byte>> saved;
  int reads = 0;
  bool is_broken = false;

 private:
  Bitmap pattern_;
  int size_;
};

inline Edit crater(Point centre, double radius) {
  return {Edit::Operation::carve, *Brush::circle(centre, radius)};
}
inline Edit mound(Point centre, double radius, std::uint8_t material = 0) {
  return {Edit::Operation::fill, *Brush::circle(centre, radius), material};
}

/// Any brush, up to about `size` px across, somewhere in `area` or just outside it.
inline Edit random_edit(Random& random, Rect area, double size) {
  const Point at{area.x - 5 + random.fraction() * (area.width + 10),
                 area.y - 5 + random.fraction() * (area.height + 10)};
  const auto near = [&] {
    return Point{at.x + size * (random.fraction() - 0.5), at.y + size * (random.fraction() - 0.5)};
  };
  const double radius = size * random.fraction() / 2;
  Edit edit = random.between(0, 1) == 0 ? crater(at, radius)
                                        : mound(at, radius, static_cast<std::uint8_t>(random.between(0, 2)));
  const int shape = random.between(0, 3);
  if (shape == 1) edit.brush = *Brush::capsule(at, near(), radius / 2);
  if (shape == 2) edit.brush = *Brush::polygon(std::vector{near(), near(), near(), near(), near()});
  if (shape == 3) edit.brush = *Brush::stamp(noise(9, random.next()).field(), at);
  if (random.between(0, 3) == 0) edit.spare = {2};
  return edit;
}

}  // namespace isohull::scenes
