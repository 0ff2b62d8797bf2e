// Where a world's tiles come from.
#pragma once

#include "call.hpp"
#include "isohull/world_file.hpp"

namespace isohull::python {

/// The same generator, which fails once this thread's `Call` has been interrupted.
Generator interruptible(const Generator& generator);

/// A world file as a source that does the same.
class InterruptibleFile final : public TileSource {
 public:
  explicit InterruptibleFile(WorldFile& file) : file_(file) {}

  Result<Tile> read(TileCoord tile) override;
  Result<std::vector<TileCoord>> stored_tiles(Rect area) override { return file_.stored_tiles(area); }
  Result<std::vector<std::byte>> read_debris() override { return file_.read_debris(); }
  std::span<const NamedMaterial> named_materials() const override { return file_.named_materials(); }
  bool has_materials() const override { return file_.has_materials(); }
  bool has_colours() const override { return file_.has_colours(); }

 private:
  WorldFile& file_;
};

}  // namespace isohull::python
