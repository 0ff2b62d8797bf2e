// Points in the forms that people have them in. docs/formats.md lists those.
#pragma once

#include <nlohmann/json.hpp>

#include "isohull/shapes.hpp"

namespace isohull::cli {

class PointFile {
 public:
  /// It throws a `StatusError` that names the file, and the place of a mistake.
  explicit PointFile(const std::string& path);

  const std::vector<FreeLine>& lines() const { return lines_; }
  /// How the lines form shapes, in order: each has one line, and then this many holes.
  const std::vector<std::size_t>& hole_counts() const { return hole_counts_; }

  /// The file's GeoJSON with these subsets of its lines in their places. It throws if it was not GeoJSON.
  std::string to_geojson(std::span<const FreeLine> lines) const;

 private:
  void parse(const std::string& text);
  void read_object(const std::string& text);
  void read_geojson(const nlohmann::json& object, const nlohmann::json::json_pointer& place);
  void read_coordinates(const std::string& type, const nlohmann::json::json_pointer& place);

  std::string path_;
  nlohmann::json document_;
  std::vector<FreeLine> lines_;
  std::vector<std::size_t> hole_counts_;
  bool is_geojson_ = false;
  /// In GeoJSON, where each line's list is.
  std::vector<nlohmann::json::json_pointer> places_;
};

}  // namespace isohull::cli
