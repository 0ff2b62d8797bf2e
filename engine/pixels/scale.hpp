// Tells what white is from a picture's values, where no file says it. docs/formats.md states the rule.
#pragma once

#include <array>

#include "pixels/rows.hpp"

namespace isohull::detail {

struct Scale {
  /// Half of it is the level. It is 0 for a density or for heights, whose surface is at 0.
  double white = 0;
  /// As in PixelForm.
  std::string_view doubt{};
};

/// Counts the values of each kind, such as fractions, bytes or negative numbers. The widest kind that occurs
/// gives the scale, unless it is so rare that it may be a fault in the data.
class Census {
 public:
  static constexpr std::size_t kind_count = 9;

  /// It skips the options' no-data value.
  Census(const PixelForm& form, const ImageOptions& options);

  /// Rows may come in any order.
  void add_row(const void* row, std::uint64_t repeats = 1);
  /// Whether no other row could change the scale.
  bool is_settled() const;
  Scale scale() const;

 private:
  template <class T>
  void add(std::span<const T> values, std::uint64_t repeats);
  bool is_common(std::size_t kind) const;
  Scale scale_of_kind(std::size_t kind) const;

  const PixelForm& form_;
  std::optional<double> level_;
  std::optional<double> no_data_;
  std::array<std::uint64_t, kind_count> counts_{};
};

/// It reads only as many rows as it needs.
Scale scale_of(const Pixels& pixels, const ImageOptions& options, Values values);

/// The no-data value as samples of that type would hold it.
double no_data_as_stored(SampleType type, double value);

}  // namespace isohull::detail
