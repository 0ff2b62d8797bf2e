// PBM, PGM and PPM, plain (P1 to P3) and raw (P4 to P6).
#include <fmt/format.h>

#include <array>
#include <cctype>
#include <limits>

#include "formats/decode/decoder.hpp"
#include "platform/file.hpp"

namespace isohull::detail {
namespace {

class NetpbmDecoder final : public Decoder {
 public:
  NetpbmDecoder(std::FILE* file, const ImageOptions& options) : file_(file) {
    for (int skipped = 0; skipped != 'P' && skipped != EOF;) skipped = std::getc(file);  // A byte-order mark.
    const int kind = std::getc(file) - '1';
    is_plain_ = kind < 3;
    is_bitmap_ = kind % 3 == 0;
    format_ = std::array{"PBM", "PGM", "PPM"}.at(static_cast<std::size_t>(kind % 3));
    form_.channels = kind % 3 == 2 ? 3 : 1;
    const std::uint64_t width = read_number([] { return std::string("the width"); });
    form_.set_size(width, read_number([] { return std::string("the height"); }), options);
    if (!is_bitmap_) {
      const std::uint64_t max_value = read_number([] { return std::string("the maximum value"); });
      if (max_value < 1 || max_value > 65535) corrupt("the maximum value must be from 1 to 65535");
      form_.max_value = static_cast<double>(max_value);
      if (max_value > 255) form_.type = SampleType::uint16;
    }
    row_.resize(form_.row_bytes() + 1);
    if (!is_plain_ && separator_ == '\r') skip_line_feed_of_header();
  }

 private:
  [[noreturn]] void corrupt(const std::string& problem) const {
    fail(ErrorCode::corrupt, fmt::format("corrupt {}: {}", format_, problem));
  }

  std::size_t packed_row_bytes() const { return is_bitmap_ ? (form_.columns() + 7) / 8 : form_.row_bytes(); }

  /// One character ends the header, so the LF of a CRLF would be the first sample. The length tells which.
  void skip_line_feed_of_header() {
    const std::uint64_t start = position_in(file_);
    const bool has_spare_byte = length_of(file_) > start + packed_row_bytes() * form_.rows();
    seek(file_, start);
    if (!has_spare_byte || std::getc(file_) != '\n') seek(file_, start);
  }

  /// The next character, reading a comment as the line break that ends it.
  int next_character() {
    int character = std::getc(file_);
    if (character != '#') return character;
    while (character != '\n' && character != '\r' && character != EOF) character = std::getc(file_);
    return character;
  }

  template <class Describe>
  int next_visible(const Describe& describe) {
    int character = next_character();
    while (std::isspace(character) != 0) character = next_character();
    if (character == EOF) require(short_read(file_, describe() + " is missing"));
    return character;
  }

  /// Reads a number and the one character after it. `describe()` names the number in a message.
  template <class Describe>
  std::uint64_t read_number(const Describe& describe) {
    constexpr std::uint64_t beyond_any_limit = 1'000'000'000'000'000;
    std::uint64_t number = 0;
    for (separator_ = next_visible(describe); std::isdigit(separator_) != 0; separator_ = next_character()) {
      number = std::min(number * 10 + static_cast<std::uint64_t>(separator_ - '0'), beyond_any_limit);
    }
    if (separator_ != EOF && std::isspace(separator_) == 0) corrupt(describe() + " is not a whole number");
    return number;
  }

  std::string describe(std::size_t index, std::size_t row) const {
    return fmt::format("the sample at column {}, row {}", index / form_.channels, row);
  }

  void check_range(std::uint64_t value, std::size_t index, std::size_t row) const {
    if (static_cast<double>(value) <= form_.max_value) return;
    corrupt(fmt::format("{} is above the maximum value {}", describe(index, row), form_.max_value));
  }

  void read_packed(std::size_t row) {
    const std::size_t count = std::fread(row_.data(), 1, packed_row_bytes(), file_);
    if (count == packed_row_bytes()) return;
    require(short_read(file_,
                       describe(is_bitmap_ ? 8 * count : count / size_of(form_.type), row) + " is missing"));
  }

  /// In a PBM, 1 is black.
  void read_bits(std::size_t row) {
    if (!is_plain_) {
      read_packed(row);
      for (std::size_t x = form_.columns(); x-- > 0;) row_[x] = (row_[x / 8] << x % 8 & 128) != 0 ? 0 : 255;
      return;
    }
    for (std::size_t x = 0; x < form_.columns(); ++x) {
      const int digit = next_visible([&] { return describe(x, row); });
      if (digit != '0' && digit != '1') corrupt(describe(x, row) + " is not 0 or 1");
      row_[x] = digit == '1' ? 0 : 255;
    }
  }

  template <class T>
  void read_values(std::size_t row) {
    const std::span values(reinterpret_cast<T*>(row_.data()), form_.columns() * form_.channels);
    if (is_plain_) {
      for (std::size_t i = 0; i < values.size(); ++i) {
        const std::uint64_t value = read_number([&] { return describe(i, row); });
        check_range(value, i, row);
        values[i] = static_cast<T>(value);
      }
      return;
    }
    read_packed(row);
    if constexpr (sizeof(T) == 2) {
      for (T& big_endian : values) big_endian = static_cast<T>(big_endian << 8 | big_endian >> 8);
    }
    if (form_.max_value == std::numeric_limits<T>::max()) return;
    for (std::size_t i = 0; i < values.size(); ++i) check_range(values[i], i, row);
  }

  const void* decode_row(std::size_t row) override {
    if (is_bitmap_) {
      read_bits(row);
    } else if (form_.type == SampleType::uint16) {
      read_values<std::uint16_t>(row);
    } else {
      read_values<std::uint8_t>(row);
    }
    return row_.data();
  }

  std::FILE* file_;
  const char* format_;
  bool is_plain_;
  bool is_bitmap_;
  int separator_ = 0;
  Buffer<std::uint8_t> row_;
};

}  // namespace

std::unique_ptr<Decoder> open_netpbm(std::FILE* file, const ImageOptions& options) {
  return std::make_unique<NetpbmDecoder>(file, options);
}

}  // namespace isohull::detail
