// The released layout of the C structs where pointers have 64 bits. Add to these numbers, and change none.
// A struct without a `size` is an element of an array, or part of another struct, and so cannot grow.
#include "capi/sized_structs.hpp"

#if UINTPTR_MAX == UINT64_MAX
#define AT(member, offset) (offsetof(Struct, member) == (offset))

namespace isohull::test {

namespace point_layout {
using Struct = IsohullPoint;
static_assert(sizeof(Struct) == 16);
static_assert(AT(x, 0) && AT(y, 8));
}  // namespace point_layout

namespace rect_layout {
using Struct = IsohullRect;
static_assert(sizeof(Struct) == 16);
static_assert(AT(x, 0) && AT(y, 4) && AT(width, 8) && AT(height, 12));
}  // namespace rect_layout

namespace field_layout {
using Struct = IsohullField;
static_assert(detail::capi::first_size<Struct> == 40);
static_assert(AT(size, 0) && AT(type, 4) && AT(samples, 8) && AT(width, 16) && AT(height, 20) &&
              AT(row_stride, 24) && AT(sample_stride, 32));
}  // namespace field_layout

namespace options_layout {
using Struct = IsohullOptions;
static_assert(detail::capi::first_size<Struct> == 64);
static_assert(sizeof(Struct) == 80, "pin the new member's offset below, and raise this size");
static_assert(AT(size, 0) && AT(emit, 4) && AT(level, 8) && AT(epsilon, 16) && AT(min_area, 24) &&
              AT(pixels_per_meter, 32) && AT(invert, 40) && AT(per_tile, 44) && AT(tile, 48) &&
              AT(max_vertices, 52) && AT(max_chain_vertices, 56) && AT(reserved, 60) && AT(outline, 64) &&
              AT(with_materials, 68) && AT(max_points, 72) && AT(reserved_2, 76));
}  // namespace options_layout

namespace image_options_layout {
using Struct = IsohullImageOptions;
static_assert(detail::capi::first_size<Struct> == 24);
static_assert(AT(size, 0) && AT(channel, 4) && AT(raw_width, 8) && AT(raw_height, 12) && AT(max_pixels, 16));
}  // namespace image_options_layout

namespace contour_layout {
using Struct = IsohullContour;
static_assert(sizeof(Struct) == 24);
static_assert(AT(first, 0) && AT(count, 4) && AT(hull_first, 8) && AT(hull_count, 12) && AT(parent, 16) &&
              AT(hole, 20));
}  // namespace contour_layout

namespace polygon_layout {
using Struct = IsohullPolygon;
static_assert(sizeof(Struct) == 32);
static_assert(AT(id, 0) && AT(first, 8) && AT(count, 12) && AT(column, 16) && AT(row, 20) && AT(edges, 24));
}  // namespace polygon_layout

namespace chain_layout {
using Struct = IsohullChain;
static_assert(sizeof(Struct) == 64);
static_assert(AT(id, 0) && AT(first, 8) && AT(count, 12) && AT(column, 16) && AT(row, 20) && AT(prev, 24) &&
              AT(next, 40) && AT(loop, 56) && AT(reserved, 60));
}  // namespace chain_layout

namespace removed_layout {
using Struct = IsohullRemoved;
static_assert(sizeof(Struct) == 16);
static_assert(AT(id, 0) && AT(column, 8) && AT(row, 12));
}  // namespace removed_layout

namespace view_layout {
using Struct = IsohullView;
static_assert(detail::capi::first_size<Struct> == 104);
static_assert(AT(size, 0) && AT(point_count, 4) && AT(contour_count, 8) && AT(polygon_count, 12) &&
              AT(chain_count, 16) && AT(removed_count, 20) && AT(redraw_count, 24) && AT(tiles_left, 28) &&
              AT(points, 32) && AT(contours, 40) && AT(polygons, 48) && AT(chains, 56) && AT(removed, 64) &&
              AT(redraw, 72) && AT(hash, 80) && AT(dropped_shapes, 88) && AT(dropped_area, 96));
}  // namespace view_layout

namespace edit_layout {
using Struct = IsohullEdit;
static_assert(detail::capi::first_size<Struct> == 88);
static_assert(AT(size, 0) && AT(operation, 4) && AT(shape, 8) && AT(material, 12) && AT(at, 16) &&
              AT(to, 32) && AT(radius, 48) && AT(points, 56) && AT(stamp, 64) && AT(spared, 72) &&
              AT(point_count, 80) && AT(spared_count, 84));
}  // namespace edit_layout

namespace edit_report_layout {
using Struct = IsohullEditReport;
static_assert(detail::capi::first_size<Struct> == 2080);
static_assert(AT(size, 0) && AT(reserved, 4) && AT(changed, 8) && AT(added, 24) && AT(removed, 32));
}  // namespace edit_report_layout

namespace generator_layout {
using Struct = IsohullGenerator;
static_assert(detail::capi::first_size<Struct> == 40);
static_assert(AT(size, 0) && AT(reserved, 4) && AT(seed, 8) && AT(name, 16) && AT(fill, 24) && AT(user, 32));
}  // namespace generator_layout

namespace plan_layout {
using Struct = IsohullPlan;
static_assert(detail::capi::first_size<Struct> == 48);
static_assert(AT(size, 0) && AT(reserved, 4) && AT(bounds, 8) && AT(region, 24) && AT(shard_index, 40) &&
              AT(shard_count, 44));
}  // namespace plan_layout

namespace summary_layout {
using Struct = IsohullSummary;
static_assert(detail::capi::first_size<Struct> == 80);
static_assert(AT(size, 0) && AT(reserved, 4) && AT(hash, 8) && AT(tiles, 16) && AT(stale_tiles, 24) &&
              AT(skipped_tiles, 32) && AT(polygons, 40) && AT(chains, 48) && AT(bytes, 56) &&
              AT(unused_bytes, 64) && AT(saves, 72));
}  // namespace summary_layout

}  // namespace isohull::test

#undef AT
#endif
