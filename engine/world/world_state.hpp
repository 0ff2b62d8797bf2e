// The inside of a World.
#pragma once

#include "debris/islands.hpp"
#include "shapes/commit_job.hpp"

namespace isohull::detail {

std::uint64_t next_shapes_version();

/// Where a world is now. If another was assigned over it, `successor` leads to that one.
struct WorldAddress {
  const World* world = nullptr;
  std::shared_ptr<WorldAddress> successor;
};

}  // namespace isohull::detail

namespace isohull {

struct World::State {
  State(const detail::Layout& given, TileSource* source, TileSink* sink)
      : layout(given),
        samples(layout, source, sink),
        shapes(layout),
        islands(layout, samples),
        earlier_islands(layout, samples) {}

  detail::Layout layout;
  detail::SampleStore samples;
  detail::ShapeStore shapes;
  detail::OfferedShapes offered;  ///< Since the latest commit started.
  std::shared_ptr<detail::Backlog> backlog = std::make_shared<detail::Backlog>();
  detail::IslandFinder islands;
  detail::IslandFinder earlier_islands;  ///< For the samples as they were at a snapshot.
  std::uint64_t shapes_version = detail::next_shapes_version();
  std::shared_ptr<detail::WorldAddress> address = std::make_shared<detail::WorldAddress>();
};

}  // namespace isohull
