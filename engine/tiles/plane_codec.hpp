// Codes a plane of samples or materials as runs. Terrain is mostly like the row above it, or like the map
// that it started as, so what remains is little more than the shaded samples along its outline.
#pragma once

#include "tiles/bytes.hpp"

namespace isohull::detail::wire {

/// Runs and literal values are kept apart, because they compress better so. It may hold many planes.
struct PlaneWriter {
  /// `base` is a plane of the same size that the reader has too, or empty for all 0.
  void add(std::span<const std::uint8_t> values, std::size_t width, std::span<const std::uint8_t> base = {});
  /// Appends both parts, each after its size.
  void append_to(std::string& out) const;

  std::string runs;
  std::string literals;
};

class PlaneReader {
 public:
  PlaneReader(Reader runs, Reader literals) : runs_(runs), literals_(literals) {}
  /// Takes what `PlaneWriter::append_to` wrote.
  explicit PlaneReader(Reader& reader)
      : runs_(reader.over(reader.take_sized())), literals_(reader.over(reader.take_sized())) {}

  void read(std::span<std::uint8_t> values, std::size_t width, std::span<const std::uint8_t> base = {});
  void expect_end() const { runs_.expect(runs_.left() == 0 && literals_.left() == 0); }

 private:
  Reader runs_;
  Reader literals_;
};

}  // namespace isohull::detail::wire
