// Questions about a world's samples and shapes. world.hpp says what each answers.
#pragma once

#include "shapes/shape_store.hpp"
#include "tiles/sample_store.hpp"

namespace isohull::detail {

Status read_samples(const Layout& layout, const SampleStore& store, Rect area,
                    std::span<std::uint8_t> samples, std::span<std::uint8_t> materials);
std::optional<Ground> find_ground(const Layout& layout, const SampleStore& store, Point point);
std::optional<Point> find_nearest_empty(const Layout& layout, const SampleStore& store, Point point,
                                        double max_distance);
std::optional<RayHit> cast_ray(const Layout& layout, const ShapeStore& shapes, Point from, Point to);
bool is_inside_shapes(const Layout& layout, const ShapeStore& shapes, Point point);

}  // namespace isohull::detail
