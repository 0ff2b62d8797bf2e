// A map's own file with the shapes added, so that all else in it stays as it was.
#include <sstream>

#include "formats/maps/document.hpp"
#include "formats/tile_map/map_data.hpp"
#include "isohull/io.hpp"
#include "platform/file.hpp"

namespace isohull::detail {
namespace {

class MapCopy {
 public:
  MapCopy(const TileMapData& map, std::filesystem::path path) : map_(map), path_(std::move(path)) {}

#ifdef ISOHULL_HAS_TMX
  std::string as_xml(const Geometry& geometry) const {
    pugi::xml_document document;
    parse_xml(map_.content, document);
    pugi::xml_node root = document.document_element();
    constexpr const char* paths =
        "//tileset/@source | //image/@source | //object/@template | //property[@type='file']/@value";
    for (const pugi::xpath_node& found : root.select_nodes(paths))
      found.attribute().set_value(moved(found.attribute().value()).c_str());

    TiledLayers layers = layers_of(geometry, TiledFormat::xml, root.attribute("nextlayerid").as_int(),
                                   root.attribute("nextobjectid").as_int());
    const std::string added = layers.take();
    root.append_buffer(added.data(), added.size());
    for (const auto& [key, id] :
         {std::pair{"nextlayerid", layers.next_layer()}, {"nextobjectid", layers.next_object()}}) {
      root.remove_attribute(key);
      root.append_attribute(key).set_value(id);
    }
    std::ostringstream text;
    text << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    document.save(text, " ", pugi::format_indent | pugi::format_no_declaration, pugi::encoding_utf8);
    return text.str();
  }
#endif

  std::string as_json(const Geometry& geometry) const {
    nlohmann::json root = parse_json_file(map_.content);
    move_paths(root);
    const Members members(root, "the map");
    TiledLayers layers = layers_of(geometry, TiledFormat::json, members.whole("nextlayerid", 0, INT32_MAX, 0),
                                   members.whole("nextobjectid", 0, INT32_MAX, 0));
    for (nlohmann::json& layer : parse_json_file(fmt::format("[{}]", layers.take())))
      root["layers"].push_back(std::move(layer));
    root["nextlayerid"] = layers.next_layer();
    root["nextobjectid"] = layers.next_object();
    return json_text(root) + "\n";
  }

 private:
  /// A map from before Tiled kept its next ids may still have some, so ours then start well above.
  TiledLayers layers_of(const Geometry& geometry, TiledFormat format, int next_layer, int next_object) const {
    constexpr int above_any_old_id = 100'000;
    const auto first_free = [](int next) { return next > 0 ? next : above_any_old_id; };
    const Rect crop = map_.crop.value_or(Rect{});
    TiledLayers layers(format, {-crop.x * units_per_pixel, -crop.y * units_per_pixel}, first_free(next_layer),
                       first_free(next_object));
    layers.add_lists(geometry);
    return layers;
  }

  std::string moved(const std::string& named) const {
    const bool is_relative = !named.empty() && !named.starts_with('/') && named.find(':') == named.npos;
    return is_relative ? reference_to(path_beside(map_.file, named), path_) : named;
  }

  /// The parser has limited the depth.
  void move_paths(nlohmann::json& value) const {
    if (!value.is_structured()) return;
    const bool is_file_property = value.contains("type") && value["type"] == "file";
    for (const char* key : {"source", "image", "template", is_file_property ? "value" : ""}) {
      if (value.contains(key) && value[key].is_string()) value[key] = moved(value[key]);
    }
    // The members of a property's class are the user's own, whatever they are called.
    if (value.contains("propertytype")) return;
    for (nlohmann::json& inner : value) move_paths(inner);
  }

  const TileMapData& map_;
  std::filesystem::path path_;
};

}  // namespace
}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Result<std::string> to_tiled(const Geometry& geometry, const TileMap& map,
                             const std::filesystem::path& path) {
  return guarded([&] {
    const TileMapData& data = TileMapData::of(map);
    if (data.is_ldtk) return extension_of(path) == ".tmx" ? to_tiled(geometry) : to_tiled_json(geometry);
    const bool is_xml = format_of_document(data.content) == TiledFormat::xml;
    if (is_xml != (extension_of(path) == ".tmx")) {
      fail(ErrorCode::unsupported,
           fmt::format("{} keeps its own format, so write a {} file; Tiled converts between the two",
                       name_of(data.file), is_xml ? ".tmx" : ".tmj"));
    }
    const MapCopy copy(data, path);
#ifdef ISOHULL_HAS_TMX  // Otherwise no such map was read.
    if (is_xml) return copy.as_xml(geometry);
#endif
    return copy.as_json(geometry);
  });
}

}  // namespace isohull
