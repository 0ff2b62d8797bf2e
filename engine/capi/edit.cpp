#include <climits>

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

constexpr std::size_t materials_in_all = 256;

Rgba to_colour(std::uint32_t packed) {
  const auto byte = [packed](int place) { return static_cast<std::uint8_t>(packed >> (place * CHAR_BIT)); };
  return {byte(3), byte(2), byte(1), byte(0)};
}

void take_hardness(const IsohullEdit& in, Edit& edit) {
  if (in.power > UINT8_MAX) fail(ErrorCode::invalid_argument, "edit->power is over 255");
  if (in.strength_count > materials_in_all)
    fail(ErrorCode::invalid_argument, "edit->strength_count is over 256");
  if (in.power != 0) edit.power = static_cast<std::uint8_t>(in.power);
  const std::span strengths = given(in.strengths, in.strength_count, "edit->strengths");
  for (std::size_t material = 0; material < strengths.size(); ++material) {
    if (strengths[material] > 1) edit.strengths[static_cast<std::uint8_t>(material)] = strengths[material];
  }
}

void describe_hardness(const Edit& edit, Keeper& keeper, IsohullEdit& out) {
  out.power = edit.power;
  if (edit.strengths.empty()) return;
  std::vector<std::uint8_t> strengths(edit.strengths.rbegin()->first + std::size_t{1}, 1);
  for (const auto& [material, strength] : edit.strengths) strengths[material] = strength;
  out.strength_count = count_of(strengths);
  out.strengths = keeper.keep(std::move(strengths)).data();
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
  out.colour = from_colour(edit.colour.value_or(Rgba()));
  describe_hardness(edit, keeper, out);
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
  Edit out{to_enum(in.operation, Edit::Operation::paint, "edit->operation is not carve, fill or paint"),
           require(to_brush(in)),
           to_material(in.material, "edit->material"),
           {spared.begin(), spared.end()}};
  if (in.colour != 0 || out.operation == Edit::Operation::paint) out.colour = to_colour(in.colour);
  take_hardness(in, out);
  return out;
}

void capi::check_report(const IsohullEditReport* report) {
  if (report != nullptr) check_size(report, "report");
}

void capi::write_report(IsohullEditReport* report, const EditReport& done) {
  if (report == nullptr) return;
  IsohullEditReport out{};
  out.changed = from_rect(done.changed);
  out.added = done.added;
  out.damaged = done.damaged;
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
