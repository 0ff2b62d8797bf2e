// Makes a new world file of what is left of a damaged one. It bakes nothing, and so needs no generator.
#include <fmt/format.h>

#include <set>

#include "disk/page_pipeline.hpp"
#include "disk/remains.hpp"
#include "disk/world_writer.hpp"
#include "store/saved_debris.hpp"

namespace isohull::detail::store {
namespace {

/// What the directory said of a page, up to some save.
struct PageVersion {
  Entry entry;
  std::uint32_t until_save = 0;
};

class Salvager {
 public:
  Salvager(DiskFile& file, const Remains& remains)
      : file_(file), remains_(remains), settings_(remains.settings) {
    choose_save();
  }

  /// Decides where each tile comes from.
  void find_losses(const Monitor& monitor) {
    for (const std::uint32_t number : directory_.present_pages()) {
      require_not_cancelled(monitor);
      mend_page(number);
    }
    std::ranges::sort(result_.lost_tiles, RowByRow(), &LostTile::tile);
  }

  Salvaged write(const std::filesystem::path& path, const std::filesystem::path& original,
                 const Monitor& monitor) {
    const std::vector<std::uint32_t> pages = directory_.present_pages();
    SaveNote note = remains_.note_of(saves_.empty() ? FoundSave() : saves_.back());
    // A backup that was made before the damage has more than this, and must not be replaced by a copy of it.
    note.run = 0;
    note.lineage.clear();
    // The count of saves is what keeps a file from being overwritten.
    if (result_.lost_saves > 0 || !remains_.root) note.number = std::max(note.number, 1U);
    WorldWriter writer(path, settings_, pages.size(), note, {.original = original});
    for (const std::uint32_t number : pages) {
      require_not_cancelled(monitor);
      writer.add(number, pack(number, note.may_have_debris));
    }
    writer.finish();
    return result_;
  }

 private:
  /// The directory blocks that a save consists of, oldest first. None if one is lost.
  std::vector<const FoundSave*> chain_of(const FoundSave& save) const {
    std::vector<const FoundSave*> chain{&save};
    while (const std::uint64_t previous = chain.back()->changes.previous) {
      const auto found = std::ranges::lower_bound(remains_.saves, previous, {}, &FoundSave::directory);
      if (found == remains_.saves.end() || found->directory != previous) return {};
      chain.push_back(&*found);
    }
    std::ranges::reverse(chain);
    return chain;
  }

  /// For a file whose directories do not all lead to one another. It takes those that are left, and the pages
  /// before `end` that name themselves, in the order in which they were written.
  void rebuild_directory(std::uint64_t end) {
    auto page = remains_.page_numbers.begin();
    const auto take_pages_before = [&](std::uint64_t offset) {
      for (; page != remains_.page_numbers.end() && page->first < offset; ++page)
        directory_.set(page->second, Entry::block(page->first));
    };
    for (const FoundSave& save : saves_) {
      take_pages_before(save.directory);
      if (save.changes.previous == 0) directory_ = {};
      directory_.apply(save.changes);
    }
    take_pages_before(end);
    result_.may_lack_tiles = true;
  }

  void choose_save() {
    const std::vector<FoundSave>& all = remains_.saves;
    const bool was_made_with_spares =
        !remains_.page_numbers.empty() &&
        (all.empty() || remains_.page_numbers.begin()->first < all[0].directory);
    saves_ = all;
    // Where pages do not name themselves, what a lost directory changed is lost too, and no later save is
    // whole.
    while (!was_made_with_spares && !saves_.empty() && chain_of(saves_.back()).empty())
      saves_ = saves_.first(saves_.size() - 1);
    if (saves_.empty()) saves_ = all;

    const bool has_lost_its_first_ending =
        saves_.empty() || (!saves_.back().is_number_known &&
                           (was_made_with_spares || (remains_.root && remains_.root->saves == 0)));
    if (has_lost_its_first_ending) {
      rebuild_directory(remains_.length);
    } else if (const std::vector<const FoundSave*> chain = chain_of(saves_.back()); chain.empty()) {
      rebuild_directory(saves_.back().directory);
    } else {
      for (const FoundSave* save : chain) directory_.apply(save->changes);
    }
    result_.save = saves_.empty() ? 0 : saves_.back().number;
    const std::uint32_t latest = remains_.root ? remains_.root->saves : remains_.last_note.number;
    result_.lost_saves = latest - std::min(latest, result_.save);
    // Compacting may have dropped the saves that the count starts with.
    if (!saves_.empty() && !saves_.back().is_number_known)
      result_.lost_saves = std::min(result_.lost_saves, 1U);
    result_.damaged_bytes = remains_.damaged_bytes;
  }

  /// What `decode` makes of a block's content, or of its spare's. Nothing if both are damaged.
  template <class Decode>
  auto read(std::uint64_t offset, BlockKind kind, std::uint64_t most_bytes, const Decode& decode) const {
    auto result =
        guarded([&] { return decode(Block(file_, offset, remains_.length, most_bytes).content(kind)); });
    if (const auto spare = remains_.spares.find(offset); !result && spare != remains_.spares.end())
      result = guarded(
          [&] { return decode(Spare(Block(file_, spare->second, remains_.length), most_bytes).content); });
    return is_damage(result.status()) ? std::nullopt : std::optional(*std::move(result));
  }

  std::optional<Page> read_page(std::uint32_t number, Entry entry) const {
    const Range tiles = settings_.tiles_of(number);
    if (entry.kind != Entry::Kind::block) return Page(tiles, entry);
    return read(entry.value, BlockKind::page, Page::most_bytes, [&](const std::string& content) {
      return Page(tiles, entry.value, Reader(content, file_.name(), "a page of the index"));
    });
  }

  std::optional<TileRecord> read_tile(Entry entry) const {
    const int tile_size = settings_.layout().tile_size();
    return read(entry.value, BlockKind::tile, TileRecord::most_bytes(tile_size),
                [&](const std::string& content) {
                  TileRecord record({content, file_.name(), "a tile"}, tile_size);
                  check_stored_debris(settings_.layout(), record, file_.name());
                  return record;
                });
  }

  bool can_read(Entry entry) const { return entry.kind != Entry::Kind::block || read_tile(entry); }

  /// Any other failure, such as a lack of memory, is thrown on.
  static bool is_damage(const Status& status) {
    if (status.code() != ErrorCode::corrupt && status.code() != ErrorCode::io) require(status);
    return !status;
  }

  /// Newest first.
  std::vector<PageVersion> versions_of(std::uint32_t number) const {
    std::vector<PageVersion> versions;
    std::uint32_t until_save = result_.save;
    for (auto save = saves_.rbegin(); save != saves_.rend(); ++save) {
      const std::optional<Entry> entry = save->changes.entry_of(number);
      if (!entry) continue;
      if (versions.empty() || versions.back().entry != *entry) versions.push_back({*entry, until_save});
      until_save = save->number - std::min(save->number, 1U);
    }
    return versions;
  }

  void mend_page(std::uint32_t number) {
    const std::optional<Page> newest = read_page(number, directory_[number]);
    Page page = newest.value_or(Page(settings_.tiles_of(number), {}));
    std::vector<TileCoord> damaged;
    page.tiles.for_each_tile([&](TileCoord tile) {
      if (!newest || !can_read(page[tile])) damaged.push_back(tile);
    });
    if (damaged.empty()) return;

    for (const TileCoord tile : damaged) page[tile] = {};
    for (const PageVersion& version : versions_of(number)) {
      std::optional<Page> earlier = damaged.empty() ? std::nullopt : read_page(number, version.entry);
      if (!earlier) continue;
      std::erase_if(damaged, [&](TileCoord tile) {
        if (!can_read((*earlier)[tile])) return false;
        page[tile] = (*earlier)[tile];
        note_loss(tile,
                  page[tile].kind == Entry::Kind::absent ? std::nullopt : std::optional(version.until_save));
        return true;
      });
    }
    for (const TileCoord tile : damaged) note_loss(tile, std::nullopt);
    mended_pages_[number] = std::move(page);
  }

  void note_loss(TileCoord tile, std::optional<std::uint32_t> save) {
    result_.lost_tiles.push_back({tile, save});
    settings_.layout().needing(Range::of(tile)).for_each_tile([&](TileCoord near) { stale_.insert(near); });
  }

  PackedPage pack(std::uint32_t number, bool may_have_debris) const {
    const auto mended = mended_pages_.find(number);
    Page page =
        mended != mended_pages_.end() ? mended->second : read_page(number, directory_[number]).value();
    PagePacker packer(settings_, number);
    page.tiles.for_each_tile([&](TileCoord tile) {
      const Entry entry = page[tile];
      if (entry.kind == Entry::Kind::absent) return;
      if (entry.kind == Entry::Kind::plain) packer.add_plain(tile, entry.plain_tile());
      if (entry.kind == Entry::Kind::block) {
        TileRecord record = read_tile(entry).value();
        if (!may_have_debris) record.remove(TileRecord::debris);  // An earlier version may still list some.
        packer.add_record(tile, record);
      }
      if (entry.is_stale || result_.may_lack_tiles || stale_.contains(tile)) packer.mark_stale(tile);
    });
    return packer.finish();
  }

  DiskFile& file_;
  const Remains& remains_;
  const Settings& settings_;
  /// Up to the chosen one.
  std::span<const FoundSave> saves_;
  Directory directory_;
  std::map<std::uint32_t, Page> mended_pages_;
  /// The tiles whose stored shapes do not fit a tile that went back.
  std::set<TileCoord, RowByRow> stale_;
  Salvaged result_;
};

std::string describe_loss(const LostTile& lost, const Settings& settings) {
  const Layout& layout = settings.layout();
  const Rect area = layout.area_of(Range::of(lost.tile));
  std::string fate = settings.generator_name().empty() ? "is empty" : "is the generator's";
  if (lost.save) fate = fmt::format("is as it was after save {}", *lost.save);
  return fmt::format("tile ({}, {}) at {},{} was damaged, and {}{}\n", lost.tile.column, lost.tile.row,
                     area.x, area.y, fate,
                     lost.tile == tile_of_debris(layout) ? "; any list of debris goes with it" : "");
}

std::string describe_losses(const Salvaged& result, const Remains& remains) {
  constexpr std::size_t most_listed_tiles = 20;
  std::string text = fmt::format("{} bytes were damaged or missing; the world is as it was after save {}\n",
                                 result.damaged_bytes, result.save);
  const std::size_t heading = text.size();
  if (result.lost_saves > 0)
    text += fmt::format("all later saves are lost, of which there were at least {}\n", result.lost_saves);
  if (!remains.root && (remains.saves.empty() || remains.saves.back().end < remains.length))
    text += "the file ends with part of a later save, which is lost\n";
  if (result.may_lack_tiles)
    text += "part of the index is lost and was rebuilt, so some tiles may be missing, or older than that\n";
  const std::size_t listed = std::min(result.lost_tiles.size(), most_listed_tiles);
  for (std::size_t index = 0; index < listed; ++index)
    text += describe_loss(result.lost_tiles[index], remains.settings);
  if (listed < result.lost_tiles.size())
    text += fmt::format("{} more tiles were damaged\n", result.lost_tiles.size() - listed);
  const auto had_debris = [](const FoundSave& save) { return save.note && save.note->may_have_debris; };
  if (listed > 0 && std::ranges::any_of(remains.saves, had_debris))
    text +=
        "ground that has since been cut from those tiles is doubled, and what was stamped on them is "
        "missing\n";
  return text.size() == heading ? text + "nothing of it is lost\n" : text;
}

}  // namespace
}  // namespace isohull::detail::store

namespace isohull {

using namespace detail;
using namespace detail::store;

Result<Salvaged> salvage_world(const std::filesystem::path& path, const std::filesystem::path& damaged,
                               const Monitor& monitor) {
  return guarded([&] {
    DiskFile file(damaged, DiskFile::Mode::read);
    const Remains remains = Remains::of(file, monitor);
    Salvager salvager(file, remains);
    salvager.find_losses(monitor);
    Salvaged result = salvager.write(path, damaged, monitor);
    result.report = describe_losses(result, remains);
    return result;
  });
}

}  // namespace isohull
