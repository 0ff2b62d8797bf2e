/// @file
/// Edits as lines of JSON, as `isohull replay` reads them. Link isohull::io for these. docs/formats.md has
/// the format.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "isohull/edit.hpp"

namespace isohull {

/// The edits of one file. It never changes, so copies are cheap and any number of threads may read it at
/// once.
class EditsFile {
 public:
  /// `text` is the content of the file at `path`, relative to which the images of stamps are read. A mistake
  /// gives `ErrorCode::corrupt`, with its line and key.
  static Result<EditsFile> parse(const std::filesystem::path& path, const std::string& text);

  /// How many edits it has.
  std::size_t size() const;
  /// One of them, by an index under `size()`. The samples of a stamp or a rectangle are copied only now, so a
  /// file takes no more memory than its text and its images.
  Edit edit(std::size_t index) const;
  /// The line of the file on which it starts, from 1.
  std::size_t line(std::size_t index) const;
  /// Whether any of them paints, or fills with a colour.
  bool has_colours() const;
  /// The images that were read for its stamps.
  std::span<const std::filesystem::path> images() const;
  /// A sentence for each key that was ignored.
  std::span<const std::string> notes() const;
  /// What was odd about the images.
  std::span<const std::string> warnings() const;

 private:
  struct Data;
  explicit EditsFile(std::shared_ptr<const Data> data) : data_(std::move(data)) {}
  std::shared_ptr<const Data> data_;
};

/// Adds the edit as a line at the end of a file, which it makes if need be. Replayed, the line does exactly
/// what the edit does. The file is closed again, so a game that crashes keeps its recording. It fails as
/// `Edit::encode` does, or with `ErrorCode::io`.
Status record_edit(const std::filesystem::path& path, const Edit& edit);

}  // namespace isohull
