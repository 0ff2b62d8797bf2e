#include "store/container.hpp"

#include <algorithm>

#include "tiles/sample_store.hpp"

namespace isohull::detail::store {
namespace {

constexpr std::size_t most_cached_pages = 256;

Settings read_settings(DiskFile& file, const Root& root) {
  if (root.pages_left > 0)
    fail(ErrorCode::corrupt,
         file.name() + ": the file is unfinished; run the command that was making it again");
  const Block block(file, Root::size, root.length, Settings::most_bytes);
  return Settings::decode(block.content(BlockKind::settings), root.format, file.name());
}

}  // namespace

Container::Container(const std::filesystem::path& path, Access access)
    : file_(path, access == Access::write ? DiskFile::Mode::update : DiskFile::Mode::read),
      is_writable_(access == Access::write),
      root_(Root::read(file_)),
      stored_geometry_(root_.geometry_version),
      settings_(read_settings(file_, root_)),
      directory_(file_, root_.directory, root_.length, settings_.page_count()),
      end_(root_.length) {
  file_.keep_unsynced_writes();
}

Container::~Container() {
  if (has_loose_blocks_) static_cast<void>(guarded([this] { file_.cut(root_.length); }));
}

void Container::require_tile(TileCoord tile) const { require(normalised(layout(), tile, Tile()).status()); }

void Container::require_writable() const {
  if (!is_writable_) fail(ErrorCode::invalid_argument, name() + ": the file is open only for reading");
}

void Container::require_merged() const {
  if (settings_.plan().shard.count > 1)
    fail(ErrorCode::invalid_argument, name() + ": a shard cannot be changed; merge it first");
}

Entry Container::with_version(Entry entry) const {
  entry.is_stale |= stored_geometry_ != accepted_geometry_ && entry.kind != Entry::Kind::absent;
  return entry;
}

Page& Container::cached_page(std::uint32_t number) {
  for (auto* pages : {&changed_, &cache_}) {
    if (const auto found = pages->find(number); found != pages->end()) return found->second;
  }
  if (cache_.size() >= most_cached_pages) cache_.clear();
  const Entry entry = directory_[number];
  const Range tiles = settings_.tiles_of(number);
  if (entry.kind != Entry::Kind::block) return cache_[number] = Page(tiles, entry);
  const std::string content = Block(file_, entry.value, end_, Page::most_bytes).content(BlockKind::page);
  return cache_[number] = Page(tiles, entry.value, Reader(content, name(), "a page of the index"));
}

Page Container::page(std::uint32_t number) {
  const std::lock_guard lock(mutex_);
  Page page = cached_page(number);
  for (Entry& entry : page.entries) entry = with_version(entry);
  return page;
}

Entry Container::entry(TileCoord tile) {
  require_tile(tile);
  const std::lock_guard lock(mutex_);
  return with_version(cached_page(settings_.page_of(tile))[tile]);
}

std::uint32_t Container::saves() {
  const std::lock_guard lock(mutex_);
  return root_.saves;
}

std::vector<std::uint32_t> Container::present_pages() {
  const std::lock_guard lock(mutex_);
  std::vector<std::uint32_t> pages = directory_.present_pages();
  for (const auto& [number, page] : changed_) {
    if (directory_[number].kind == Entry::Kind::absent) pages.push_back(number);
  }
  std::sort(pages.begin(), pages.end());
  return pages;
}

std::vector<TileCoord> Container::present_tiles(Rect area) {
  const Range wanted = layout().tiles_of(Range::of(area));
  std::vector<TileCoord> tiles;
  for (const std::uint32_t number : present_pages()) {
    const Range part = settings_.tiles_of(number) & wanted;
    if (part.is_empty()) continue;
    Page entries = page(number);
    part.for_each_tile([&](TileCoord tile) {
      if (entries[tile].kind != Entry::Kind::absent) tiles.push_back(tile);
    });
    require(check_tile_count(std::ssize(tiles)));
  }
  return tiles;
}

Block Container::block(Entry entry) {
  return {file_, entry.value, end_, TileRecord::most_bytes(layout().tile_size())};
}

TileRecord Container::record(Entry entry) {
  TileRecord record;
  if (entry.kind == Entry::Kind::plain) record.set_content(entry.plain_tile());
  if (entry.kind == Entry::Kind::block)
    record = {Reader(block(entry).content(BlockKind::tile), name(), "a tile"), layout().tile_size()};
  if (entry.is_stale) record.remove(TileRecord::shapes);
  return record;
}

Page& Container::changed_page(TileCoord tile) {
  const std::uint32_t number = settings_.page_of(tile);
  return changed_.try_emplace(number, cached_page(number)).first->second;
}

void Container::update(TileCoord tile, bool changes_samples, const std::function<void(TileRecord&)>& change) {
  require_writable();
  const std::lock_guard lock(mutex_);
  TileRecord changed = record(entry(tile));
  change(changed);
  updated_[tile] |= changes_samples;

  const Range affected = changes_samples ? layout().needing(Range::of(tile)) : Range();
  affected.for_each_tile([&](TileCoord near) {
    if (const Entry old = entry(near); old.kind != Entry::Kind::absent && !old.is_stale)
      changed_page(near)[near].is_stale = true;
  });
  Entry& slot = changed_page(tile)[tile];
  if (changes_samples && changed.is_bare_and_uniform()) {
    slot = Entry::plain(changed.content(layout().tile_size()).value_or(Tile()));
    slot.is_stale = true;
    return;
  }
  const std::string bytes = pack_block(BlockKind::tile, changed.encode());
  has_loose_blocks_ = true;
  file_.write(end_, bytes);
  slot = Entry::block(end_.fetch_add(bytes.size()));
}

void Container::save() {
  const std::lock_guard lock(mutex_);
  if (changed_.empty()) return;
  std::string bytes;
  for (const auto& [number, page] : changed_) directory_.set(number, page.append_to(bytes, end_));
  const std::uint64_t previous = directory_.has_long_chain() ? 0 : root_.directory;
  const std::string directory = directory_.to_block(previous);
  Root root = root_;
  if (root.saves < UINT32_MAX) ++root.saves;
  root.directory = end_ + bytes.size();
  root.length = root.directory + directory.size();
  has_loose_blocks_ = true;
  file_.write(end_, bytes + directory);
  file_.cut(root.length);
  // From here on a failure may leave either root in the file, so these blocks must stay.
  end_ = root.length;
  has_loose_blocks_ = false;
  root_.length = root.length;
  root.publish(file_);
  file_.sync();

  root_ = root;
  directory_.mark_written(previous, directory.size());
  for (const auto& [number, page] : changed_) cache_.erase(number);
  changed_.clear();
  updated_.clear();
}

void Container::repeat_updates_in(Container& other) {
  const std::lock_guard lock(mutex_);
  for (const auto& [tile, has_new_samples] : updated_) {
    other.update(tile, has_new_samples, [own = record(entry(tile))](TileRecord& theirs) {
      theirs = own;
      theirs.remove(TileRecord::shapes);
    });
  }
}

std::pair<std::uint64_t, std::uint64_t> Container::scan() {
  const std::lock_guard lock(mutex_);
  const std::uint64_t most =
      std::max(TileRecord::most_bytes(layout().tile_size()), Directory::most_bytes(settings_.page_count()));
  const auto size_at = [&](std::uint64_t offset) { return Block(file_, offset, end_, most).stored().size(); };
  for (std::uint64_t offset = Root::size; offset < end_;) offset += size_at(offset);
  std::uint64_t index_bytes = Root::size + size_at(Root::size) + directory_.chain_bytes();
  for (const std::uint32_t number : directory_.present_pages()) {
    const Entry entry = directory_[number];
    if (entry.kind == Entry::Kind::block && !changed_.contains(number)) index_bytes += size_at(entry.value);
  }
  return {end_, index_bytes};
}

}  // namespace isohull::detail::store
