// JPEG through libjpeg.
#include <array>
#include <csetjmp>

#include "io/decode/decoder.hpp"

// The first needs <cstdio>, and the second needs the first.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

namespace isohull::detail {
namespace {

/// Cameras store a picture as the sensor lay, and say in an Exif tag which way is up.
int exif_orientation(std::string_view segment) {
  constexpr std::string_view signature("Exif\0\0", 6);
  if (!segment.starts_with(signature)) return 1;
  const std::string_view tiff = segment.substr(signature.size());
  const auto number = [&](std::size_t at, std::size_t size) {
    std::size_t value = 0;
    for (std::size_t i = 0; i < size && at + size <= tiff.size(); ++i)
      value = value << 8 | static_cast<std::uint8_t>(tiff[at + (tiff[0] == 'M' ? i : size - 1 - i)]);
    return value;
  };
  constexpr std::size_t orientation_tag = 274;
  const std::size_t tags = number(4, 4);
  for (std::size_t i = 0; i < number(tags, 2); ++i) {
    const std::size_t tag = tags + 2 + 12 * i;
    if (number(tag, 2) == orientation_tag) return static_cast<int>(number(tag + 8, 2));
  }
  return 1;
}

class JpegDecoder final : public Decoder {
 public:
  ~JpegDecoder() override { jpeg_destroy_decompress(&jpeg_); }

  void read_header(std::FILE* file, const ImageOptions& options) {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = on_error;
    errors_.emit_message = on_message;
    call([&] {
      jpeg_create_decompress(&jpeg_);
      jpeg_stdio_src(&jpeg_, file);
      jpeg_save_markers(&jpeg_, JPEG_APP0 + 1, 0xffff);
      jpeg_read_header(&jpeg_, TRUE);
    });
    form_.set_size(jpeg_.image_width, jpeg_.image_height, options);
    form_.channels = jpeg_.num_components == 1 ? 1 : 3;
    if (jpeg_.num_components == 2 || jpeg_.num_components > 4)
      fail(ErrorCode::unsupported, "the JPEG is not grey, RGB or CMYK");
    for (auto* marker = jpeg_.marker_list; marker != nullptr && form_.orientation == 1; marker = marker->next)
      form_.orientation =
          exif_orientation({reinterpret_cast<const char*>(marker->data), marker->data_length});
    row_.resize(form_.columns() * 4);
  }

 private:
  const void* decode_row(std::size_t row) override {
    JSAMPROW pixels = row_.data();
    call([&] {
      if (row == 0) jpeg_start_decompress(&jpeg_);
      jpeg_read_scanlines(&jpeg_, &pixels, 1);
    });
    if (jpeg_.output_components == 4) convert_inks();
    return row_.data();
  }

  /// CMYK is stored inverted, as Adobe's programs write it.
  void convert_inks() {
    for (std::size_t x = 0; x < form_.columns(); ++x) {
      const int black = row_[4 * x + 3];
      for (std::size_t ink = 0; ink < 3; ++ink)
        row_[3 * x + ink] = static_cast<JSAMPLE>((row_[4 * x + ink] * black + 127) / 255);
    }
  }

  /// libjpeg reports an error by a long jump to here, so `work` may have no locals with destructors.
  template <class Work>
  void call(const Work& work) {
    if (setjmp(jump_) == 0) return work();
    if (errors_.msg_code == JWRN_JPEG_EOF)
      fail(ErrorCode::corrupt, "the file is truncated: the JPEG ends early");
    std::array<char, JMSG_LENGTH_MAX> message{};
    errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg_), message.data());
    fail(ErrorCode::corrupt, std::string("corrupt JPEG: ") + message.data());
  }

  static void on_error(j_common_ptr jpeg) {
    std::longjmp(static_cast<JpegDecoder*>(jpeg->client_data)->jump_, 1);
  }

  /// For lost pixels libjpeg only warns, and makes some up.
  static void on_message(j_common_ptr jpeg, int) {
    const int code = jpeg->err->msg_code;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
        code == JWRN_MUST_RESYNC)
      on_error(jpeg);
  }

  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  std::jmp_buf jump_{};
  Buffer<JSAMPLE> row_;
};

}  // namespace

std::unique_ptr<Decoder> open_jpeg(std::FILE* file, const ImageOptions& options) {
  auto decoder = std::make_unique<JpegDecoder>();
  decoder->read_header(file, options);
  return decoder;
}

}  // namespace isohull::detail
