// The inside of a World.
#pragma once

#include "debris/islands.hpp"
#include "shapes/commit_job.hpp"

namespace isohull::detail {

Status check_tile_count(Range tiles);
Status check_size(Rect area);

}  // namespace isohull::detail

namespace isohull {

struct World::State {
  State(const detail::Layout& given, TileSource* source, TileSink* sink)
      : layout(given), samples(layout, source, sink), shapes(layout), islands(layout, samples) {}

  detail::Layout layout;
  detail::SampleStore samples;
  detail::ShapeStore shapes;
  detail::OfferedShapes offered;  ///< Since the latest commit started.
  std::shared_ptr<detail::Backlog> backlog = std::make_shared<detail::Backlog>();
  detail::IslandFinder islands;
};

}  // namespace isohull
