#include "store/world_writer.hpp"

#include "platform/unfinished_files.hpp"

namespace isohull::detail::store {
namespace {

namespace fs = std::filesystem;

// Checkpoints are part of the file, so where they fall may depend only on its content.
constexpr std::size_t pages_per_checkpoint = 16;
constexpr std::size_t plain_pages_per_checkpoint = 1024;

/// Publishing waits for the disk.
constexpr std::chrono::seconds time_between_publishing{2};

}  // namespace

void PagePacker::add_block(TileCoord tile, std::string_view block) {
  page_[tile] = Entry::block(bytes_.size());
  bytes_ += block;
}

void PagePacker::add(TileCoord tile, TileRecord record, std::string shapes, const PlainShapes& plain) {
  const std::optional<Tile> uniform = record.is_bare_and_uniform() ? record.content(1) : std::nullopt;
  if (uniform && shapes == plain.of(*uniform)) return add_plain(tile, *uniform);
  record.set(TileRecord::shapes, std::move(shapes));
  add_block(tile, pack_block(BlockKind::tile, record.encode()));
}

PackedPage PagePacker::finish() {
  const Entry entry = page_.append_to(bytes_, 0);
  return {std::move(bytes_), entry};
}

WorldWriter::WorldWriter(const fs::path& path, const Settings& settings, std::size_t page_count,
                         Policy policy)
    : target_(require(follow_links(path))),
      partial_(partial_path(target_)),
      policy_(policy),
      format_(settings.format()),
      page_count_(static_cast<std::uint32_t>(page_count)),
      pages_left_(page_count_) {
  std::error_code absent;
  if (!policy.rewrites_target && fs::exists(target_, absent)) claim_target();
  const auto open_partial = [this] {
    file_ = std::make_unique<DiskFile>(partial_, DiskFile::Mode::update_or_create);
  };
  if (policy.resumes) {
    open_partial();
  } else {
    create_unfinished(partial_, open_partial);
  }
  const std::string settings_block = pack_block(BlockKind::settings, settings.encode());
  if (policy.resumes && resume(settings_block, settings.page_count())) return;

  checkpoint_ = {.format = format_,
                 .geometry_version = policy_.geometry_version,
                 .length = Root::size + settings_block.size(),
                 .pages_left = page_count_};
  const Status status = guarded([&] {
    file_->cut(0);
    append(std::string(Root::size, '\0') + settings_block);
  });
  if (!status) remove_partial();
  require(status);
}

void WorldWriter::claim_target() {
  target_lock_ = std::make_unique<DiskFile>(target_, DiskFile::Mode::update);
  const Result<Root> root = guarded([&] { return Root::read(*target_lock_); });
  if (root && root->saves > 0)
    fail(ErrorCode::io,
         name_of(target_) + " holds saved changes that would be lost; remove it, or choose another name");
}

/// A partial file that is damaged, or is of another world, is of no use and is overwritten.
bool WorldWriter::resume(const std::string& settings_block, std::uint32_t world_pages) {
  const Result<bool> is_resumed = guarded([&] {
    const Root root = Root::read(*file_);
    if (root.format != format_ || root.geometry_version != policy_.geometry_version ||
        root.pages_left > page_count_ || file_->read(Root::size, settings_block.size()) != settings_block) {
      return false;
    }
    for (std::uint64_t offset = Root::size; offset < root.length;)
      offset += Block(*file_, offset, root.length, UINT32_MAX).stored().size();
    Directory directory(*file_, root.directory, root.length, world_pages);
    file_->cut(root.length);
    directory_ = std::move(directory);
    checkpoint_ = root;
    end_ = root.length;
    pages_left_ = root.pages_left;
    return true;
  });
  return is_resumed && *is_resumed;
}

WorldWriter::~WorldWriter() {
  if (is_finished_ || !file_) return;
  if (!policy_.resumes || checkpoint_.directory == 0) {
    remove_partial();
  } else {
    static_cast<void>(guarded([this] { checkpoint_.publish(*file_); }));
  }
}

void WorldWriter::remove_partial() {
  discard_file(partial_);
  forget_unfinished(partial_);
}

void WorldWriter::append(std::string_view bytes) {
  file_->write(end_, bytes);
  end_ += bytes.size();
}

void WorldWriter::write_directory(std::uint64_t previous) {
  const std::uint64_t offset = end_;
  append(directory_.to_block(previous));
  directory_.mark_written(previous, end_ - offset);
  checkpoint_ = {.format = format_,
                 .geometry_version = policy_.geometry_version,
                 .length = end_,
                 .directory = offset,
                 .pages_left = pages_left_,
                 .saves = policy_.saves};
}

void WorldWriter::add(std::uint32_t number, PackedPage page) {
  const std::size_t since_checkpoint = checkpoint_.pages_left - pages_left_;
  if (since_checkpoint >= (end_ > checkpoint_.length ? pages_per_checkpoint : plain_pages_per_checkpoint)) {
    write_directory(checkpoint_.directory);
    if (policy_.resumes && (!published_ || Clock::now() - *published_ > time_between_publishing)) {
      checkpoint_.publish(*file_);
      published_ = Clock::now();
    }
  }
  if (page.entry.kind == Entry::Kind::block) page.entry.value += end_;
  if (!page.bytes.empty()) append(page.bytes);
  directory_.set(number, page.entry);
  --pages_left_;
}

void WorldWriter::finish() {
  const bool lacks_only_its_name = checkpoint_.pages_left == 0 && checkpoint_.directory != 0;
  if (!lacks_only_its_name) write_directory(0);
  checkpoint_.publish(*file_);
  file_->sync();
  std::error_code error;
  if (const fs::file_status old = fs::status(target_, error); fs::exists(old))
    fs::permissions(partial_, old.permissions(), error);
  error = replace_file(partial_, target_);
  if (error) fail(ErrorCode::io, "cannot write " + name_of(target_) + ": " + error.message());
  is_finished_ = true;
  forget_unfinished(partial_);
}

}  // namespace isohull::detail::store
