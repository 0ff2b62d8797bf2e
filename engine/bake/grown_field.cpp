#include "bake/grown_field.hpp"

#include <cmath>
#include <set>
#include <string>

#include "geometry/pool.hpp"

namespace isohull::detail {
namespace {

/// The sample that lies on the new outline. One that is a pixel inside or outside it is 255 or 0.
constexpr int on_new_outline = 128;

/// The outline never runs along the new field's border. Seams stay where they were.
Rect place_of_grown(const Request& original) {
  const Options& options = original.options;
  const int margin = static_cast<int>(std::ceil(std::max(options.grow, 0.0))) + 1;
  const int seam_spacing = options.per_tile ? options.tile : 1;
  const int before = (margin + seam_spacing - 1) / seam_spacing * seam_spacing;
  const Rect place{-before, -before, before + original.field.width() + margin,
                   before + original.field.height() + margin};
  if (std::max(place.width, place.height) > max_field_side) {
    fail(ErrorCode::too_large,
         "with room to grow, a side of the field would be over " + std::to_string(max_field_side) + " px");
  }
  return place;
}

/// So that what is read round a block is never much more than the block.
int block_side_for(double grow) {
  constexpr int least_side = 128;
  return std::max(least_side, 2 * OutlineDistances::reach_of(grow));
}

std::size_t index_in(Rect area, int x, int y) {
  return static_cast<std::size_t>(y - area.y) * static_cast<std::size_t>(area.width) +
         static_cast<std::size_t>(x - area.x);
}

}  // namespace

GrownField::GrownField(const Request& original, Executor& executor, const Cancellation* cancellation)
    : place_(place_of_grown(original)), block_side_(block_side_for(original.options.grow)) {
  list_blocks(original);
  if (original.options.with_materials) {
    const std::int64_t count = std::int64_t{place_.width} * place_.height;
    if (std::cmp_greater(count, SIZE_MAX)) throw std::bad_alloc();
    materials_.assign(static_cast<std::size_t>(count), 0);
  }
  Pool<OutlineDistances> scratch;
  executor.run_jobs(blocks_.size(), blocks_.size() > 1, cancellation, [&](std::size_t index) {
    const auto distances = scratch.lease();
    fill(blocks_[index], original, *distances);
  });
}

void GrownField::list_blocks(const Request& original) {
  const Rect whole{0, 0, place_.width, place_.height};
  const bool is_sparse = original.is_drawn() && !original.rule.is_solid(0);
  const std::vector<Rect> used =
      is_sparse ? original.surroundings.drawn->used_areas()
                : std::vector<Rect>{{0, 0, original.field.width(), original.field.height()}};
  std::set<std::pair<int, int>> tops_and_lefts;
  for (const auto [x, y, width, height] : used) {
    const Rect moved{x - place_.x, y - place_.y, width, height};
    const Rect reached =
        common_part(widened(moved, OutlineDistances::reach_of(original.options.grow)), whole);
    for (int top = reached.y - reached.y % block_side_; top < reached.y + reached.height;
         top += block_side_) {
      for (int left = reached.x - reached.x % block_side_; left < reached.x + reached.width;
           left += block_side_)
        tops_and_lefts.emplace(top, left);
    }
  }
  for (const auto& [top, left] : tops_and_lefts)
    blocks_.push_back({common_part({left, top, block_side_, block_side_}, whole)});
}

/// Ground keeps its material, and new ground takes that of the nearest outline.
void GrownField::fill(Block& block, const Request& original, OutlineDistances& distances) {
  const auto [left, top, width, height] = block.area;
  const bool is_near = distances.measure(original, {left + place_.x, top + place_.y, width, height});
  block.uniform = distances.is_solid(0, 0) ? UINT8_MAX : 0;
  if (!is_near && (block.uniform == 0 || materials_.empty())) return;

  const double grow = std::round(original.options.grow * units_per_pixel);
  if (is_near) block.samples.reserve(index_in(block.area, left, top + height));
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const bool was_solid = distances.is_solid(x, y);
      if (!materials_.empty()) {
        materials_[index_in({0, 0, place_.width, 0}, left + x, top + y)] =
            was_solid ? original.materials.at(left + place_.x + x, top + place_.y + y)
                      : distances.nearest(x, y).material;
      }
      if (!is_near) continue;
      const double distance = std::sqrt(static_cast<double>(distances.nearest(x, y).squared_distance));
      const double depth = (was_solid ? grow + distance : grow - distance) / units_per_pixel;
      const double sample = on_new_outline * (1 + depth) + 0.5;
      block.samples.push_back(static_cast<std::uint8_t>(std::clamp<double>(sample, 0, UINT8_MAX)));
    }
  }
}

Request GrownField::request(const Request& original) const {
  // Outlines that meet exactly leave neither a hairline crack nor a hair of ground.
  constexpr double just_below = 1.0 / 1024;
  Options options = original.options;
  options.level = options.grow > 0 ? on_new_outline - just_below : on_new_outline;
  options.invert = false;
  options.grow = 0;
  Request request(original.kernels, *this, place_.width, place_.height, options);
  if (!materials_.empty())
    request.materials = MaterialView(Field(materials_.data(), place_.width, place_.height));
  if (!options.per_tile) request.fit_within(original.extent - 2 * place_.x);
  request.keeps_every_corner = true;
  return request;
}

void GrownField::draw(Rect area, std::uint8_t* samples) const {
  const auto top_and_left = [](const Block& block) { return std::pair(block.area.y, block.area.x); };
  for (int top = area.y - area.y % block_side_; top < area.y + area.height; top += block_side_) {
    auto block =
        std::ranges::lower_bound(blocks_, std::pair(top, area.x - area.x % block_side_), {}, top_and_left);
    for (; block != blocks_.end() && top_and_left(*block) < std::pair(top, area.x + area.width); ++block) {
      const Rect part = common_part(block->area, area);
      for (int y = part.y; y < part.y + part.height; ++y) {
        std::uint8_t* const row = samples + index_in(area, part.x, y);
        if (block->samples.empty()) {
          std::fill_n(row, part.width, block->uniform);
        } else {
          std::copy_n(&block->samples[index_in(block->area, part.x, y)], part.width, row);
        }
      }
    }
  }
}

std::vector<Rect> GrownField::used_areas() const {
  std::vector<Rect> areas;
  for (const Block& block : blocks_) {
    if (!block.samples.empty() || block.uniform != 0) areas.push_back(block.area);
  }
  return areas;
}

}  // namespace isohull::detail
