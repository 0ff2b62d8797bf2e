// The inside of a World.
#pragma once

#include "debris/islands.hpp"
#include "shapes/commit_job.hpp"

namespace isohull {

Status check_tile_count(Range tiles);
Status check_size(Rect area);

struct World::State {
  State(const Layout& given, TileSource* source, TileSink* sink)
      : layout(given), samples(layout, source, sink), shapes(layout), islands(layout, samples) {}

  Layout layout;
  SampleStore samples;
  ShapeStore shapes;
  OfferedShapes offered;  ///< Since the latest commit started.
  std::shared_ptr<Backlog> backlog = std::make_shared<Backlog>();
  IslandFinder islands;
};

}  // namespace isohull
