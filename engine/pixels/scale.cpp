#include "pixels/scale.hpp"

#include <cmath>
#include <limits>
#include <numeric>

#include "pixels/row_reader.hpp"

namespace isohull::detail {
namespace {

constexpr float largest_float = std::numeric_limits<float>::max();
/// Arithmetic on floats from 0 to 1 leaves errors below this.
constexpr float rounding_error = 1e-5F;
constexpr float under_two = 2 - std::numeric_limits<float>::epsilon();
/// A kind is rare if it has fewer values than this, and under one in this many of all.
constexpr std::uint64_t rarity = 1000;

/// From the narrowest to the widest. A dim kind stays under half of its white. 0 is of no kind.
enum ValueKind : std::size_t {
  dim_fractions,
  noise,
  fractions,
  dim_bytes,
  bytes,
  dim_words,
  words,
  others,
  negatives
};

struct Interval {
  ValueKind kind;
  float above;
  float up_to;
  bool is_whole = false;
};

/// What they leave out is of the kind `others`.
constexpr std::array intervals{Interval{bytes, INT8_MAX, UINT8_MAX, true},
                               Interval{dim_bytes, 1, INT8_MAX, true},
                               Interval{fractions, 0.5F, under_two},
                               Interval{dim_fractions, 0, 0.5F},
                               Interval{words, INT16_MAX, UINT16_MAX, true},
                               Interval{dim_words, UINT8_MAX, INT16_MAX, true},
                               Interval{negatives, -std::numeric_limits<float>::infinity(), -rounding_error},
                               Interval{noise, -rounding_error, -std::numeric_limits<float>::denorm_min()}};

/// A count that is no wider than it must be, so that the loops are vectorised well.
template <class T>
using Tally = std::conditional_t<std::is_integral_v<T>, std::uint16_t, std::uint32_t>;
constexpr std::size_t values_per_block = 4096;

template <class T, class Test>
Tally<T> count_where(std::span<const T> values, const Test& test) {
  Tally<T> count = 0;
  for (const T value : values) count += static_cast<Tally<T>>(test(value));
  return count;
}

template <class T>
Tally<T> count_in(std::span<const T> values, const Interval& interval) {
  if constexpr (std::is_integral_v<T>) {
    if (interval.up_to < 1 || interval.above >= std::numeric_limits<T>::max()) return 0;
    return count_where(
        values, [above = static_cast<T>(interval.above), up_to = static_cast<T>(interval.up_to)](T value) {
          return (value > above) & (value <= up_to);
        });
  } else {
    // Adding this rounds a small number to a whole one. Adding 0 changes nothing.
    const float rounder = interval.is_whole ? 1 / std::numeric_limits<float>::epsilon() : 0;
    return count_where(values, [&](float value) {
      return (value > interval.above) & (value <= interval.up_to) & (value + rounder - rounder == value);
    });
  }
}

/// Whether all are 0 or fractions. NaN may count as either.
template <class T>
bool are_fractions(std::span<const T> values) {
  std::conditional_t<std::is_integral_v<T>, T, std::uint32_t> bits = 0;
  for (const T value : values) {
    if constexpr (std::is_integral_v<T>) {
      bits |= value;
    } else {
      bits |= static_cast<std::uint32_t>((value <= -rounding_error) | (value > under_two)) * 2;
    }
  }
  return bits <= 1;
}

}  // namespace

Census::Census(const PixelForm& form, const ImageOptions& options) : form_(form), level_(options.level) {
  if (options.no_data) no_data_ = no_data_as_stored(form.type, *options.no_data);
}

bool Census::is_common(std::size_t kind) const {
  const std::uint64_t all = std::uint64_t{form_.columns()} * form_.rows() * form_.channels;
  return counts_[kind] > 1 && counts_[kind] >= std::min(all / rarity, rarity);
}

template <class T>
void Census::add(std::span<const T> values, std::uint64_t repeats) {
  // Once fractions are common, more of them change nothing, and a quick look does for most blocks.
  if (is_common(fractions) && are_fractions(values)) return;
  std::uint64_t left = count_where(values, [](T value) {
    if constexpr (std::is_integral_v<T>) {
      return value != 0;
    } else {
      return (value != 0) & (std::abs(value) <= largest_float);
    }
  });
  for (const Interval& interval : intervals) {
    if (left == 0) break;
    const std::uint64_t count = count_in(values, interval);
    counts_[interval.kind] += count * repeats;
    left -= count;
  }
  counts_[others] += left * repeats;
}

void Census::add_row(const void* row, std::uint64_t repeats) {
  with_type(form_.type, [&]<class T>(T) {
    const std::span values(static_cast<const T*>(row), form_.columns() * form_.channels);
    std::array<T, values_per_block> cleaned;  // NOLINT(*-member-init): it is seldom needed.
    for (std::size_t start = 0; start < values.size(); start += values_per_block) {
      std::span block = values.subspan(start, std::min(values_per_block, values.size() - start));
      if (no_data_) {
        std::ranges::transform(block, cleaned.begin(),
                               [&](T value) { return value == *no_data_ ? T() : value; });
        block = {cleaned.data(), block.size()};
      }
      add(block, repeats);
    }
  });
}

bool Census::is_settled() const {
  if (form_.type == SampleType::float32) return is_common(negatives);
  return is_common(form_.type == SampleType::uint8 ? bytes : words);
}

Scale Census::scale_of_kind(std::size_t kind) const {
  if (kind == dim_fractions || kind == fractions) return {1};
  if (kind == negatives || form_.values == Values::heights) return {0};
  if (kind == bytes) return {UINT8_MAX};
  if (kind == words) return {UINT16_MAX};
  // Files of other numbers hold measurements, such as heights above the sea.
  if (form_.values == Values::of_file) return {0};

  const bool is_picture = form_.channels > 1;
  if (kind == noise) return {1, "they are all under 0.5, and some are just under 0"};
  if (kind == others) return {0, "they are not from 0 to 1, signed, or whole numbers of 8 or 16 bits"};
  if (kind == dim_bytes) return {UINT8_MAX, is_picture ? "" : "some are over 1, but none is over 127"};
  return is_picture ? Scale{UINT16_MAX} : Scale{0, "some are over 255, but none is over 32767"};
}

Scale Census::scale() const {
  const auto widest_below = [&](std::size_t end) {
    while (end > 1 && counts_[end - 1] == 0) --end;
    return end - 1;
  };
  const std::size_t widest = widest_below(kind_count);
  // A level far above all the values is meant for bytes that will be painted in later.
  if (widest <= fractions && level_ > under_two && level_ < UINT8_MAX) return {UINT8_MAX};
  Scale scale = scale_of_kind(widest);
  const std::uint64_t rest = std::accumulate(counts_.data(), counts_.data() + widest, std::uint64_t{0});
  if (rest == 0 || !scale.doubt.empty()) return scale;

  const Scale of_rest = scale_of_kind(widest_below(widest));
  const bool is_alone = counts_[widest] == 1;
  const bool is_rare = is_alone || (!is_common(widest) && counts_[widest] < rest);
  if (of_rest.doubt.empty() ? is_rare && of_rest.white != scale.white : is_alone)
    scale.doubt = "a few lie outside the range of all the others";
  return scale;
}

Scale scale_of(const Pixels& pixels, const ImageOptions& options, Values values) {
  RowReader rows(pixels);
  PixelForm form = rows.form();
  form.values = values;
  Census census(form, options);
  if (pixels.row_stride == 0 && form.height > 0) {
    census.add_row(rows.at(0), form.rows());
    return census.scale();
  }
  // A map's sky tells nothing, so the first rows to be read are spread over the picture.
  constexpr int first_rows = 8;
  const int band = (form.height + first_rows - 1) / first_rows;
  const auto add_row = [&](int y) {
    if (y < form.height && !census.is_settled()) census.add_row(rows.at(y));
  };
  for (int y = (first_rows - 1) * band; band > 0 && y >= 0; y -= band) add_row(y);
  for (int y = 0; y < form.height && !census.is_settled(); ++y) {
    heed_cancellation(options, static_cast<std::size_t>(y));
    if (y % band != 0) add_row(y);
  }
  return census.scale();
}

double no_data_as_stored(SampleType type, double value) {
  if (type != SampleType::float32 || !std::isfinite(value)) return value;
  // People type the lowest float with too few digits, which may round it out of range.
  return static_cast<float>(std::clamp<double>(value, -largest_float, largest_float));
}

}  // namespace isohull::detail
