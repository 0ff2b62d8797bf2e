#include "disk/world_writer.hpp"

namespace isohull::detail::store {
namespace {

namespace fs = std::filesystem;

// Checkpoints are part of the file, so where they fall may depend only on its content.
constexpr std::size_t pages_per_checkpoint = 16;
constexpr std::size_t plain_pages_per_checkpoint = 1024;

/// Publishing waits for the disk.
constexpr std::chrono::seconds time_between_publishing{2};

}  // namespace

WorldWriter::WorldWriter(const fs::path& path, const Settings& settings, std::size_t page_count,
                         SaveNote note, const PartialFile::Policy& policy)
    : partial_(path, policy),
      resumes_(policy.resumes),
      note_(std::move(note)),
      settings_(settings.encode()),
      page_count_(static_cast<std::uint32_t>(page_count)),
      pages_left_(page_count_) {
  note_.format = settings.format();
  note_.directory = 0;
  note_.time = 0;
  note_.lineage_at = 0;
  std::string first_blocks = pack_block(BlockKind::settings, settings_);
  if (note_.fingerprint != 0) first_blocks += note_.to_block();  // So that only the same ground is resumed.
  if (resumes_ && resume(first_blocks, settings.page_count())) return;

  partial_.file().cut(0);
  append(std::string(Root::size, '\0') + first_blocks);
  checkpoint_ = root_with(0);
}

/// A partial file that is damaged, or is of another world, is of no use and is overwritten.
bool WorldWriter::resume(const std::string& first_blocks, std::uint32_t world_pages) {
  DiskFile& file = partial_.file();
  const Result<bool> is_resumed = guarded([&] {
    const Root root = Root::read(file);
    if (root.format != note_.format || root.geometry_version != note_.geometry_version ||
        root.pages_left > page_count_ || file.read(Root::size, first_blocks.size()) != first_blocks) {
      return false;
    }
    for (std::uint64_t offset = Root::size; offset < root.length;)
      offset = Block(file, offset, root.length).end();
    Directory directory(file, root.directory, root.length, world_pages);
    file.cut(root.length);
    directory.forget_changes();
    directory_ = std::move(directory);
    checkpoint_ = root;
    end_ = root.length;
    pages_left_ = root.pages_left;
    return true;
  });
  return is_resumed && *is_resumed;
}

WorldWriter::~WorldWriter() {
  if (is_finished_ || !resumes_ || checkpoint_.directory == 0) return;
  partial_.keep();
  static_cast<void>(guarded([this] { checkpoint_.publish(partial_.file()); }));
}

void WorldWriter::append(std::string_view bytes) {
  partial_.file().write(end_, bytes);
  end_ += bytes.size();
}

Root WorldWriter::root_with(std::uint64_t directory) const {
  return {.format = note_.format,
          .geometry_version = note_.geometry_version,
          .length = end_,
          .directory = directory,
          .pages_left = pages_left_,
          .saves = note_.number};
}

void WorldWriter::write_checkpoint() {
  const std::uint64_t offset = end_;
  append(pack_block(BlockKind::directory, directory_.encode(checkpoint_.directory)));
  directory_.mark_written(checkpoint_.directory, offset);
  checkpoint_ = root_with(offset);
}

void WorldWriter::write_ending() {
  note_.directory = end_;
  append(pack_ending(directory_, settings_, note_));
  checkpoint_ = root_with(note_.directory);
}

void WorldWriter::add(std::uint32_t number, PackedPage page) {
  const std::size_t since_checkpoint = checkpoint_.pages_left - pages_left_;
  if (since_checkpoint >= (end_ > checkpoint_.length ? pages_per_checkpoint : plain_pages_per_checkpoint)) {
    write_checkpoint();
    if (resumes_ && (!published_ || Clock::now() - *published_ > time_between_publishing)) {
      checkpoint_.publish(partial_.file());
      published_ = Clock::now();
    }
  }
  if (page.entry.kind == Entry::Kind::block) page.entry.value += end_;
  if (!page.bytes.empty()) append(page.bytes);
  directory_.set(number, page.entry);
  note_.has_colours |= page.has_colours;
  --pages_left_;
}

void WorldWriter::finish() {
  const bool lacks_only_its_name = checkpoint_.pages_left == 0 && checkpoint_.directory != 0;
  if (!lacks_only_its_name) write_ending();
  partial_.finish(checkpoint_);
  is_finished_ = true;
}

}  // namespace isohull::detail::store
