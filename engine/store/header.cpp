#include "store/header.hpp"

#include "codec/stored_options.hpp"
#include "store/bytes.hpp"

namespace isohull::detail::store {
namespace {

constexpr std::string_view magic = "ISOHULLW";
constexpr std::uint32_t newest_format = packed_format;
constexpr std::size_t longest_generator_name = 4096;
constexpr int most_shards = 65536;
constexpr std::int64_t most_pages = 1 << 24;
constexpr int page_width = 4096;
constexpr int most_tiles_along_a_page = 64;

/// A view of 720 px needs up to ten rows of the usual tiles, which lie in two rows of pages if those have
/// nine.
int page_height(FileKind kind) { return kind == FileKind::packed ? 1152 : 1024; }

static_assert(sizeof(Rect) == 16 && sizeof(Shard) == 8);

struct StoredRoot {
  std::string bytes;
  Root root{};
  bool is_whole = false;
};

StoredRoot read_root_once(ByteSource& file) {
  file.forget_read_ahead();
  StoredRoot stored{
      file.read(0, static_cast<std::size_t>(std::min<std::uint64_t>(file.length(), Root::size)))};
  if (stored.bytes.size() < Root::size || !stored.bytes.starts_with(magic)) return stored;
  Root& root = stored.root;
  std::uint64_t expected = 0;
  Reader(std::string_view(stored.bytes).substr(magic.size()), "the header")
      .get(root.format, root.geometry_version, root.length, root.directory, root.pages_left, root.saves,
           expected);
  stored.is_whole =
      checksum(0, stored.bytes.substr(0, Root::size - sizeof(expected))) == expected && root.format > 0;
  return stored;
}

/// A reader may meet the root half overwritten by a save, so it believes damage only if that stays the same.
StoredRoot read_root(ByteSource& file) {
  StoredRoot stored = read_root_once(file);
  for (std::string earlier; !stored.is_whole && stored.bytes != earlier;) {
    earlier = stored.bytes;
    stored = read_root_once(file);
  }
  if (stored.is_whole && stored.root.format > newest_format) {
    fail(ErrorCode::unsupported, file.name() + ": the file has the newer format version " +
                                     std::to_string(stored.root.format) + ", and this isohull reads up to " +
                                     std::to_string(newest_format));
  }
  return stored;
}

}  // namespace

std::optional<Root> Root::read_if_whole(ByteSource& file) {
  const StoredRoot stored = read_root(file);
  return stored.is_whole ? std::optional(stored.root) : std::nullopt;
}

Root Root::read(ByteSource& file) {
  const auto [bytes, root, is_whole] = read_root(file);
  if (bytes.empty()) fail(ErrorCode::corrupt, file.name() + ": the file is empty");
  if (!magic.starts_with(bytes.substr(0, magic.size()))) {
    fail(ErrorCode::corrupt, file.name() +
                                 ": not an isohull world file; if it was one, isohull salvage recovers all "
                                 "that can still be read");
  }
  if (bytes.size() < size)
    fail_naming_salvage(file.name(), "the file is truncated: its header is incomplete");
  if (!is_whole) fail_as_damaged(file.name(), "the header has a wrong checksum");
  if (const std::uint64_t length = file.length(); length < root.length)
    fail_naming_salvage(file.name(), "the file is truncated: it has " + std::to_string(length) + " of its " +
                                         std::to_string(root.length) + " bytes");
  return root;
}

void Root::require_finished(const std::string& file_name) const {
  if (pages_left > 0)
    fail(ErrorCode::corrupt,
         file_name + ": the file is unfinished; run the command that was making it again");
}

std::string Root::encode() const {
  std::string bytes(magic);
  put(bytes, format, geometry_version, length, directory, pages_left, saves);
  put(bytes, checksum(0, bytes));
  return bytes;
}

void Root::publish(ByteSink& file) const {
  file.sync();
  file.write(0, encode());
}

void require_inside(const Layout& layout, Rect area) {
  if (area.width > 0 && area.height > 0 && layout.samples().contains(Range::of(area))) return;
  const auto spelt = [](Rect rect) {
    std::string text = std::to_string(rect.x);
    for (const int number : {rect.y, rect.width, rect.height})
      text.append(",").append(std::to_string(number));
    return text;
  };
  fail(ErrorCode::invalid_argument, "the region " + spelt(area) +
                                        " is empty or reaches outside the world, which is " +
                                        spelt(layout.options().bounds));
}

Settings::Settings(const WorldPlan& plan, std::string generator_name, std::optional<Recipe> recipe,
                   FileKind kind)
    : kind_(kind),
      plan_(plan),
      recipe_(std::move(recipe)),
      layout_(require(Layout::make(plan.world, materials()))),
      generator_name_(std::move(generator_name)),
      page_columns_(std::clamp(page_width / layout_.tile_size(), 1, most_tiles_along_a_page)),
      page_rows_(std::clamp(page_height(kind) / layout_.tile_size(), 1, most_tiles_along_a_page)),
      pages_across_((layout_.tiles().width() + page_columns_ - 1) / page_columns_),
      pages_down_((layout_.tiles().height() + page_rows_ - 1) / page_rows_) {
  plan_.world = layout_.options();
  plan_.region = plan.region.value_or(plan.world.bounds);
  if (*plan_.region != plan.world.bounds) require_inside(layout_, *plan_.region);
  if (plan.shard.index < 0 || plan.shard.index >= plan.shard.count || plan.shard.count > most_shards)
    fail(ErrorCode::invalid_argument, "shard K of N needs K from 0 to N - 1, and N at most 65536");
  if (generator_name_.size() > longest_generator_name)
    fail(ErrorCode::invalid_argument, "a generator's name may have at most 4096 bytes");
  if (pages_across_ * pages_down_ > most_pages)
    fail(ErrorCode::too_large, "a world of this size needs larger tiles; 32 px or more suit any size");
}

std::string Settings::encode() const {
  std::string bytes;
  if (kind_ == FileKind::packed) put_varint(bytes, oldest_format());
  if (recipe_) put_sized(bytes, as_text(recipe_->bytes()));
  put(bytes, plan_.world.bounds, plan_.region.value_or(Rect{}), plan_.shard);
  OptionCodec<>::write(bytes, plan_.world.shapes);
  return bytes.append(generator_name_);
}

std::uint32_t Settings::oldest_format() const {
  assert(!recipe_ || plan_.world.shapes.with_materials);  // So it has named options.
  return recipe_ ? recipe_format : OptionCodec<>::format_of(plan_.world.shapes);
}

Settings Settings::decode(std::string_view bytes, std::uint32_t format, const std::string& file_name) {
  Reader reader(bytes, file_name, "the settings block");
  const FileKind kind = format == packed_format ? FileKind::packed : FileKind::unpacked;
  if (kind == FileKind::packed) format = static_cast<std::uint32_t>(reader.varint(recipe_format));
  reader.expect(format > 0);
  std::optional<Recipe> recipe;
  if (format == recipe_format) {
    Result<Recipe> decoded = Recipe::decode(std::as_bytes(std::span(reader.take_sized())));
    reader.expect(decoded.status().code() != ErrorCode::corrupt);
    if (!decoded) fail(decoded.status().code(), file_name + ": " + decoded.status().message());
    recipe = *std::move(decoded);
  }
  WorldPlan plan;
  reader.get(plan.world.bounds, plan.region.emplace(), plan.shard);
  plan.world.shapes = OptionCodec<>::read(reader, format, file_name);
  reader.expect(!recipe || plan.world.shapes.with_materials);
  Result<Settings> settings =
      guarded([&] { return Settings(plan, std::string(reader.take(reader.left())), recipe, kind); });
  if (!settings) fail_as_damaged(file_name, settings.status().message());
  return *std::move(settings);
}

std::uint32_t Settings::page_of(TileCoord tile) const {
  const Range all = layout_.tiles();
  return static_cast<std::uint32_t>((tile.row - all.top) / page_rows_ * pages_across_ +
                                    (tile.column - all.left) / page_columns_);
}

Range Settings::tiles_of(std::uint32_t page) const {
  const Range all = layout_.tiles();
  const std::int64_t left = all.left + page % pages_across_ * page_columns_;
  const std::int64_t top = all.top + page / pages_across_ * page_rows_;
  return Range{left, top, left + page_columns_, top + page_rows_} & all;
}

std::vector<std::uint32_t> Settings::pages_of(Range tiles) const {
  std::vector<std::uint32_t> pages;
  if (tiles.is_empty()) return pages;
  const Rect area = tiles.to_rect();
  const std::int64_t first = page_of({area.x, area.y});
  const std::int64_t across = page_of({area.x + area.width - 1, area.y}) - first + 1;
  const std::int64_t down = (page_of({area.x, area.y + area.height - 1}) - first) / pages_across_ + 1;
  for (std::int64_t index = 0; index < across * down; ++index)
    pages.push_back(static_cast<std::uint32_t>(first + index / across * pages_across_ + index % across));
  return pages;
}

std::vector<std::uint32_t> Settings::planned_pages() const {
  const std::vector<std::uint32_t> all = pages_of(region_tiles());
  std::vector<std::uint32_t> pages;
  for (std::int64_t index = plan_.shard.index; index < std::ssize(all); index += plan_.shard.count)
    pages.push_back(all[static_cast<std::size_t>(index)]);
  return pages;
}

Settings settings_for(WorldPlan plan, const Generator& generator, FileKind kind) {
  plan.world = showing_materials(plan.world, GeneratedTiles(plan.world, generator).has_materials());
  return {plan, generator.name, generator.fill ? generator.recipe : std::nullopt, kind};
}

}  // namespace isohull::detail::store
