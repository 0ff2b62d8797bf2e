#include "trace/survey.hpp"

#include <cmath>
#include <cstring>
#include <limits>
#include <optional>

namespace isohull::detail {
namespace {

/// About how much of the field makes a strip: enough for long streams from memory, yet within the second
/// cache.
constexpr std::size_t bytes_per_strip = std::size_t{192} * 1024;

/// The sample value that, compared strictly, sorts samples as the level does. None if all are solid.
template <class T>
std::optional<T> threshold_for(SolidRule rule) {
  constexpr double most = std::numeric_limits<T>::max();
  if constexpr (std::is_same_v<T, float>) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const auto nearest = static_cast<float>(std::clamp(rule.level, -most, most));
    if (rule.invert) return nearest < rule.level ? std::nextafter(nearest, infinity) : nearest;
    return nearest > rule.level ? std::nextafter(nearest, -infinity) : nearest;
  } else {
    if (rule.invert ? rule.level > most : rule.level < 0) return std::nullopt;
    const double level = std::clamp(rule.level, 0.0, most);
    const auto below = static_cast<T>(level);
    return rule.invert && below < level ? static_cast<T>(below + 1) : below;
  }
}

template <class T>
void mark_all_solid(const SampleRows<T>& rows) {
  for (std::size_t y = 0; y < rows.height; ++y) {
    std::uint64_t* bits = rows.bits + y * rows.words_per_row;
    std::fill_n(bits, rows.width / 64, ~std::uint64_t{0});
    if (rows.width % 64 != 0) bits[rows.width / 64] = (std::uint64_t{1} << rows.width % 64) - 1;
  }
}

template <class T>
void gather(const T* samples, std::ptrdiff_t stride, std::size_t count, T* adjacent) {
  const auto copy = [=](auto step) {
    for (std::size_t x = 0; x < count; ++x) adjacent[x] = samples[static_cast<std::ptrdiff_t>(x) * step];
  };
  // A constant stride lets the compiler vectorise the usual case, one channel of RGBA.
  constexpr std::integral_constant<std::ptrdiff_t, 4> rgba;
  if (stride == rgba) return copy(rgba);
  copy(stride);
}

}  // namespace

/// Rows here are the field's. The bit plane holds one strip: the last row of the strip before, then its own.
template <class T>
class Survey::Reader {
 public:
  Reader(Survey& survey, const Kernels& kernels, const FieldPart& field, SolidRule rule, CellRect cells)
      : survey_(survey),
        kernels_(kernels),
        field_(field),
        rule_(rule),
        threshold_(threshold_for<T>(rule)),
        cells_(cells),
        width_(static_cast<std::size_t>(std::min(cells.right + 1, field.width) - survey.first_x_)),
        words_per_row_((margin + width_ + 63) / 64),
        strip_height_(static_cast<int>(bytes_per_strip / (width_ * sizeof(T))) / 4 * 4 + 4) {
    strip_height_ = std::min(strip_height_, cells.bottom - cells.top);
    const std::ptrdiff_t longest_stride = std::numeric_limits<std::int32_t>::max() / (strip_height_ + 2);
    is_in_place_ =
        field.samples.sample_stride() == 1 && std::abs(field.samples.row_stride()) < longest_stride;
  }

  void run() {
    const auto rows = static_cast<std::size_t>(strip_height_) + 1;
    assert(rows * words_per_row_ * sizeof(std::uint64_t) <= largest_plane);
    survey_.bits_.assign(rows * words_per_row_ + plane_slack, 0);
    if (!is_in_place_) survey_.copied_samples_.resize(rows * width_ * sizeof(T));

    classify(cells_.top, cells_.top, cells_.top + 1);
    for (int top = cells_.top; top < cells_.bottom; top += strip_height_) {
      const int bottom = std::min(top + strip_height_, cells_.bottom);
      if (top != cells_.top) carry_last_row_over();
      classify(top, top + 1, bottom + 1);
      const std::size_t first = survey_.passages_.size();
      list_passages(top, bottom);
      if (survey_.passages_.size() > first) place_exits(top, bottom, first);
    }
  }

 private:
  std::uint64_t* bits_of(int strip_row) const {
    return survey_.bits_.data() + static_cast<std::size_t>(strip_row) * words_per_row_;
  }
  T* copy_of(int strip_row) const {
    return reinterpret_cast<T*>(survey_.copied_samples_.data()) +
           static_cast<std::size_t>(strip_row) * width_;
  }
  const T* field_row(int y) const {
    const Field& samples = field_.samples;
    return static_cast<const T*>(samples.samples()) + (y - field_.top) * samples.row_stride() +
           (survey_.first_x_ - field_.left) * samples.sample_stride();
  }
  /// Kernels need the samples of a row to be adjacent, and offsets within a strip to fit 32 bits.
  const T* samples_of(int top, int y) const { return is_in_place_ ? field_row(y) : copy_of(y - top); }
  std::ptrdiff_t stride() const {
    return is_in_place_ ? field_.samples.row_stride() : static_cast<std::ptrdiff_t>(width_);
  }

  void carry_last_row_over() {
    std::copy_n(bits_of(strip_height_), words_per_row_, bits_of(0));
    if (!is_in_place_) std::copy_n(copy_of(strip_height_), width_, copy_of(0));
  }

  /// Fills in the bits of rows `begin` to `end` of the strip that starts at row `top`.
  void classify(int top, int begin, int end) {
    if (begin < 0) return;
    if (end > field_.height) std::fill_n(bits_of(--end - top), words_per_row_, 0);
    if (begin == end) return;
    for (int y = begin; y < end && !is_in_place_; ++y) {
      gather(field_row(y), field_.samples.sample_stride(), width_, copy_of(y - top));
    }
    const SampleRows<T> rows{samples_of(top, begin),
                             stride(),
                             width_,
                             static_cast<std::size_t>(end - begin),
                             bits_of(begin - top) + margin / 64,
                             words_per_row_};
    if (!threshold_) return mark_all_solid(rows);
    kernels_.of<T>().classify(rows, *threshold_, rule_.invert);
  }

  /// The strip that starts at this row, if the field has all of it, with no gap between its rows.
  Upcoming upcoming_from(int y) const {
    const bool is_there = y - field_.top + strip_height_ <= field_.samples.height();
    if (!is_there || !is_in_place_ || stride() != static_cast<std::ptrdiff_t>(width_)) return {};
    const std::size_t rows_per_stream = static_cast<std::size_t>(strip_height_) / sample_streams;
    return {reinterpret_cast<std::uintptr_t>(field_row(y)), rows_per_stream * width_ * sizeof(T)};
  }

  void list_passages(int top, int bottom) {
    const std::uint32_t end_column = survey_.findings().column_at(cells_.right);
    const std::uint32_t first_byte = survey_.findings().column_at(cells_.left) / 8;
    const CellRows rows{bits_of(0),
                        words_per_row_,
                        static_cast<std::uint32_t>(bottom - top),
                        static_cast<std::uint32_t>(top - cells_.top),
                        first_byte,
                        (end_column + 7) / 8 - first_byte,
                        upcoming_from(bottom + 1)};
    constexpr std::size_t most_per_byte = 16;
    Passage* first = survey_.passages_.room(most_per_byte * rows.rows * rows.byte_count + list_slack);
    Passage* end = kernels_.list_passages(rows, first);
    // Beyond a seam the plane holds zeros, not samples, and the last byte may reach that far.
    if (end_column % 8 != 0 && cells_.right < field_.width) {
      end = std::remove_if(first, end, [&](Passage some) { return passage::column(some) >= end_column; });
    }
    survey_.passages_.end_at(end);
  }

  void place_exits(int top, int bottom, std::size_t first) {
    const int first_y = std::max(top, 0);
    const SampleWindow<T> window{
        .samples = samples_of(top, first_y),
        .stride = static_cast<std::int32_t>(stride()),
        .left = margin,
        .top = first_y - cells_.top,
        .right = margin + static_cast<std::int32_t>(width_) - 1,
        .bottom = std::min(bottom, field_.height - 1) - cells_.top,
        .origin = {sample_centre(survey_.first_x_ - margin), sample_centre(cells_.top)},
        .rule = rule_};
    const std::size_t count = survey_.passages_.size() - first;
    Vertex* exits = survey_.exits_.room(count + list_slack);
    survey_.is_hard_edged_ &= kernels_.of<T>().place_exits(window, &survey_.passages_[first], count, exits);
    survey_.exits_.end_at(exits + count);
  }

  Survey& survey_;
  const Kernels& kernels_;
  const FieldPart& field_;
  SolidRule rule_;
  std::optional<T> threshold_;
  CellRect cells_;
  std::size_t width_;  ///< In samples.
  std::size_t words_per_row_;
  int strip_height_;  ///< In cells.
  bool is_in_place_ = true;
};

void Survey::read(const Kernels& kernels, const FieldPart& field, SolidRule rule, CellRect cells) {
  static_assert(margin + widest_tile + 8 < passage::column_limit && tallest_tile < passage::row_limit);
  assert(cells.right - cells.left <= widest_tile && cells.bottom - cells.top <= tallest_tile);
  first_x_ = std::max(cells.left, 0);
  is_hard_edged_ = true;
  passages_.clear();
  exits_.clear();
  switch (field.samples.type()) {
    case SampleType::uint8:
      return Reader<std::uint8_t>(*this, kernels, field, rule, cells).run();
    case SampleType::uint16:
      return Reader<std::uint16_t>(*this, kernels, field, rule, cells).run();
    case SampleType::float32:
      return Reader<float>(*this, kernels, field, rule, cells).run();
  }
}

double sample_at(const Field& field, int x, int y) {
  if (x < 0 || y < 0 || x >= field.width() || y >= field.height()) return NAN;
  const std::ptrdiff_t offset = y * field.row_stride() + x * field.sample_stride();
  if (field.type() == SampleType::uint8) return static_cast<const std::uint8_t*>(field.samples())[offset];
  if (field.type() == SampleType::uint16) return static_cast<const std::uint16_t*>(field.samples())[offset];
  return static_cast<const float*>(field.samples())[offset];
}

}  // namespace isohull::detail
