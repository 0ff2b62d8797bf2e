// TGA through stb_image, which decodes a file whole.
#include <climits>

#include "formats/decode/whole_file.hpp"
#include "platform/file.hpp"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#define STBI_ASSERT(condition) static_cast<void>(0)  // Some releases assert things about the file.
#include <stb_image.h>

namespace isohull::detail {
namespace {

/// stb_image takes the end of a file for zeros, so this notes whether it asked for bytes that are not there.
struct Feed {
  static int read(void* feed, char* out, int wanted) {
    Feed& self = *static_cast<Feed*>(feed);
    if (self.read_ahead == nullptr) self.read_ahead = out;
    const std::size_t count = self.unread.copy(out, static_cast<std::size_t>(wanted));
    self.unread.remove_prefix(count);
    self.has_ended_early |= out == self.read_ahead ? count == 0 : static_cast<int>(count) < wanted;
    return static_cast<int>(count);
  }
  static void skip(void* feed, int count) {
    std::string_view& unread = static_cast<Feed*>(feed)->unread;
    unread.remove_prefix(std::min(unread.size(), static_cast<std::size_t>(count)));
  }
  static int has_ended(void* feed) { return static_cast<Feed*>(feed)->unread.empty() ? 1 : 0; }

  std::string_view unread;
  /// The buffer that it tops up, whether or not it needs that much.
  const char* read_ahead = nullptr;
  bool has_ended_early = false;
};

class StbDecoder final : public Decoder {
 public:
  explicit StbDecoder(std::string_view bytes) {
    const stbi_io_callbacks callbacks{Feed::read, Feed::skip, Feed::has_ended};
    Feed feed{bytes};
    form_.channels = 4;
    pixels_.reset(stbi_load_from_callbacks(&callbacks, &feed, &form_.width, &form_.height, nullptr, 4));
    if (feed.has_ended_early) fail(ErrorCode::corrupt, "the file is truncated: the TGA ends early");
    if (!pixels_) fail(ErrorCode::corrupt, std::string("cannot decode this TGA: ") + stbi_failure_reason());
  }

  /// For bits that writers often leave as padding. All zeros are then not alpha.
  void ignore_blank_alpha() {
    const std::span bytes(pixels_.get(), form_.rows() * form_.row_bytes());
    for (std::size_t at = alpha_offset; at < bytes.size(); at += rgba_size) {
      if (bytes[at] != 0) return;
    }
    for (std::size_t at = alpha_offset; at < bytes.size(); at += rgba_size) bytes[at] = 255;
  }

  void take_alpha_from_top_bit(const StbDecoder& other) {
    for (std::size_t at = alpha_offset; at < form_.rows() * form_.row_bytes(); at += rgba_size)
      pixels_.get()[at] = other.pixels_.get()[at] >= 128 ? 255 : 0;
  }

  void mirror() { form_.orientation = 2; }

 private:
  const void* decode_row(std::size_t row) override { return pixels_.get() + row * form_.row_bytes(); }

  std::unique_ptr<stbi_uc, void (*)(void*)> pixels_{nullptr, stbi_image_free};
};

/// stb_image gives no indices. Without its palette, a file of them is one of grey values.
void remove_palette(std::string& file) {
  constexpr std::size_t has_palette_at = 1;
  constexpr std::size_t type_at = 2;
  constexpr std::size_t entries_at = 5;
  constexpr std::size_t entry_bits_at = 7;
  constexpr std::size_t pixel_bits_at = 16;
  constexpr std::size_t header_size = 18;
  constexpr int true_colour_bit = 2;
  if ((file[type_at] & true_colour_bit) != 0 || file[pixel_bits_at] != CHAR_BIT) return;
  const std::size_t entry_size = (field_of<std::uint8_t>(file, entry_bits_at) + CHAR_BIT - 1U) / CHAR_BIT;
  const std::size_t start = std::min(file.size(), header_size + field_of<std::uint8_t>(file, 0));
  file.erase(start, field_of<std::uint16_t>(file, entries_at) * entry_size);
  file[has_palette_at] = 0;
  file[type_at] |= true_colour_bit;
}

}  // namespace

std::unique_ptr<Decoder> open_tga(std::FILE* file, const ImageOptions& options) {
  std::string bytes;
  require(read_rest(file, bytes));
  constexpr std::size_t longest_run = 128;
  check_claim(field_of<std::uint16_t>(bytes, 12), field_of<std::uint16_t>(bytes, 14),
              longest_run * bytes.size(), options);
  if (options.channel == Channel::index) remove_palette(bytes);
  auto decoder = std::make_unique<StbDecoder>(bytes);
  const auto descriptor = field_of<std::uint8_t>(bytes, 17);
  const int alpha_bits = descriptor & 15;
  if (const bool is_true_colour = (bytes[2] & 7) == 2; is_true_colour && bytes[16] == 16 && alpha_bits == 1) {
    // stb_image drops this bit. Read as grey and alpha, which is the next image type, the file shows it.
    ++bytes[2];
    decoder->take_alpha_from_top_bit(StbDecoder(bytes));
  }
  if (alpha_bits <= 1) decoder->ignore_blank_alpha();
  if (const bool is_right_to_left = (descriptor & 16) != 0; is_right_to_left) decoder->mirror();
  return decoder;
}

}  // namespace isohull::detail
