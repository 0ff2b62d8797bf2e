#include "store/container.hpp"

#include <algorithm>
#include <chrono>
#include <set>

#include "geometry/sorting.hpp"
#include "tiles/sample_store.hpp"

namespace isohull::detail::store {
namespace {

constexpr std::size_t most_cached_pages = 256;

Settings read_settings(ByteSource& file, const Root& root) {
  root.require_finished(file.name());
  const Block block(file, Root::size, root.length, Settings::most_bytes);
  return Settings::decode(block.content(BlockKind::settings), root.format, file.name());
}

}  // namespace

Container::Container(OpenBytes file)
    : file_(std::move(file.source)),
      sink_(file.sink),
      root_(Root::read(*file_)),
      stored_format_(root_.format),
      stored_geometry_(root_.geometry_version),
      settings_(read_settings(*file_, root_)),
      spare_settings_(sink_ != nullptr ? pack_block(BlockKind::spare_settings, settings_.encode()) : ""),
      note_(SaveNote::after(*file_, root_.directory, root_.length).value_or(SaveNote())),
      directory_(*file_, root_.directory, root_.length, settings_.page_count()),
      end_(root_.length) {}

Container::~Container() {
  if (!has_loose_blocks_) return;
  static_cast<void>(guarded([this] {
    sink_->require_lasting();  // A file that compacting has replaced stays as it is, for any forked child.
    sink_->cut(root_.length);
  }));
}

void Container::require_tile(TileCoord tile) const { require(normalised(layout(), tile, Tile()).status()); }

void Container::require_writable() {
  if (sink_ == nullptr) fail(ErrorCode::invalid_argument, name() + ": the file is open only for reading");
  if (sink_->is_inherited()) sink_->require_lasting();
}

void Container::require_merged() const {
  if (settings_.plan().shard.count > 1)
    fail(ErrorCode::invalid_argument, name() + ": a shard cannot be changed; merge it first");
}

Entry Container::with_version(Entry entry) const {
  entry.is_stale |= (stored_geometry_ != accepted_geometry_ || are_stored_shapes_bare_) &&
                    entry.kind != Entry::Kind::absent;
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
  const std::string content = Block(*file_, entry.value, end_, Page::most_bytes).content(BlockKind::page);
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

Entry Container::entry_of_page(std::uint32_t number) {
  const std::lock_guard lock(mutex_);
  return directory_[number];
}

void Container::show_materials() {
  WorldPlan plan = settings_.plan();
  are_stored_shapes_bare_ = !plan.world.shapes.with_materials;
  plan.world.shapes.with_materials = true;
  settings_ = Settings(plan, settings_.generator_name(), settings_.recipe(), settings_.kind());
}

SaveNote Container::note() {
  const std::lock_guard lock(mutex_);
  SaveNote note = note_;
  note.number = root_.saves;
  note.geometry_version = accepted_geometry_;
  return note;
}

std::vector<std::uint32_t> Container::present_pages() {
  const std::lock_guard lock(mutex_);
  std::vector<std::uint32_t> pages = directory_.present_pages();
  for (const auto& [number, page] : changed_) {
    if (directory_[number].kind == Entry::Kind::absent) pages.push_back(number);
  }
  sort_items(pages);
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
  const auto read = [&] {
    return Block(*file_, entry.value, end_, TileRecord::most_bytes(layout().tile_size()));
  };
  std::optional<std::string> expected;
  if (sink_ != nullptr) {
    const std::lock_guard lock(mutex_);
    if (const auto unsaved = unsaved_blocks_.find(entry.value); unsaved != unsaved_blocks_.end())
      expected = unsaved->second;
  }
  if (!expected || !sink_->is_inherited()) return read();
  Result<Block> block = guarded(read);
  if (!block || !block->stored().starts_with(*expected))
    fail(ErrorCode::io,
         name() + ": the tile was not saved yet at the fork, and the parent has discarded it since");
  return *std::move(block);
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

TileRecord Container::record_to_change(TileCoord tile, bool changes_samples) {
  const Entry old = entry(tile);
  Result<TileRecord> found = guarded([&] { return record(old); });
  const bool may_hold_debris = tile == tile_of_debris(layout()) && note_.may_have_debris;
  if (found.status().code() == ErrorCode::corrupt && changes_samples && !may_hold_debris) return {};
  return require(std::move(found));
}

void Container::update(TileCoord tile, bool changes_samples, const std::function<void(TileRecord&)>& change) {
  require_writable();
  const std::lock_guard lock(mutex_);
  TileRecord changed = record_to_change(tile, changes_samples);
  change(changed);
  const bool has_debris = changed.find(TileRecord::debris) != nullptr;
  note_.may_have_debris |= has_debris;
  note_.has_colours |= changed.has_colours();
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
  } else {
    const std::string bytes = changed.to_blocks(settings_.kind(), layout().tile_size());
    has_loose_blocks_ = true;
    sink_->write(end_, bytes);
    unsaved_blocks_[end_] = bytes.substr(0, block_header_size);
    slot = Entry::block(end_.fetch_add(bytes.size()));
  }
  if (tile == tile_of_debris(layout())) note_.may_have_debris = has_debris;
}

SaveNote Container::note_of_next_save(std::uint64_t directory) const {
  using namespace std::chrono;
  SaveNote note = note_;
  if (is_first_save_) note.start_run();
  note.number = root_.saves < UINT32_MAX ? root_.saves + 1 : root_.saves;
  note.directory = directory;
  note.format = stored_format_;
  note.geometry_version = stored_geometry_;
  note.time =
      static_cast<std::uint64_t>(duration_cast<seconds>(system_clock::now().time_since_epoch()).count());
  return note;
}

void Container::save() {
  const std::lock_guard lock(mutex_);
  if (changed_.empty()) return;
  sink_->require_lasting();
  std::string bytes;
  for (const auto& [number, page] : changed_) directory_.set(number, page.append_to(bytes, end_, number));
  const std::uint64_t previous = directory_.base_of_next_save();
  SaveNote note = note_of_next_save(end_ + bytes.size());
  bytes += pack_with_spare(BlockKind::directory, BlockKind::spare_directory, directory_.encode(previous));
  if (is_first_save_) bytes += spare_settings_;
  const std::uint64_t note_offset = end_ + bytes.size();
  bytes += note.to_block();
  if (is_first_save_) note.lineage_at = note_offset;
  Root root = root_;
  root.saves = note.number;
  root.directory = note.directory;
  root.length = end_ + bytes.size();
  has_loose_blocks_ = true;
  sink_->write(end_, bytes);
  sink_->cut(root.length);
  // From here on a failure may leave either root in the file, so these blocks must stay.
  end_ = root.length;
  has_loose_blocks_ = false;
  unsaved_blocks_.clear();
  root_.length = root.length;
  root.publish(*sink_);
  sink_->sync();

  root_ = root;
  note_ = note;
  is_first_save_ = false;
  directory_.mark_saved(previous, root.directory);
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

Container::Scan Container::scan() {
  const std::lock_guard lock(mutex_);
  std::set<std::uint64_t> in_use(directory_.chain().begin(), directory_.chain().end());
  in_use.insert(Root::size);
  for (const std::uint32_t number : directory_.present_pages()) {
    const Entry entry = directory_[number];
    if (entry.kind == Entry::Kind::block && !changed_.contains(number)) in_use.insert(entry.value);
  }
  Scan found{end_, Root::size, {}};
  SaveFinder finder(settings_.page_count());
  bool is_used = false;
  std::uint64_t block_before = 0;
  const std::uint64_t of_debris = layout().tiles().is_empty() ? 0 : entry(tile_of_debris(layout())).value;
  // A forked child cannot count on what its parent had not saved.
  const std::uint64_t end = sink_ != nullptr && sink_->is_inherited() ? root_.length : found.length;
  for (std::uint64_t offset = Root::size; offset < end;) {
    const Block block(*file_, offset, end);
    finder.add(block);
    const bool goes_with_block_before = block.kind() > BlockKind::tile;
    if (!goes_with_block_before) is_used = in_use.contains(offset);
    if (block.kind() == BlockKind::spare_tile) is_used = block_before == of_debris;
    block_before = offset;
    if (is_used) found.index_bytes += block.stored().size();
    offset = block.end();
  }
  found.saves = finder.finish(&root_);
  return found;
}

}  // namespace isohull::detail::store
