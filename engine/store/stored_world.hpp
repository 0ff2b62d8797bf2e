#pragma once

#include "store/container.hpp"
#include "store/shape_codec.hpp"

namespace isohull::detail::store {

/// A world file together with the generator that stands in for the tiles that it lacks.
class StoredWorld : public Container {
 public:
  StoredWorld(OpenBytes file, const Generator& generator);

  Tile content(TileCoord tile);
  bool has_samples(TileCoord tile);
  /// Whether it can give the tiles that are not stored.
  bool can_generate() const { return generated_.has_value(); }
  /// Throws unless it can.
  void require_generator() const;
  /// Whether the file names a generator that is at hand, and the tile is what that makes.
  bool is_as_generated(TileCoord tile);
  /// False if the shapes must be rebuilt, and that takes samples from a generator that was not given.
  bool can_give_shapes(TileCoord tile, const TileRecord& stored);

 private:
  void check_ground_of(const Generator& generator);

  /// Unset if the file needs a generator that was not given.
  std::optional<GeneratedTiles> generated_;
};

/// Gives the shapes of a stored world's tiles, row by row. Each thread needs its own.
class ShapeSource {
 public:
  ShapeSource(const TileWorkshop& workshop, StoredWorld& world, const PlainShapes& plain)
      : plain_(plain),
        layout_(world.layout()),
        window_(workshop, layout_, [&world](TileCoord tile) { return world.content(tile); }) {}

  /// The record's shapes if it has them, and else they are baked.
  std::string shapes(TileCoord tile, const TileRecord& record);
  /// Set if the entry alone gives the shapes.
  std::optional<std::string_view> plain_shapes(Entry entry) const;

 private:
  const PlainShapes& plain_;
  const Layout& layout_;
  TileWindow window_;
};

/// Bakes one tile of a window that moves down row by row.
std::string bake_shapes(TileWindow& window, const Layout& layout, const PlainShapes& plain, TileCoord tile);

/// Throws unless the generator can be stored by name and asked for samples.
void require_usable(const Generator& generator);

}  // namespace isohull::detail::store
