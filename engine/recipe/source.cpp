#include "recipe/source.hpp"

#include <algorithm>
#include <cmath>

#include "isohull/sheets.hpp"
#include "recipe/place.hpp"
#include "tiles/bytes.hpp"

namespace isohull::detail::recipe {
namespace {

constexpr std::string_view recipe_magic = "IHR";
/// What a value counts towards `most_source_bytes`, besides its key and its text.
constexpr std::size_t bytes_of_a_value = 8;
/// The tag of a whole number. The others are those of `Tree::Kind`.
constexpr std::uint64_t whole_tag = 4;

class DocumentCopier {
 public:
  explicit DocumentCopier(const Document& document) : document_(document) {}

  Tree copy(Document::Node node, std::string key, const std::string& path, int depth) {
    if (depth > deepest_nesting) refuse_as_large(path, "it is nested over 64 deep");
    Tree tree{.key = std::move(key)};
    const Document::Kind kind = document_.kind(node);
    if (kind == Document::Kind::other) refuse_at(path, "it must be a number, a text, a list or an object");
    if (kind == Document::Kind::number) {
      tree.number = document_.number(node);
      if (!(std::abs(tree.number) <= largest_number))
        refuse_at(path, "a number must be within 1,000,000,000 of 0");
    } else if (kind == Document::Kind::text) {
      tree.kind = Tree::Kind::text;
      tree.text = document_.text(node);
    }
    bytes_ += bytes_of_a_value + tree.key.size() + tree.text.size();
    if (bytes_ > most_source_bytes) refuse_as_large("", "it takes over 1 MiB");
    if (kind == Document::Kind::list) copy_items(node, tree, path, depth + 1);
    if (kind == Document::Kind::object) copy_members(node, tree, path, depth + 1);
    return tree;
  }

 private:
  void copy_items(Document::Node node, Tree& list, const std::string& path, int depth) {
    list.kind = Tree::Kind::list;
    for (const Document::Entry& item : document_.entries(node))
      list.children.push_back(copy(item.node, "", item_path(path, list.children.size()), depth));
  }

  void copy_members(Document::Node node, Tree& object, const std::string& path, int depth) {
    object.kind = Tree::Kind::object;
    std::map<std::string, Document::Node> sorted;
    for (const Document::Entry& member : document_.entries(node)) sorted[member.key] = member.node;
    for (const auto& [key, member] : sorted) {
      if (key != "note" && key != "$schema" && document_.kind(member) != Document::Kind::other)
        object.children.push_back(copy(member, key, member_path(path, key), depth));
    }
  }

  const Document& document_;
  std::size_t bytes_ = 0;
};

void put_tree(std::string& out, const Tree& tree) {
  if (tree.kind == Tree::Kind::number && tree.number == std::floor(tree.number)) {
    wire::put_varint(out, whole_tag);
    return wire::put_signed(out, static_cast<std::int64_t>(tree.number));
  }
  wire::put(out, tree.kind);
  if (tree.kind == Tree::Kind::number) return wire::put(out, tree.number);
  if (tree.kind == Tree::Kind::text) return wire::put_sized(out, tree.text);
  wire::put_varint(out, tree.children.size());
  for (const Tree& child : tree.children) {
    if (tree.kind == Tree::Kind::object) wire::put_sized(out, child.key);
    put_tree(out, child);
  }
}

void get_tree(wire::Reader& in, Tree& tree, int depth, std::size_t& values_left) {
  in.expect(depth <= deepest_nesting && values_left-- > 0);
  const std::uint64_t tag = in.varint(whole_tag);
  tree.kind = tag == whole_tag ? Tree::Kind::number : static_cast<Tree::Kind>(tag);
  if (tag == whole_tag) {
    tree.number = static_cast<double>(in.signed_varint());
  } else if (tree.kind == Tree::Kind::number) {
    in.get(tree.number);
  } else if (tree.kind == Tree::Kind::text) {
    tree.text = in.take_sized();
  } else {
    for (std::size_t left = in.count(in.left()); left > 0; --left) {
      Tree child;
      if (tree.kind == Tree::Kind::object) {
        child.key = in.take_sized();
        in.expect(tree.children.empty() || tree.children.back().key < child.key);
      }
      get_tree(in, child, depth + 1, values_left);
      tree.children.push_back(std::move(child));
    }
  }
  in.expect(std::abs(tree.number) <= largest_number);
}

void put_picture(std::string& out, const Picture& picture) {
  wire::put_varint(out, static_cast<std::uint64_t>(picture.width));
  wire::put_varint(out, static_cast<std::uint64_t>(picture.height));
  for (auto run = picture.pixels.begin(); run != picture.pixels.end();) {
    const auto end = std::find_if(run, picture.pixels.end(), [&](Rgba pixel) { return pixel != *run; });
    wire::put_varint(out, static_cast<std::uint64_t>(end - run));
    wire::put(out, *run);
    run = end;
  }
}

Picture get_picture(wire::Reader& in, std::size_t& pixels_left) {
  const std::size_t width = in.count(largest_picture);
  const std::size_t height = in.count(largest_picture);
  const std::size_t count = width * height;
  in.expect(count > 0 && count <= pixels_left);
  pixels_left -= count;
  Picture picture{static_cast<int>(width), static_cast<int>(height), {}};
  while (picture.pixels.size() < count) {
    const std::size_t length = in.count(count - picture.pixels.size());
    Rgba pixel;
    in.get(pixel);
    picture.pixels.insert(picture.pixels.end(), length, pixel);
  }
  return picture;
}

}  // namespace

Tree tree_of(const Document& document) { return DocumentCopier(document).copy(document.root(), "", "", 0); }

std::string encode(const Source& source) {
  std::string out(recipe_magic);
  wire::put_varint(out, format_version);
  put_tree(out, source.root);
  wire::put_varint(out, source.pictures.size());
  for (const auto& [name, picture] : source.pictures) {
    wire::put_sized(out, name);
    put_picture(out, picture);
  }
  wire::put(out, wire::checksum(0, out));
  return out;
}

Source decode(std::string_view bytes) {
  wire::Reader whole(bytes, "the recipe");
  std::uint64_t checksum = 0;
  whole.expect(bytes.starts_with(recipe_magic) && bytes.size() > sizeof checksum);
  const std::string_view content = whole.take(bytes.size() - sizeof checksum);
  whole.get(checksum);
  whole.expect(checksum == wire::checksum(0, content));

  wire::Reader in = whole.over(content);
  in.take(recipe_magic.size());
  if (in.varint() != format_version) fail(ErrorCode::unsupported, "the recipe needs a newer isohull");
  Source source;
  std::size_t values_left = most_source_bytes / bytes_of_a_value;
  get_tree(in, source.root, 0, values_left);
  std::size_t pixels_left = most_picture_pixels;
  for (std::size_t left = in.count(in.left()); left > 0; --left) {
    const std::string name(in.take_sized());
    source.pictures[name] = get_picture(in, pixels_left);
  }
  in.expect(in.left() == 0);
  return source;
}

}  // namespace isohull::detail::recipe
