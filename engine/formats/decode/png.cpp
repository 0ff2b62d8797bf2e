// PNG. Values are taken as stored: gamma and colour profiles are ignored.
#include <boost/endian/conversion.hpp>
#include <cstring>

#include "formats/decode/decoder.hpp"
#include "formats/decode/png_rows.hpp"
#include "pixels/channels.hpp"

namespace isohull::detail {
namespace {

constexpr std::size_t byte_values = UINT8_MAX + 1;

/// Turns stored bytes, each of which holds one index or several, into the entries that those name.
class ByteTable {
 public:
  ByteTable(const std::uint8_t* entries, std::size_t entry_size, std::size_t depth)
      : size_(entry_size * CHAR_BIT / depth) {
    table_.assign(byte_values * size_ + widest, 0);
    std::uint8_t* out = table_.data();
    for (std::size_t value = 0; value < byte_values; ++value) {
      const auto byte = static_cast<std::uint8_t>(value);
      for (std::size_t index = 0; index < CHAR_BIT / depth; ++index)
        out = std::copy_n(entries + packed_value(&byte, index, depth) * entry_size, entry_size, out);
    }
  }

  /// Valid until the next call.
  const std::uint8_t* expand(std::span<const std::uint8_t> stored) {
    row_.resize(stored.size() * size_ + widest);
    if (size_ == 1) return expand_by<1>(stored);
    return size_ <= CHAR_BIT ? expand_by<CHAR_BIT>(stored) : expand_by<widest>(stored);
  }

 private:
  static constexpr std::size_t widest = CHAR_BIT * rgba_size;

  /// A copy of a constant size is quick, and the next one overwrites what is too much.
  template <std::size_t Copied>
  const std::uint8_t* expand_by(std::span<const std::uint8_t> stored) {
    const std::size_t size = Copied == 1 ? 1 : size_;
    const std::uint8_t* const table = table_.data();
    std::uint8_t* out = row_.data();
    for (const std::uint8_t byte : stored) {
      std::memcpy(out, table + byte * size, Copied);
      out += size;
    }
    return row_.data();
  }

  std::size_t size_;  ///< What one stored byte becomes.
  Buffer<std::uint8_t> table_;
  Buffer<std::uint8_t> row_;
};

class PngDecoder final : public Decoder {
 public:
  PngDecoder(std::FILE* file, const ImageOptions& options)
      : file_(file), header_(PngHeader::read(file, warnings_)) {
    form_.set_size(header_.width, header_.height, options);
    form_.channels = header_.channels + (header_.has_transparency ? 1 : 0);
    if (header_.depth > CHAR_BIT) {
      form_.type = SampleType::uint16;
      form_.max_value = UINT16_MAX;
    } else if (header_.has_palette && options.channel == Channel::index) {
      list_indices();
    } else if (header_.has_palette) {
      list_colours();
    } else if (header_.channels == 1 && (header_.depth < CHAR_BIT || header_.has_transparency)) {
      list_greys();
    }
  }

 private:
  void list_indices() {
    form_.has_indices = true;
    form_.channels = 1;
    if (header_.depth == CHAR_BIT) return;
    for (std::size_t index = 0; index < byte_values; ++index)
      entries_.push_back(static_cast<std::uint8_t>(index));
  }

  /// A palette of greys makes a grey picture, which is less work for all who read it.
  void list_colours() {
    const auto is_grey = [](const PngHeader::Colour& rgb) { return rgb[0] == rgb[1] && rgb[1] == rgb[2]; };
    const std::size_t colours = std::ranges::all_of(header_.palette, is_grey) ? 1 : 3;
    form_.channels += colours - 1;
    for (const PngHeader::Colour& colour : header_.palette) {
      entries_.append(std::span(colour).first(colours));
      if (header_.has_transparency) entries_.push_back(colour[alpha_offset]);
    }
  }

  void list_greys() {
    const std::size_t white = (std::size_t{1} << header_.depth) - 1;
    for (std::size_t grey = 0; grey < byte_values; ++grey) {
      entries_.push_back(static_cast<std::uint8_t>(std::min(grey, white) * UINT8_MAX / white));
      if (header_.has_transparency) entries_.push_back(grey == header_.clear_colour[0] ? 0 : UINT8_MAX);
    }
  }

  bool adds_alpha() const { return form_.channels > header_.channels; }

  PngRows& rows() {
    if (!rows_) rows_.emplace(file_, header_, warnings_);
    return *rows_;
  }
  std::span<const std::uint8_t> next_indices() { return {rows().next(), header_.size_of_row(header_.width)}; }

  const void* decode_row(std::size_t) override {
    if (!entries_.empty()) {
      if (!pixel_table_) pixel_table_.emplace(entries_.data(), form_.channels, header_.depth);
      return pixel_table_->expand(next_indices());
    }
    if (form_.type == SampleType::uint16) return convert<std::uint16_t>(rows().next());
    return adds_alpha() ? convert<std::uint8_t>(rows().next()) : rows().next();
  }

  /// Puts the values in this machine's byte order, and adds the alpha that a clear colour gives.
  template <class T>
  const void* convert(const std::uint8_t* stored) {
    const auto value_at = [stored](std::size_t index) {
      return boost::endian::endian_load<T, sizeof(T), boost::endian::order::big>(stored + index * sizeof(T));
    };
    converted_.resize(form_.row_bytes());
    T* out = reinterpret_cast<T*>(converted_.data());
    const std::size_t colours = header_.channels;
    const std::size_t count = form_.columns() * colours;
    if (!adds_alpha()) {
      for (std::size_t index = 0; index < count; ++index) out[index] = value_at(index);
      return converted_.data();
    }
    for (std::size_t first = 0; first < count; first += colours) {
      bool is_clear = true;
      for (std::size_t colour = 0; colour < colours; ++colour) {
        *out = value_at(first + colour);
        is_clear &= *out++ == header_.clear_colour[colour];
      }
      *out++ = is_clear ? 0 : std::numeric_limits<T>::max();
    }
    return converted_.data();
  }

  void decode_samples(std::size_t row, Channel channel, void* samples) override {
    if (!entries_.empty()) {
      std::memcpy(samples, table_for(channel).expand(next_indices()), form_.columns());
      return;
    }
    const std::optional<std::size_t> index = index_of(form_, channel);
    const bool has_plain_bytes = form_.type == SampleType::uint8 && !adds_alpha() && !header_.is_interlaced;
    if (!index || !has_plain_bytes) return Decoder::decode_samples(row, channel, samples);
    if (form_.channels > 1) rows().keep_only(*index);
    std::memcpy(samples, rows().next(), form_.columns());
  }

  ByteTable& table_for(Channel channel) {
    if (!sample_table_) {
      PixelForm list = form_;
      list.width = byte_values;
      std::array<std::uint8_t, byte_values> samples{};
      pick_channel(list, channel, entries_.data(), samples.data());
      sample_table_.emplace(samples.data(), 1, header_.depth);
    }
    return *sample_table_;
  }

  std::FILE* file_;
  PngHeader header_;
  /// The pixel that each stored value stands for, or empty if the values are the pixels.
  Buffer<std::uint8_t> entries_;
  /// These three are made when they are first needed.
  std::optional<PngRows> rows_;
  std::optional<ByteTable> pixel_table_;
  std::optional<ByteTable> sample_table_;
  Buffer<std::uint8_t> converted_;
};

}  // namespace

std::unique_ptr<Decoder> open_png(std::FILE* file, const ImageOptions& options) {
  return std::make_unique<PngDecoder>(file, options);
}

}  // namespace isohull::detail
