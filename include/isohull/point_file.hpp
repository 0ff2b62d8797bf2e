/// @file
/// Lines and rings from JSON and GeoJSON, as `isohull simplify` reads them. Link isohull::io for these.
/// docs/formats.md lists the forms.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "isohull/shapes.hpp"

namespace isohull {

/// The points of one file. It never changes, so copies are cheap and any number of threads may read it at
/// once.
class PointFile {
 public:
  /// The path "-" means standard input. A mistake gives `ErrorCode::corrupt`, with its place in the file.
  static Result<PointFile> read(const std::filesystem::path& path);

  /// In the file's order.
  std::span<const FreeLine> lines() const;
  /// How the lines form shapes, in order: each has one line, and then this many holes.
  std::span<const std::size_t> hole_counts() const;
  /// A sentence for a key that was ignored and looks like a mistake.
  std::span<const std::string> notes() const;

  /// The file's GeoJSON with other lines in place of its own. Each must be a subset of the points of the line
  /// that it replaces, or this gives `ErrorCode::invalid_argument`. A file that was not GeoJSON gives
  /// `ErrorCode::unsupported`.
  Result<std::string> to_geojson(std::span<const FreeLine> lines) const;

 private:
  struct Data;
  explicit PointFile(std::shared_ptr<const Data> data) : data_(std::move(data)) {}
  std::shared_ptr<const Data> data_;
};

}  // namespace isohull
