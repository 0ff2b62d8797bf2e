#include "formats/tile_map/map_parts.hpp"

#include <algorithm>
#include <map>

namespace isohull::detail {
namespace {

/// One sweep from left to right, which merges the boxes that touch. A box that has grown may touch one that
/// the sweep has passed, so the caller repeats it.
std::vector<Rect> merged_once(std::vector<Rect> boxes) {
  std::ranges::sort(boxes, {}, [](Rect box) { return std::pair(box.x, box.y); });
  std::vector<Rect> passed;
  std::map<int, Rect> open;  // By their bottom edges. No two have a row in common.
  for (const Rect next : boxes) {
    Rect merged = next;
    for (auto level = open.lower_bound(next.y);
         level != open.end() && level->second.y <= merged.y + merged.height; level = open.erase(level)) {
      const Rect box = level->second;
      if (box.x + box.width < next.x) {
        passed.push_back(box);
      } else {
        merged = box_round(box, merged);
      }
    }
    open.emplace(merged.y + merged.height, merged);
  }
  for (const auto& [bottom, box] : open) passed.push_back(box);
  return passed;
}

}  // namespace

std::vector<Rect> boxes_round_tiles(const TileMapData& map, int margin) {
  std::vector<Rect> boxes;
  boxes.reserve(map.blocks.size());
  for (const MapBlock& block : map.blocks) {
    const auto [x, y, width, height] = block.used;
    boxes.push_back(overlap({x - margin, y - margin, width + 2 * margin, height + 2 * margin}, map.area));
  }
  for (std::size_t before = 0; before != boxes.size();) {
    before = boxes.size();
    boxes = merged_once(std::move(boxes));
  }
  return boxes;
}

}  // namespace isohull::detail
