// Where a world's tiles come from.
#pragma once

#include <mutex>

#include "call.hpp"
#include "isohull/world_file.hpp"

namespace isohull::python {

/// A world file that Python may close while worlds and other threads still refer to it. Reading stops at
/// Ctrl-C.
class OpenFile final : public TileSource, public TileSink {
 public:
  explicit OpenFile(WorldFile file) : file_(std::make_shared<WorldFile>(std::move(file))) {}

  /// It throws if the file is closed.
  std::shared_ptr<WorldFile> get() const;
  void close();

  Result<Tile> read(TileCoord tile) override;
  Result<std::vector<TileCoord>> stored_tiles(Rect area) override { return get()->stored_tiles(area); }
  Status write(TileCoord tile, const Tile& content) override { return get()->write(tile, content); }
  Status flush() override { return get()->flush(); }
  Status check_fits(const WorldOptions& world) const override { return get()->check_fits(world); }

 private:
  mutable std::mutex mutex_;
  std::shared_ptr<WorldFile> file_;
};

/// The same generator, which fails once this thread's `Call` has been interrupted.
Generator interruptible(const Generator& generator);

}  // namespace isohull::python
