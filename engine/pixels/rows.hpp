// A picture as rows of pixels, from a file's decoder or from memory. Failures are thrown.
#pragma once

#include <memory>
#include <vector>

#include "geometry/buffer.hpp"
#include "geometry/failure.hpp"
#include "isohull/image.hpp"

namespace isohull::detail {

inline constexpr std::size_t rgba_size = 4;
inline constexpr std::size_t alpha_offset = 3;

constexpr std::size_t size_of(SampleType type) {
  return type == SampleType::uint8 ? 1 : type == SampleType::uint16 ? 2 : 4;
}

/// Calls `visit` with a zero of the type.
template <class Visit>
decltype(auto) with_type(SampleType type, const Visit& visit) {
  if (type == SampleType::uint8) return visit(std::uint8_t{});
  return type == SampleType::uint16 ? visit(std::uint16_t{}) : visit(float{});
}

/// What a picture's values are, which decides how its level is found.
enum class Values {
  of_file,   ///< `max_value` is what the file says. If that is 0, the samples tell the level.
  heights,   ///< The same, but whole numbers are never taken for shades of grey.
  of_array,  ///< Nothing says what white is, so all the values tell `max_value`.
};

struct PixelForm {
  int width = 0;
  int height = 0;
  /// Grey, grey and alpha, RGB or RGBA.
  std::size_t channels = 1;
  SampleType type = SampleType::uint8;
  /// White, and opaque. 0 for values that have no fixed range.
  double max_value = 255;
  /// How the rows must be turned to be upright, from 1 to 8 as in TIFF and Exif.
  int orientation = 1;
  std::optional<Georeference> georeference{};
  /// Whether the one channel holds indices, of which all but 0 are solid by default.
  bool has_indices = false;
  bool is_cropped = false;
  Values values = Values::of_file;
  /// Why half of `max_value` is no safe level, or empty if it is.
  std::string_view doubt{};

  /// Checks the size that a file claims, and takes it.
  void set_size(std::uint64_t claimed_width, std::uint64_t claimed_height, const ImageOptions& options);
  /// What the samples are to be taken for, if they must tell the level.
  Values values_of_samples() const { return georeference ? Values::heights : values; }
  /// Whether `max_value` and `doubt` are still to be told by the samples.
  bool lacks_scale() const { return max_value == 0 && values != Values::of_array; }
  bool is_turned() const { return orientation >= 2 && orientation <= 8; }
  /// The steps that make the rows upright, in this order.
  bool is_transposed() const { return is_turned() && orientation >= 5; }
  bool is_mirrored() const { return is_turned() && orientation % 4 >= 2; }
  bool is_flipped() const { return is_turned() && (orientation % 4 == 3 || orientation % 4 == 0); }
  std::size_t colours() const { return has_alpha() ? channels - 1 : channels; }
  bool has_alpha() const { return channels % 2 == 0; }
  std::size_t columns() const { return static_cast<std::size_t>(width); }
  std::size_t rows() const { return static_cast<std::size_t>(height); }
  std::size_t row_bytes() const { return columns() * channels * size_of(type); }
};

/// The first few different things that a decoder's library has said about a file.
class Warnings {
 public:
  /// It may be called from C.
  void add(std::string_view text) noexcept {
    constexpr std::size_t most = 5;
    if (list_.size() == most || std::ranges::find(list_, text) != list_.end()) return;
    static_cast<void>(guarded([&] { list_.emplace_back(text); }));
  }
  const std::vector<std::string>& list() const { return list_; }

 private:
  std::vector<std::string> list_;
};

/// Gives the rows from top to bottom. Making one reads only the file's header.
class Decoder {
 public:
  Decoder() = default;
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  virtual ~Decoder() = default;

  const PixelForm& form() const { return form_; }
  virtual const std::vector<std::string>& warnings() const { return warnings_.list(); }
  /// Valid until the next call.
  const void* next_row() { return decode_row(next_row_++); }
  /// Writes one channel of the next row, as `pick_channel` does. A decoder may then drop the other channels,
  /// so all later rows must be taken in the same way.
  void next_samples(Channel channel, void* samples) { decode_samples(next_row_++, channel, samples); }
  /// Says, before any row is taken, that only this part of the stored picture is needed. The decoder may then
  /// shrink its form to a part that holds it. Returns the part that it will give.
  virtual Rect narrow_to(Rect /*needed*/) { return {0, 0, form_.width, form_.height}; }
  /// For each pixel of the latest row, 1 if its colour is the file's mark for missing data. Empty if the file
  /// has no such mark.
  virtual std::span<const std::uint8_t> missing_in_row() const { return {}; }

 protected:
  virtual const void* decode_row(std::size_t row) = 0;
  virtual void decode_samples(std::size_t row, Channel channel, void* samples);

  PixelForm form_;
  Warnings warnings_;

 private:
  std::size_t next_row_ = 0;
};

/// Such as "3 x 4 px".
std::string size_in_words(std::int64_t width, std::int64_t height);

/// Call it for each row of a long loop.
inline void heed_cancellation(const ImageOptions& options, std::size_t row) {
  constexpr std::size_t rows_per_check = 128;
  if (options.cancellation != nullptr && (row + 1) % rows_per_check == 0 && options.cancellation->requested())
    fail_as_cancelled();
}

}  // namespace isohull::detail
