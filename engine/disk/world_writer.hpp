// Writes a world file from its first page to its last. Every way of making one ends here, which is why they
// all give the same bytes.
#pragma once

#include <chrono>

#include "disk/partial_file.hpp"
#include "store/page_packer.hpp"
#include "store/save_note.hpp"

namespace isohull::detail::store {

class WorldWriter {
 public:
  /// The note is that of the file which the content comes from. With `Policy::resumes`, it goes on from a
  /// partial file of the same settings and generator, and leaves one after a failure.
  WorldWriter(const std::filesystem::path& path, const Settings& settings, std::size_t page_count,
              SaveNote note, const PartialFile::Policy& policy = {});
  WorldWriter(const WorldWriter&) = delete;
  WorldWriter& operator=(const WorldWriter&) = delete;
  ~WorldWriter();

  std::size_t pages_done() const { return page_count_ - pages_left_; }
  void add(std::uint32_t number, PackedPage page);
  /// Puts the file in the target's place.
  void finish();

 private:
  using Clock = std::chrono::steady_clock;

  bool resume(const std::string& first_blocks, std::uint32_t world_pages);
  void append(std::string_view bytes);
  void write_checkpoint();
  void write_ending();
  Root root_with(std::uint64_t directory) const;

  PartialFile partial_;
  bool resumes_;
  SaveNote note_;
  std::string settings_;
  std::uint32_t page_count_;
  std::uint32_t pages_left_;
  Directory directory_;
  std::uint64_t end_ = 0;
  /// The latest point that a later run could go on from. It is published only now and then.
  Root checkpoint_;
  std::optional<Clock::time_point> published_;
  bool is_finished_ = false;
};

/// For a world that nobody has saved to.
inline SaveNote note_of_new_world(std::uint64_t fingerprint = 0) {
  return {.geometry_version = current_geometry, .fingerprint = fingerprint, .may_have_debris = false};
}

}  // namespace isohull::detail::store
