#include "debris/marking.hpp"

namespace isohull::detail {

void MarkWriter::change(Range run, std::uint8_t added, std::uint8_t removed) {
  assert(run.height() == 1);
  layout_.tiles_of(run).for_each_tile([&](TileCoord tile) {
    const Tile* content = samples_.find(tile);
    if (content == nullptr) return;
    auto found = changed_.find(tile);
    if (found == changed_.end())
      found = changed_.emplace(tile, TileData::unpack(*content, layout_.tile_size())).first;
    TilePlanes& planes = found->second;
    const Range square = layout_.square_of(tile);
    const Range part = run & square & layout_.samples();
    const std::span marks = planes.layers.add(Layer::marks, planes.samples.size());
    for (std::uint8_t& mark : marks.subspan(planes.index(part.left - square.left, part.top - square.top),
                                            static_cast<std::size_t>(part.width())))
      mark = static_cast<std::uint8_t>((mark & ~removed) | added);
  });
}

void MarkWriter::write() {
  // Neither the shapes nor the picture show marks.
  for (auto& [tile, planes] : changed_)
    samples_.replace(tile, normalised(layout_, tile, std::move(planes)), {});
  changed_.clear();
}

}  // namespace isohull::detail
