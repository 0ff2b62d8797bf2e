// BMP, with any Windows or OS/2 header. stb_image reads no runs, and the libraries that do are far larger
// than all the rest of isohull's, so this format has a decoder of its own.
#include <array>
#include <bit>
#include <climits>

#include "formats/decode/whole_file.hpp"
#include "platform/file.hpp"

namespace isohull::detail {
namespace {

enum class BmpCompression : std::uint32_t { none, runs_of_bytes, runs_of_nibbles, masks, alpha_masks = 6 };

/// The bits of a pixel that hold red, green, blue and alpha.
using BmpMasks = std::array<std::uint32_t, rgba_size>;

[[noreturn]] void fail_as_cut_bmp() { fail(ErrorCode::corrupt, "the file is truncated: the BMP ends early"); }

struct BmpHeader {
  // Where the fields are in the file.
  static constexpr std::size_t file_size_at = 2;
  static constexpr std::size_t pixels_start_at = 10;
  static constexpr std::size_t size_at = 14;
  static constexpr std::size_t width_at = 18;
  static constexpr std::size_t oldest_height_at = 20;
  static constexpr std::size_t height_at = 22;
  static constexpr std::size_t oldest_depth_at = 24;
  static constexpr std::size_t depth_at = 28;
  static constexpr std::size_t compression_at = 30;
  static constexpr std::size_t colours_at = 46;
  static constexpr std::size_t masks_at = 54;
  // A header's size tells its version.
  static constexpr std::uint32_t oldest = 12;
  static constexpr std::uint32_t short_os2 = 16;
  static constexpr std::uint32_t with_alpha_mask = 56;
  static constexpr std::uint32_t full_os2 = 64;

  explicit BmpHeader(std::string_view file)
      : size(field_of<std::uint32_t>(file, size_at)),
        pixels_start(field_of<std::uint32_t>(file, pixels_start_at)) {
    if (size == oldest) {
      width = field_of<std::uint16_t>(file, width_at);
      height = field_of<std::uint16_t>(file, oldest_height_at);
      depth = field_of<std::uint16_t>(file, oldest_depth_at);
      return;
    }
    if (size < short_os2) fail(ErrorCode::corrupt, "cannot decode this BMP: its header is too short");
    const auto optional_field = [&](std::size_t at) {
      return at + sizeof(std::uint32_t) <= end() ? field_of<std::uint32_t>(file, at) : 0;
    };
    width = field_of<std::int32_t>(file, width_at);
    height = field_of<std::int32_t>(file, height_at);
    depth = field_of<std::uint16_t>(file, depth_at);
    compression = static_cast<BmpCompression>(optional_field(compression_at));
    colours = optional_field(colours_at);
    const bool has_alpha_mask =
        (size >= with_alpha_mask && size != full_os2) || compression == BmpCompression::alpha_masks;
    for (std::size_t channel = 0; channel < rgba_size; ++channel) {
      if (channel == alpha_offset ? has_alpha_mask : has_masks())
        masks[channel] = field_of<std::uint32_t>(file, masks_at + channel * sizeof(std::uint32_t));
    }
  }

  std::uint64_t end() const { return size_at + std::uint64_t{size}; }
  bool has_masks() const {
    return compression == BmpCompression::masks || compression == BmpCompression::alpha_masks;
  }
  bool has_runs() const {
    return compression == BmpCompression::runs_of_bytes || compression == BmpCompression::runs_of_nibbles;
  }
  bool has_palette() const { return depth <= CHAR_BIT; }

  void check_form() const {
    constexpr std::array depths{1, 2, 4, 8, 16, 24, 32};
    if (compression != BmpCompression::none && !has_runs() && !has_masks())
      fail(ErrorCode::unsupported, "the BMP holds a JPEG, a PNG or another compression; save it as PNG");
    if (std::ranges::find(depths, depth) == depths.end())
      fail(ErrorCode::unsupported, "the BMP has " + std::to_string(depth) + " bits a pixel; save it as PNG");
    if (has_masks() && has_palette())
      fail(ErrorCode::unsupported,
           "the BMP has OS/2's Huffman codes, or masks for a palette; save it as PNG");
    if (has_runs() && depth != (compression == BmpCompression::runs_of_bytes ? CHAR_BIT : CHAR_BIT / 2))
      fail(ErrorCode::corrupt, "cannot decode this BMP: its runs do not suit its bits a pixel");
    if (width < 0) fail(ErrorCode::corrupt, "cannot decode this BMP: its width is negative");
    if (pixels_start < end())
      fail(ErrorCode::corrupt, "cannot decode this BMP: its pixels start in its header");
  }

  std::uint32_t size;
  std::uint32_t pixels_start;
  std::int64_t width = 0;
  /// Negative if the top row comes first.
  std::int64_t height = 0;
  int depth = 0;
  BmpCompression compression = BmpCompression::none;
  /// In the palette. 0 means as many as the depth allows.
  std::uint32_t colours = 0;
  BmpMasks masks{};
};

/// The index of a pixel among bytes that pack several, from the highest bits down.
std::uint8_t packed_index(const std::uint8_t* bytes, std::size_t pixel, std::size_t depth) {
  const std::size_t bit = pixel * depth;
  return static_cast<std::uint8_t>(bytes[bit / CHAR_BIT] >> (CHAR_BIT - depth - bit % CHAR_BIT) &
                                   ((1U << depth) - 1));
}

/// Run-length encoded rows. A first pass finds where each starts, so that they can be read in any order.
class BmpRuns {
 public:
  /// `is_whole` says that no byte of the file is missing. Some programs leave out the mark that ends the
  /// runs.
  BmpRuns(std::span<const std::uint8_t> bytes, int depth, std::size_t rows, bool is_whole)
      : bytes_(bytes), depth_(static_cast<std::size_t>(depth)), is_whole_(is_whole), starts_(rows) {
    for (Place place{0, 0, 0}; place.row < rows; place = read_row(place, {})) starts_[place.row] = place;
  }

  /// Pixels that the runs skip have index 0.
  void decode(std::size_t row, std::span<std::uint8_t> indices) const {
    std::ranges::fill(indices, 0);
    if (starts_[row]) read_row(*starts_[row], indices);
  }

 private:
  struct Place {
    std::size_t byte;
    std::size_t column;
    std::size_t row;
  };

  const std::uint8_t* take(Place& place, std::size_t count) const {
    if (count > bytes_.size() - place.byte) fail_as_cut_bmp();
    return &bytes_[std::exchange(place.byte, place.byte + count)];
  }

  /// Returns where the next row that has runs starts. Pixels beyond `indices` are padding.
  Place read_row(Place place, std::span<std::uint8_t> indices) const {
    enum Escape { end_of_row, end_of_picture, jump };
    const Place beyond_picture{0, 0, starts_.size()};
    while (place.byte < bytes_.size() || !is_whole_) {
      const std::uint8_t* const code = take(place, 2);
      const bool is_run = code[0] != 0;
      if (!is_run && code[1] == end_of_row) return {place.byte, 0, place.row + 1};
      if (!is_run && code[1] == end_of_picture) break;
      if (!is_run && code[1] == jump) {
        const std::uint8_t* const steps = take(place, 2);
        place.column += steps[0];
        if (steps[1] > 0) return {place.byte, place.column, place.row + steps[1]};
        continue;
      }
      // A run repeats the pixels of one byte. Any other code counts pixels that follow in whole pairs of
      // bytes.
      constexpr std::size_t bits_of_pair = std::size_t{2} * CHAR_BIT;
      const std::size_t count = is_run ? code[0] : code[1];
      const std::uint8_t* const pixels =
          is_run ? code + 1 : take(place, (count * depth_ + bits_of_pair - 1) / bits_of_pair * 2);
      const std::size_t pixel_mask = is_run ? CHAR_BIT / depth_ - 1 : SIZE_MAX;
      for (std::size_t pixel = 0; pixel < count && place.column + pixel < indices.size(); ++pixel)
        indices[place.column + pixel] = packed_index(pixels, pixel & pixel_mask, depth_);
      place.column += count;
    }
    return beyond_picture;
  }

  std::span<const std::uint8_t> bytes_;
  std::size_t depth_;
  bool is_whole_;
  /// By row, in the file's order.
  std::vector<std::optional<Place>> starts_;
};

/// Takes one channel out of a pixel as a byte. It widens a narrower one by repeating its bits.
class BmpChannel {
 public:
  BmpChannel() = default;
  BmpChannel(std::uint32_t mask, std::uint8_t if_missing) {
    bytes_[0] = if_missing;
    if (mask == 0) return;
    const int end = static_cast<int>(std::bit_width(mask));
    shift_ = std::max(std::countr_zero(mask), end - CHAR_BIT);
    mask_ = mask >> shift_;
    const int bits = end - shift_;
    for (std::uint32_t value = 0; value <= mask_; ++value) {
      std::uint32_t wide = value << (CHAR_BIT - bits);
      for (int known = bits; known < CHAR_BIT; known *= 2) wide |= wide >> known;
      bytes_[value] = static_cast<std::uint8_t>(wide);
    }
  }

  std::uint8_t of(std::uint32_t pixel) const { return bytes_[pixel >> shift_ & mask_]; }

 private:
  int shift_ = 0;
  std::uint32_t mask_ = 0;
  std::array<std::uint8_t, UINT8_MAX + 1> bytes_{};
};

class BmpDecoder final : public Decoder {
 public:
  BmpDecoder(std::string file, const ImageOptions& options) : file_(std::move(file)), header_(file_) {
    header_.check_form();
    check_claim(header_.width, header_.height, header_.has_runs() ? SIZE_MAX : CHAR_BIT * file_.size(),
                options);
    form_.width = static_cast<int>(header_.width);
    form_.height = static_cast<int>(std::abs(header_.height));
    form_.has_indices = options.channel == Channel::index && header_.has_palette();
    form_.channels = form_.has_indices ? 1 : rgba_size;
    find_rows();
    if (header_.has_palette()) {
      read_palette();
    } else {
      const BmpMasks masks = masks_for(options.channel);
      for (std::size_t channel = 0; channel < rgba_size; ++channel)
        channels_[channel] = {masks[channel], channel == alpha_offset ? opaque : std::uint8_t{0}};
      are_bgra_bytes_ =
          std::ranges::equal(std::span(masks).first<alpha_offset>(),
                             std::span(bgra_bytes).first<alpha_offset>()) &&
          header_.depth > depth_of_pair &&
          (masks[alpha_offset] == 0 || (masks == bgra_bytes && depth() == CHAR_BIT * rgba_size));
      has_alpha_ = masks[alpha_offset] != 0;
    }
    indices_.resize(form_.columns());
    colours_.resize(form_.columns());
  }

 private:
  static constexpr std::uint8_t opaque = UINT8_MAX;
  static constexpr int depth_of_pair = 16;
  static constexpr BmpMasks bgra_bytes{0xff0000, 0xff00, 0xff, 0xff000000};
  static constexpr BmpMasks five_bits_each{0x7c00, 0x3e0, 0x1f, 0};
  using Rgba = std::array<std::uint8_t, rgba_size>;

  const std::uint8_t* bytes_at(std::size_t at) const {
    return reinterpret_cast<const std::uint8_t*>(file_.data()) + at;
  }
  std::size_t depth() const { return static_cast<std::size_t>(header_.depth); }
  const std::uint8_t* stored_row(std::size_t row) const {
    return bytes_at(header_.pixels_start + row * stride_);
  }

  void find_rows() {
    constexpr std::size_t row_alignment = 4;
    if (header_.pixels_start > file_.size()) fail_as_cut_bmp();
    const std::size_t present = file_.size() - header_.pixels_start;
    if (header_.has_runs()) {
      const bool is_whole = field_of<std::uint32_t>(file_, BmpHeader::file_size_at) == file_.size();
      runs_.emplace(std::span(bytes_at(header_.pixels_start), present), header_.depth, form_.rows(),
                    is_whole);
      return;
    }
    const std::size_t row_bytes = (form_.columns() * depth() + CHAR_BIT - 1) / CHAR_BIT;
    stride_ = (row_bytes + row_alignment - 1) / row_alignment * row_alignment;
    // Some programs leave out the padding of the last row.
    if (present + (stride_ - row_bytes) < std::uint64_t{stride_} * form_.rows()) fail_as_cut_bmp();
  }

  void read_palette() {
    const std::size_t entry_size = header_.size == BmpHeader::oldest ? alpha_offset : rgba_size;
    const auto first = static_cast<std::size_t>(header_.end());
    std::size_t count = std::min(std::size_t{1} << depth(), (header_.pixels_start - first) / entry_size);
    if (header_.colours != 0) count = std::min<std::size_t>(count, header_.colours);
    for (std::size_t index = 0; index < count; ++index) {
      const std::uint8_t* const bgr = bytes_at(first + index * entry_size);
      palette_.push_back({bgr[2], bgr[1], bgr[0], opaque});
    }
  }

  /// Without masks, a fourth byte may be alpha or mere padding. If it is 0 everywhere, it is padding.
  BmpMasks masks_for(Channel wanted) {
    if (header_.has_masks()) return header_.masks;
    if (header_.depth == depth_of_pair) return five_bits_each;
    BmpMasks without_alpha = bgra_bytes;
    without_alpha[alpha_offset] = 0;
    if (depth() < CHAR_BIT * rgba_size) return without_alpha;

    std::uint8_t in_any = 0;
    std::uint8_t in_all = opaque;
    const std::span bytes(stored_row(0), stride_ * form_.rows());
    for (std::size_t at = alpha_offset; at < bytes.size(); at += rgba_size) {
      in_any |= bytes[at];
      in_all &= bytes[at];
    }
    if (in_any == 0 || in_all == opaque) return without_alpha;
    if (wanted == Channel::alpha || header_.masks[alpha_offset] != 0) return bgra_bytes;
    warnings_.add("the BMP does not call its fourth byte alpha, so that is ignored; --channel alpha uses it");
    return without_alpha;
  }

  const void* decode_row(std::size_t row) override {
    if (header_.height > 0) row = form_.rows() - 1 - row;
    if (!header_.has_palette()) return decode_colours(stored_row(row));
    const std::span<std::uint8_t> indices(indices_);
    if (runs_) {
      runs_->decode(row, indices);
    } else if (header_.depth == CHAR_BIT) {
      std::copy_n(stored_row(row), indices.size(), indices.begin());
    } else {
      for (std::size_t x = 0; x < indices.size(); ++x) indices[x] = packed_index(stored_row(row), x, depth());
    }
    if (form_.has_indices || indices.empty()) return indices.data();
    if (std::ranges::max(indices) >= palette_.size())
      fail(ErrorCode::corrupt, "cannot decode this BMP: a pixel has a colour that its palette lacks");
    std::ranges::transform(indices, colours_.begin(),
                           [palette = palette_.data()](std::uint8_t index) { return palette[index]; });
    return colours_.data();
  }

  const void* decode_colours(const std::uint8_t* stored) {
    const std::size_t step = depth() / CHAR_BIT;
    const bool has_alpha = has_alpha_;
    if (are_bgra_bytes_) {
      for (Rgba& colour : colours_) {
        colour = {stored[2], stored[1], stored[0], has_alpha ? stored[alpha_offset] : opaque};
        stored += step;
      }
      return colours_.data();
    }
    for (Rgba& colour : colours_) {
      std::uint32_t pixel = 0;
      for (std::size_t byte = 0; byte < step; ++byte) pixel |= std::uint32_t{*stored++} << (CHAR_BIT * byte);
      for (std::size_t channel = 0; channel < rgba_size; ++channel)
        colour[channel] = channels_[channel].of(pixel);
    }
    return colours_.data();
  }

  std::string file_;
  BmpHeader header_;
  std::size_t stride_ = 0;
  std::optional<BmpRuns> runs_;
  std::vector<Rgba> palette_;
  std::array<BmpChannel, rgba_size> channels_;
  /// Whether each channel is a whole byte in the usual order, so that `channels_` are not needed.
  bool are_bgra_bytes_ = false;
  bool has_alpha_ = false;
  // Of the latest row.
  Buffer<std::uint8_t> indices_;
  Buffer<Rgba> colours_;
};

}  // namespace

std::unique_ptr<Decoder> open_bmp(std::FILE* file, const ImageOptions& options) {
  std::string bytes;
  require(read_rest(file, bytes));
  return std::make_unique<BmpDecoder>(std::move(bytes), options);
}

}  // namespace isohull::detail
