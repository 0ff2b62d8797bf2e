#include "formats/maps/document.hpp"

#include "geometry/failure.hpp"
#include "isohull/sprites.hpp"
#include "platform/file.hpp"

namespace isohull::detail {

using nlohmann::json;

TiledFormat format_of_document(std::string_view content) {
  if (content.empty()) fail(ErrorCode::corrupt, "the file is empty");
  const std::size_t first_mark = content.find_first_of("<{");
  if (first_mark == content.npos)
    fail(ErrorCode::corrupt, "it is neither XML nor JSON, so it is not a file of Tiled or LDtk");
  return content[first_mark] == '<' ? TiledFormat::xml : TiledFormat::json;
}

#ifdef ISOHULL_HAS_TMX

namespace {

json attributes_of(const pugi::xml_node& element) {
  json object = json::object();
  for (const pugi::xml_attribute& attribute : element.attributes())
    object[attribute.name()] = attribute.value();
  return object;
}

/// With no encoding, each cell is an element.
json cells_of(const pugi::xml_node& element, bool is_encoded) {
  if (is_encoded) return element.text().get();
  json cells = json::array();
  for (const pugi::xml_node& tile : element.children("tile"))
    cells.push_back(tile.attribute("gid").as_ullong());
  return cells;
}

void add_cells(const pugi::xml_node& data, json& layer) {
  layer["encoding"] = data.attribute("encoding").value();
  layer["compression"] = data.attribute("compression").value();
  const bool is_encoded = layer["encoding"] != "";
  for (const pugi::xml_node& chunk : data.children("chunk")) {
    layer["chunks"].push_back(attributes_of(chunk));
    layer["chunks"].back()["data"] = cells_of(chunk, is_encoded);
  }
  if (!layer.contains("chunks")) layer["data"] = cells_of(data, is_encoded);
}

/// A text of several lines is the element's content.
json properties_as_json(const pugi::xml_node& element) {
  json properties = json::array();
  for (const pugi::xml_node& property : element.children("property")) {
    const char* value = property.attribute("value").as_string(property.text().get());
    properties.push_back({{"name", property.attribute("name").value()}, {"value", value}});
  }
  return properties;
}

json element_as_json(const pugi::xml_node& element);

/// `kind` is the name of the element that `object` stands for.
void add_child(std::string_view kind, const pugi::xml_node& child, json& object) {
  const std::string name = child.name();
  if (kind == "template" || (kind == "tile" && name == "objectgroup") || name == "tileoffset") {
    object[name] = element_as_json(child);
  } else if (name == "layer" || name == "group" || name == "objectgroup" || name == "imagelayer") {
    object["layers"].push_back(element_as_json(child));
  } else if (name == "tileset" || name == "tile" || name == "object") {
    object[name + "s"].push_back(element_as_json(child));
  } else if (name == "data") {
    add_cells(child, object);
  } else if (name == "image") {
    object["image"] = child.attribute("source").value();
    if (!child.attribute("width").empty()) object["imagewidth"] = child.attribute("width").value();
    if (!child.attribute("height").empty()) object["imageheight"] = child.attribute("height").value();
    object["transparentcolor"] = child.attribute("trans").value();
  } else if (name == "properties") {
    object[name] = properties_as_json(child);
  } else if (name == "animation" && child.child("frame")) {
    object[name] = json::array({attributes_of(child.child("frame"))});
  } else if (name == "polygon" || name == "polyline") {
    object[name] = child.attribute("points").value();
  } else if (name == "ellipse" || name == "capsule" || name == "point" || name == "text") {
    object[name] = true;
  }
}

json element_as_json(const pugi::xml_node& element) {
  json object = attributes_of(element);
  for (const char* list : {"layers", "tilesets", "tiles", "chunks", "objects"}) object.erase(list);
  const std::string_view kind = element.name();
  if (kind != "tile" && kind != "object") object["type"] = kind == "layer" ? "tilelayer" : kind;
  for (const pugi::xml_node& child : element.children()) {
    if (child.type() == pugi::node_element) add_child(kind, child, object);
  }
  return object;
}

}  // namespace

json parse_tiled_document(const std::string& content) {
  if (format_of_document(content) == TiledFormat::json) return parse_json_file(content);
  pugi::xml_document document;
  parse_xml(content, document);
  return element_as_json(document.document_element());
}

#else

json parse_tiled_document(const std::string& content) {
  if (format_of_document(content) == TiledFormat::json) return parse_json_file(content);
  fail(ErrorCode::unsupported,
       "reading Tiled's XML needs pugixml, and isohull was built without it; save maps as .tmj and tilesets "
       "as .tsj");
}

#endif

json read_tiled_document(const std::filesystem::path& file) {
  const std::string content = require(read_whole_file(file));
  json document;
  naming_file(file, [&] { document = parse_tiled_document(content); });
  return document;
}

}  // namespace isohull::detail
