// The message of a late join. docs/formats.md has the format.
#include "codec/stored_options.hpp"
#include "debris/debris_codec.hpp"
#include "isohull/net.hpp"
#include "net/original_check.hpp"
#include "net/tile_list.hpp"
#include "world/world_state.hpp"

namespace isohull::detail::wire {
namespace {

constexpr std::size_t most_joined_game_bytes = 16 << 20;

// The bits of a join's flags.
constexpr unsigned has_original_bit = 1;
constexpr unsigned has_area_hash_bit = 2;
constexpr unsigned has_probes_bit = 4;
constexpr unsigned has_colours_bit = 8;
constexpr unsigned has_palette_bit = 16;

constexpr MessageKind join_without_layers = join_message.in_version(2);

/// What the joiner must have afterwards.
struct JoinCheck {
  bool has_original = false;
  Range tiles;
  /// The state hash of the tiles in the message.
  std::uint64_t sent_hash = 0;
  /// That of all `tiles`, if the sender could afford it.
  std::optional<std::uint64_t> area_hash{};
  /// Whether probes of the original follow. A message of version 1 has none.
  bool has_probes = false;
  /// Whether the sender's world has any, even if these tiles do not.
  bool has_colours = false;
  /// The colours of the sender's materials, where they are not the usual ones. Paint is blended over these.
  std::vector<NamedMaterial> palette{};

  void append_to(std::string& out, const Layout& layout) const {
    put_varint(out, (has_original ? has_original_bit : 0) | (area_hash ? has_area_hash_bit : 0) |
                        (has_probes ? has_probes_bit : 0) | (has_colours ? has_colours_bit : 0) |
                        (palette.empty() ? 0 : has_palette_bit));
    put_tile_range(out, layout, tiles);
    put(out, sent_hash);
    if (area_hash) put(out, *area_hash);
    if (palette.empty()) return;
    put_varint(out, palette.size());
    for (const auto& [id, name, colour] : palette) put(out, id, colour.red, colour.green, colour.blue);
  }

  static JoinCheck take(Reader& reader, const Layout& layout) {
    const std::uint64_t flags = reader.varint(has_original_bit | has_area_hash_bit | has_probes_bit |
                                              has_colours_bit | has_palette_bit);
    JoinCheck check;
    check.has_original = (flags & has_original_bit) != 0;
    check.has_probes = (flags & has_probes_bit) != 0;
    check.has_colours = (flags & has_colours_bit) != 0;
    check.tiles = take_tile_range(reader, layout);
    reader.get(check.sent_hash);
    if ((flags & has_area_hash_bit) != 0) reader.get(check.area_hash.emplace());
    if ((flags & has_palette_bit) != 0) check.palette.resize(reader.count(UINT8_MAX + 1));
    for (auto& [id, name, colour] : check.palette) reader.get(id, colour.red, colour.green, colour.blue);
    return check;
  }
};

std::vector<NamedMaterial> colours_unlike(const Layout& usual, const Layout& own) {
  std::vector<NamedMaterial> palette;
  for (int number = 0; number <= UINT8_MAX; ++number) {
    const auto id = static_cast<std::uint8_t>(number);
    if (own.plain_colour(id) != usual.plain_colour(id)) palette.push_back({id, {}, own.plain_colour(id)});
  }
  return palette;
}

void put_world_options(std::string& out, const WorldOptions& options) {
  put(out, options.bounds);
  put_varint(out, OptionCodec<>::format_of(options.shapes));
  OptionCodec<>::write(out, options.shapes);
}

Layout take_world_options(Reader& reader) {
  WorldOptions options;
  reader.get(options.bounds);
  const auto format = static_cast<std::uint32_t>(reader.varint(named_options_format));
  const Result<Options> shapes = guarded([&] { return OptionCodec<>::read(reader, format, ""); });
  if (shapes.status().code() == ErrorCode::unsupported)
    fail(ErrorCode::unsupported, "the sender's world has an option that needs a newer isohull");
  reader.expect(shapes.ok());
  options.shapes = *shapes;
  const Result<Layout> layout = Layout::make(options);
  reader.expect(layout.ok());
  return *layout;
}

/// A server need not make the triangles that its players draw, so the lists may differ. Nor need it show
/// materials that its players' worlds show by themselves.
void require_same_options(const WorldOptions& own, const WorldOptions& given) {
  const WorldOptions senders = showing_materials(given, own.shapes.with_materials);
  const auto refuse = [](std::string_view what) {
    fail(ErrorCode::invalid_argument, "the world and the sender's differ in their " + std::string(what));
  };
  if (own.bounds != senders.bounds) refuse("bounds");
  visit_options(
      [&](const OptionRow& row, const auto& ours, const auto& theirs) {
        if (row.is_stored && row.name != "emit" && ours != theirs) refuse("option " + std::string(row.name));
      },
      own.shapes, senders.shapes);
}

/// Those that the joiner may not have as they are now, row by row.
std::vector<TileCoord> tiles_to_offer(World& world, const Layout& layout, Range range, TileSource* original) {
  std::vector<TileCoord> tiles;
  if (original == nullptr) {
    require(check_tile_count(range));
    range.for_each_tile([&](TileCoord tile) { tiles.push_back(tile); });
    return tiles;
  }
  tiles = require(world.own_tiles(layout.area_of(range)));
  for (const TileCoord tile : require(original->stored_tiles(layout.area_of(range)))) {
    if (range.contains(Range::of(tile))) tiles.push_back(tile);
  }
  put_in_order(tiles);
  return tiles;
}

/// Whether the world would have the sender's hashes with these tiles in it.
bool would_match(World& world, const Layout& layout, std::span<const PlacedTile> tiles,
                 const JoinCheck& check) {
  std::uint64_t sent_hash = 0;
  for (const auto& [tile, content] : tiles) sent_hash += hash_of(Range::of(tile), content);
  if (sent_hash != check.sent_hash) return false;
  if (!check.has_original || !check.area_hash) return true;
  std::optional<std::uint64_t> area_hash = affordable_state_hash(world, layout, check.tiles);
  if (!area_hash) return true;
  for (const auto& [tile, content] : tiles) *area_hash -= hash_of(Range::of(tile), require(world.peek(tile)));
  return *area_hash + sent_hash == *check.area_hash;
}

void take_over(WorldState& world, const JoinCheck& check, std::span<const PlacedTile> tiles,
               std::span<Debris> debris) {
  const Layout coloured =
      check.palette.empty() ? world.layout : require(Layout::make(world.layout.options(), check.palette));
  require(world.samples.transact([&] {
    const bool lacks_the_rest =
        !check.has_original && !world.samples.has_source() && check.tiles != world.layout.tiles();
    if (check.has_colours) world.samples.note_colours();
    if (lacks_the_rest) world.samples.forget_assumed_tiles();
    for (const auto& [tile, content] : tiles) world.samples.overwrite(tile, content);
    world.debris->replace_all(debris);
  }));
  world.layout = coloured;
  DebrisData::link(debris, world.link);
}

}  // namespace
}  // namespace isohull::detail::wire

namespace isohull {

using namespace detail;
using namespace detail::wire;

Result<std::vector<std::byte>> encode_join(World& world, const JoinOptions& options) {
  return guarded([&] {
    const Layout layout = require(Layout::make(world.options()));
    const Rect area = options.area.value_or(world.options().bounds);
    require(check_size(area));
    if (options.game_data.size() > most_joined_game_bytes)
      fail(ErrorCode::too_large, "the game data of a join may have at most 16 MiB");
    JoinCheck check{options.original != nullptr, layout.needed_for(layout.tiles_of(Range::of(area)))};
    check.has_probes = check.has_original;
    check.has_colours = world.has_colours();
    check.palette = colours_unlike(layout, WorldState::of(world).layout);
    if (check.has_original) check.area_hash = affordable_state_hash(world, layout, check.tiles);

    Allowance allowance(options.limits.max_bytes);
    TileListWriter list(layout, allowance);
    for (const TileCoord tile : tiles_to_offer(world, layout, check.tiles, options.original)) {
      const Tile content = require(world.peek(tile));
      Tile base;
      if (check.has_original) {
        base = require(normalised(layout, tile, require(options.original->read(tile))));
        if (TileData::are_equal(base, content)) continue;
      }
      list.add(tile, content, base);
      check.sent_hash += hash_of(Range::of(tile), content);
    }

    std::string body;
    put_world_options(body, world.options());
    check.append_to(body, layout);
    if (check.has_probes) put_probes(body, layout, *options.original);
    list.append_to(body);
    put_compressed(body, encode_debris_list(layout, options.debris, allowance));
    put_compressed(body, as_text(options.game_data));
    const bool has_layers = list.has_layers() || check.has_colours || !check.palette.empty();
    return seal(has_layers ? join_message : join_without_layers, body);
  });
}

Result<WorldOptions> world_options_of(std::span<const std::byte> join) {
  return guarded([&] {
    Reader reader = unseal(join_message, join);
    return WorldOptions(take_world_options(reader).options());
  });
}

Result<Joined> apply_join(Engine& engine, World& world, std::span<const std::byte> join,
                          const MessageLimits& limits) {
  return guarded([&] {
    Reader reader = unseal(join_message, join);
    require_same_options(world.options(), take_world_options(reader).options());
    const Layout layout = require(Layout::make(world.options()));
    const JoinCheck check = JoinCheck::take(reader, layout);
    const bool fits_original = !check.has_probes || fits_probes(reader, world, layout);

    Allowance allowance(limits.max_bytes);
    const auto base_of = [&](TileCoord tile) {
      return check.has_original ? require(world.peek(tile)) : Tile();
    };
    const std::vector<PlacedTile> tiles = take_tile_list(reader, layout, allowance, base_of);
    if (!fits_original || !would_match(world, layout, tiles, check)) {
      reader.expect(check.has_original);
      fail(ErrorCode::invalid_argument,
           "the world is not the original that the join message was made for: it has another map, generator "
           "or "
           "seed, or has been edited");
    }
    const std::string debris = take_compressed(reader, most_debris_list_bytes);
    Joined joined;
    joined.game_data = copy_of_bytes(take_compressed(reader, most_joined_game_bytes));
    reader.expect(reader.left() == 0);
    joined.debris = decode_debris_list(engine, layout, reader.over(debris), allowance);
    take_over(WorldState::of(world), check, tiles, joined.debris);
    return joined;
  });
}

}  // namespace isohull
