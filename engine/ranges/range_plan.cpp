#include "ranges/range_plan.hpp"

#include <algorithm>

#include "geometry/sorting.hpp"

namespace isohull::detail::store {
namespace {

/// Enough for the root and the settings, with a recipe like those that are bundled.
constexpr std::uint64_t opening_guess = 4 << 10;
/// The ending of a save is fetched in one piece, up to this size.
constexpr std::uint64_t longest_ending = 1 << 20;
constexpr std::uint64_t bytes_of_an_entry = 4;
/// An edited tile seldom packs worse than this.
constexpr std::uint64_t samples_a_byte = 8;
/// A request costs about as much time as this many bytes, so smaller gaps are fetched too. They hold the
/// tiles above and below those that are wanted, which are likely to be wanted next.
constexpr std::uint64_t widest_fetched_gap = 32 << 10;
/// Tiles that were written in one go into one row of pages are a strip. A view's part of it is one request,
/// even where it needs nothing from most of its columns.
constexpr std::uint64_t widest_gap_in_a_strip = 128 << 10;

std::uint64_t end_of(ByteRange range) { return range.offset + range.size; }

/// One round's ranges.
class Round {
 public:
  explicit Round(SuppliedBytes& bytes) : bytes_(bytes) {}

  /// A block that lies past the end is left for its reader to report. A strip is named by its top row.
  void want_block(std::uint64_t offset, std::uint64_t guessed_size, std::uint64_t most_bytes,
                  std::optional<std::int64_t> strip = std::nullopt) {
    const std::uint64_t room = bytes_.length() - std::min(offset, bytes_.length());
    if (room < block_header_size) return;
    std::uint64_t size = std::max<std::uint64_t>(guessed_size, block_header_size);
    if (bytes_.lacking({offset, block_header_size}).size == 0) {
      const std::string header = bytes_.read(offset, block_header_size);
      size = claimed_block_size(header, std::min(room, block_header_size + most_bytes)).value_or(0);
      if (size == 0)
        fail_as_damaged(bytes_.name(),
                        "the block at byte " + std::to_string(offset) + " has an impossible header");
    }
    if (const ByteRange range = bytes_.lacking({offset, size}); range.size > 0)
      ranges_[range.offset] = {end_of(range), strip};
  }

  bool is_empty() const { return ranges_.empty(); }

  std::vector<ByteRange> merged() const {
    std::vector<ByteRange> list;
    std::optional<std::int64_t> strip;
    for (const auto& [offset, wanted] : ranges_) {
      const std::uint64_t widest_gap =
          strip && strip == wanted.strip ? widest_gap_in_a_strip : widest_fetched_gap;
      if (list.empty() || offset > end_of(list.back()) + widest_gap) list.push_back({offset, 0});
      list.back().size = std::max(list.back().size, wanted.end - list.back().offset);
      strip = wanted.strip;
    }
    return list;
  }

 private:
  struct Wanted {
    std::uint64_t end = 0;
    std::optional<std::int64_t> strip;
  };

  SuppliedBytes& bytes_;
  /// By offset.
  std::map<std::uint64_t, Wanted> ranges_;
};

/// A block ends by the next one that its page knows of. One that was written in one go ends right there, but
/// after a save, which makes it stale, anything may lie between.
void want_tiles(Round& round, Container& file, std::uint32_t number, Range tiles) {
  Page page = file.page(number);
  std::vector<std::uint64_t> starts{file.entry_of_page(number).value};
  for (const Entry& entry : page.entries) {
    if (entry.kind == Entry::Kind::block) starts.push_back(entry.value);
  }
  sort_items(starts);
  const int side = file.layout().tile_size();
  const auto samples = static_cast<std::uint64_t>(side) * static_cast<std::uint64_t>(side);
  (page.tiles & tiles).for_each_tile([&](TileCoord tile) {
    const Entry entry = page[tile];
    if (entry.kind != Entry::Kind::block) return;
    const auto next = std::ranges::upper_bound(starts, entry.value);
    const std::uint64_t room = next != starts.end() ? *next - entry.value : 0;
    const std::uint64_t likely = entry.is_stale ? samples / samples_a_byte : samples * sizeof(Rgba);
    round.want_block(entry.value, std::min(room, likely), TileRecord::most_bytes(side),
                     entry.is_stale ? std::nullopt : std::optional(page.tiles.top));
  });
}

}  // namespace

ByteRange range_to_open(SuppliedBytes& bytes, ByteRange failed_read) {
  ByteRange range{failed_read.offset, failed_read.size + opening_guess};
  if (failed_read.offset < Root::size) return range;
  const Root root = Root::read(bytes);
  if (range.offset == root.directory) range.size = std::min(root.length - root.directory, longest_ending);
  return bytes.lacking(range);
}

std::vector<ByteRange> ranges_to_read(SuppliedBytes& bytes, Container& file, Range tiles) {
  const Settings& settings = file.settings();
  std::vector<Range> wanted{tiles};
  if (file.note().may_have_debris)
    wanted.push_back(Range::of(tile_of_debris(file.layout())) & file.layout().tiles());
  Round round(bytes);
  for (const Range part : wanted) {
    for (const std::uint32_t number : settings.pages_of(part)) {
      const Entry entry = file.entry_of_page(number);
      const auto entries = static_cast<std::uint64_t>(settings.tiles_of(number).count());
      if (entry.kind == Entry::Kind::block)
        round.want_block(entry.value, block_header_size + entries * bytes_of_an_entry, Page::most_bytes);
    }
  }
  if (!round.is_empty()) return round.merged();
  for (const Range part : wanted) {
    for (const std::uint32_t number : settings.pages_of(part)) want_tiles(round, file, number, part);
  }
  return round.merged();
}

}  // namespace isohull::detail::store
