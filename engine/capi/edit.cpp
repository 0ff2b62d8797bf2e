#include "capi/handles.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

namespace {

static_assert(static_cast<int>(Brush::Shape::stamp) == ISOHULL_STAMP);

int whole_pixels(double value) {
  constexpr double farthest = 8'000'000;
  if (value != std::floor(value) || std::abs(value) > farthest)
    fail(ErrorCode::invalid_argument, "a rectangle's corners must be whole numbers within 8,000,000 of 0");
  return static_cast<int>(value);
}

Rect rect_between(IsohullPoint top_left, IsohullPoint bottom_right) {
  const int x = whole_pixels(top_left.x);
  const int y = whole_pixels(top_left.y);
  return {x, y, whole_pixels(bottom_right.x) - x, whole_pixels(bottom_right.y) - y};
}

Result<Brush> to_brush(const IsohullEdit& edit) {
  if (edit.shape == ISOHULL_CIRCLE) return Brush::circle(to_point(edit.at), edit.radius);
  if (edit.shape == ISOHULL_CAPSULE) return Brush::capsule(to_point(edit.at), to_point(edit.to), edit.radius);
  if (edit.shape == ISOHULL_RECTANGLE) return Brush::rectangle(rect_between(edit.at, edit.to));
  if (edit.shape == ISOHULL_STAMP)
    return Brush::stamp(to_field(edit.stamp, "edit->stamp"), to_point(edit.at));
  if (edit.shape != ISOHULL_POLYGON) fail(ErrorCode::invalid_argument, "edit->shape is not a brush");
  return Brush::polygon(converted(given(edit.points, edit.point_count, "edit->points"), to_point));
}

/// Every number of a brush is a whole number of 256ths, so `to_edit` gives it back exactly.
IsohullEdit keep_edit(Keeper& keeper, Edit decoded) {
  const Edit& edit = keeper.keep(std::move(decoded));
  const Brush& brush = edit.brush;
  IsohullEdit out{};
  out.size = sizeof(out);
  out.operation = static_cast<std::int32_t>(edit.operation);
  out.shape = static_cast<std::int32_t>(brush.shape);
  out.material = edit.material;
  out.radius = static_cast<double>(brush.radius) / units_per_pixel;
  out.spared = edit.spared.data();
  out.spared_count = count_of(edit.spared);
  if (brush.shape == Brush::Shape::polygon) {
    out.points = keeper.array(brush.points, from_vertex);
    out.point_count = count_of(brush.points);
    return out;
  }
  out.at = from_vertex(brush.points.front());
  if (brush.shape == Brush::Shape::capsule) out.to = from_vertex(brush.points.back());
  if (brush.shape == Brush::Shape::stamp) {
    const auto height = static_cast<int>(std::ssize(brush.stamp_samples) / brush.stamp_width);
    out.stamp = &keeper.keep(from_field({brush.stamp_samples.data(), brush.stamp_width, height}));
  }
  return out;
}

}  // namespace

Edit capi::to_edit(const IsohullEdit* edit) {
  const IsohullEdit in = read_struct(edit, "edit");
  const auto spared = given(in.spared, in.spared_count, "edit->spared");
  return {to_enum(in.operation, Edit::Operation::fill, "edit->operation is not carve or fill"),
          require(to_brush(in)),
          to_material(in.material, "edit->material"),
          {spared.begin(), spared.end()}};
}

void capi::check_report(const IsohullEditReport* report) {
  if (report != nullptr) check_size(report, "report");
}

void capi::write_report(IsohullEditReport* report, const EditReport& done) {
  if (report == nullptr) return;
  IsohullEditReport out{};
  out.changed = from_rect(done.changed);
  out.added = done.added;
  std::ranges::copy(done.removed, out.removed);
  write_struct(report, "report", out);
}

IsohullStatus isohull_edit_encode(const IsohullEdit* edit, void* bytes, size_t room, size_t* length) {
  return call([&] { copy_out(require(to_edit(edit).encode()), bytes, room, length); });
}

IsohullStatus isohull_edit_decode(const void* bytes, size_t length, IsohullEdit** edit) {
  return give(edit, [&](Keeper& keeper) {
    return keep_edit(keeper, require(Edit::decode(given_bytes(bytes, length, "bytes"))));
  });
}
