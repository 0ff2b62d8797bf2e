#pragma once

#include <functional>

#include "command.hpp"

namespace isohull::cli {

/// What geometry was made from.
struct Origin {
  std::string file;
  const Image* backdrop = nullptr;
  std::optional<Georeference> place{};
  const TileMap* map = nullptr;
};

/// The geometry in the format of the path's extension.
std::string render(const std::string& path, const Geometry& geometry, const Origin& origin);

using ContentFor = std::function<std::string(const std::string& path)>;

/// Writes `content_for(path)` to each path in turn, or with none, to standard output, which "-" also names.
/// No file is replaced until all have been written.
Status write_outputs(const std::vector<std::string>& paths, const ContentFor& content_for);

}  // namespace isohull::cli
