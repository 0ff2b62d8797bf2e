#include "capi/handles.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

namespace {

int whole_pixels(double value) {
  constexpr double farthest = 8'000'000;
  if (value != std::floor(value) || std::abs(value) > farthest)
    fail(ErrorCode::invalid_argument, "a rectangle's corners must be whole numbers within 8,000,000 of 0");
  return static_cast<int>(value);
}

/// Every number of a brush is a whole number of 256ths, so `to_edit` gives it back exactly.
IsohullEdit keep_edit(Keeper& keeper, Edit decoded) {
  const Edit& edit = keeper.keep(std::move(decoded));
  IsohullEdit out{};
  out.size = sizeof(out);
  out.operation = static_cast<std::int32_t>(edit.operation);
  out.material = edit.material;
  out.spare = edit.spare.data();
  out.spare_count = count_of(edit.spare);
  describe_brush(edit.brush, keeper, out);
  return out;
}

}  // namespace

Rect capi::rect_between(IsohullPoint top_left, IsohullPoint bottom_right) {
  const int x = whole_pixels(top_left.x);
  const int y = whole_pixels(top_left.y);
  return {x, y, whole_pixels(bottom_right.x) - x, whole_pixels(bottom_right.y) - y};
}

Edit capi::to_edit(const IsohullEdit* edit) {
  const IsohullEdit in = read_struct(edit, "edit");
  const auto spared = given(in.spare, in.spare_count, "edit->spare");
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
