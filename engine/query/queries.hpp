// Questions about a world's samples. world.hpp says what each answers.
#pragma once

#include "tiles/sample_store.hpp"

namespace isohull::detail {

Status read_samples(const Layout& layout, const SampleStore& store, Rect area,
                    std::span<std::uint8_t> samples, std::span<std::uint8_t> materials);
std::optional<Ground> find_ground(const Layout& layout, const SampleStore& store, Point point);
std::optional<Point> find_nearest_empty(const Layout& layout, const SampleStore& store, Point point,
                                        double max_distance);

}  // namespace isohull::detail
