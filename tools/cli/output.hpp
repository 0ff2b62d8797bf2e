#pragma once

#include <functional>

#include "command.hpp"

namespace isohull::cli {

/// The geometry in the format of the path's extension. `source` names what it was made from, and `backdrop`
/// may be null.
std::string render(const std::string& path, const Geometry& geometry, const std::string& source,
                   const Image* backdrop);

/// Writes `content_for(path)` to each path, or with none, to standard output, which "-" also names. No file
/// is replaced until all have been written.
Status write_outputs(const std::vector<std::string>& paths,
                     const std::function<std::string(const std::string&)>& content_for);

}  // namespace isohull::cli
