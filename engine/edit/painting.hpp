// Changes to the samples of one tile. Each returns the samples that may have changed.
#pragma once

#include <array>

#include "edit/coverage.hpp"
#include "edit/hardness.hpp"
#include "tiles/tile_data.hpp"

namespace isohull::detail {

/// Checks that `samples` is a valid uint8 field, and `materials` another of the same size or no field at all.
Status check_bytes(const Field& samples, const Field& materials);

inline std::uint8_t byte_at(const Field& field, std::int64_t x, std::int64_t y) {
  return static_cast<const std::uint8_t*>(
      field.samples())[y * field.row_stride() + x * field.sample_stride()];
}

/// Copies the part of fields that are placed at `target` and lies in `square`, the samples of `planes`.
Range paste(const Field& samples, const Field& materials, Range target, Range square, TilePlanes& planes);

/// Stores the rows of an area of a tile, and finds the bounds of the samples that this changes.
class ChangedSamples {
 public:
  explicit ChangedSamples(Range area) : left_(area.left), width_(static_cast<std::size_t>(area.width())) {
    std::fill_n(columns_.begin(), width_, 0);
  }

  void store_row(std::int64_t y, std::span<const std::uint8_t> row, std::uint8_t* samples);
  Range bounds() const;

 private:
  std::int64_t left_;
  std::size_t width_;
  /// Not 0 where a sample has changed.
  std::array<std::uint8_t, largest_tile> columns_;
  Range rows_;
};

/// Applies one edit, tile by tile, to the samples, the materials and the layers.
class Painter {
 public:
  /// The edit must be valid, and outlive this. If `Hardness::matters_to` it, `state_before` gives the samples
  /// next to each square that is painted. Without it they count as empty.
  Painter(const Layout& layout, const Edit& edit, StateBefore state_before = {});

  const Coverage& coverage() const { return coverage_; }
  /// If not, painting these planes cannot fail.
  bool needs_memory_for(const TilePlanes& planes) const {
    return involves_layers(planes) || (planes.materials.empty() && !changes_only_samples(planes));
  }
  Range paint(Range square, TilePlanes& planes, EditReport& report) const;

 private:
  /// Some rows of a tile, with a strength for each sample.
  struct Band {
    Range area;
    std::size_t start;  ///< The index of its first sample in the tile's planes.
    std::uint8_t* strengths;
  };

  // layer_painting.cpp has these. `area` is the part of `square` that the brush reaches.

  bool involves_layers(const TilePlanes& planes) const;
  bool has_colour() const;
  Range paint_colour(Range area, Range square, TilePlanes& planes) const;
  Range paint_with_layers(Range area, Range square, TilePlanes& planes, EditReport& report) const;
  /// Damages hard ground, and fills in the strengths of `area` with what is left of the brush's.
  Range withstand(Range area, Range square, TilePlanes& planes, std::uint8_t* strengths,
                  EditReport& report) const;

  /// Changes the samples and materials. `given` is null, or has the strengths of `area`.
  Range paint_ground(Range area, Range square, TilePlanes& planes, EditReport& report,
                     const std::uint8_t* given) const;
  bool changes_only_samples(const TilePlanes& planes) const;
  /// A strength is the sample that the brush leaves, counted from the end of the range that it leads away
  /// from.
  void find_strengths(Range covered, const Band& band) const;
  /// For planes where `changes_only_samples` holds.
  Range paint_samples(const Band& band, TilePlanes& planes, EditReport& report) const;
  Range paint_with_materials(const Band& band, TilePlanes& planes, EditReport& report) const;
  /// Makes the new samples. One that is already further than its strength stays.
  void blend(std::span<const std::uint8_t> samples, std::span<const std::uint8_t> strengths,
             std::span<std::uint8_t> row) const;
  void count_changes(std::span<const std::uint8_t> samples, std::span<const std::uint8_t> row,
                     std::uint8_t material, EditReport& report) const;
  void count_changes_by_material(std::span<const std::uint8_t> samples, std::span<const std::uint8_t> row,
                                 std::span<const std::uint8_t> materials, EditReport& report) const;
  /// Undoes what a row of new samples does to spared materials, and updates and counts the others.
  void apply_materials(std::size_t start, std::span<std::uint8_t> row, TilePlanes& planes,
                       EditReport& report) const;

  const Layout& layout_;
  const Edit& edit_;
  Coverage coverage_;
  /// The strength of each coverage, unless they are the same.
  std::array<std::uint8_t, 256> stretched_{};
  bool raises_samples_;
  std::uint8_t last_below_;
  std::array<bool, 256> is_spared_{};
  std::optional<Hardness> hardness_;
  StateBefore state_before_;
};

}  // namespace isohull::detail
