// PNG through libpng. Values are taken as stored: gamma and colour profiles are ignored.
#include <png.h>

#include <csetjmp>
#include <cstring>

#include "io/channels.hpp"
#include "io/image.hpp"

namespace isohull {
namespace {

/// libpng reports an error by a long jump to `decode`, which skips destructors. So everything that needs one
/// is a member here, and the functions that `decode` calls keep only trivial locals while libpng runs.
class PngDecoder {
 public:
  PngDecoder(const ImageOptions& options, ImageData& image)
      : options_(options),
        image_(image),
        unread_(image.png),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, const char*) {})),
        info_(png_create_info_struct(png_)) {}
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Status decode() {
    if (info_ == nullptr) throw std::bad_alloc();
    if (setjmp(png_jmpbuf(png_)) != 0) return failure_;
    png_set_read_fn(png_, this, on_read);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr,
                                -1);  // All but those that hold pixels.
#ifdef PNG_IGNORE_ADLER32
    // Every chunk has a CRC already, and this second checksum takes a tenth of the time.
    png_set_option(png_, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    png_read_info(png_, info_);
    failure_ = image_.set_size(png_get_image_width(png_, info_), png_get_image_height(png_, info_), options_);
    if (!failure_) return failure_;

    png_set_expand(png_);  // Palettes to RGB, tRNS to alpha, and 1, 2 or 4 bits to 8.
    png_set_swap(png_);
    png_read_update_info(png_, info_);
    row_.resize(png_get_rowbytes(png_, info_));
    png_get_bit_depth(png_, info_) == 16 ? read_rows<std::uint16_t>() : read_rows<std::uint8_t>();
    png_read_end(png_, nullptr);
    return {};
  }

 private:
  static void on_error(png_structp png, const char* message) {
    PngDecoder& self = *static_cast<PngDecoder*>(png_get_error_ptr(png));
    self.failure_ = {ErrorCode::corrupt, std::string("corrupt PNG: ") + message};
    png_longjmp(png, 1);
  }

  static void on_read(png_structp png, png_bytep out, std::size_t count) {
    std::string_view& unread = static_cast<PngDecoder*>(png_get_io_ptr(png))->unread_;
    if (count > unread.size()) png_error(png, "the file is truncated");
    std::memcpy(out, unread.data(), count);
    unread.remove_prefix(count);
  }

  template <class T>
  void read_rows() {
    image_.max_value = std::numeric_limits<T>::max();
    switch (png_get_channels(png_, info_)) {
      case 1:
        return read_passes<T, 1>();
      case 2:
        return read_passes<T, 2>();
      case 3:
        return read_passes<T, 3>();
      default:
        return read_passes<T, 4>();
    }
  }

  template <class T, std::size_t Channels>
  void read_passes() {
    ChannelPicker<T, Channels> picker(options_.channel, image_);
    const auto read_pass = [&](int first_row, int row_step, int first_column, int column_step) {
      const auto count =
          static_cast<std::size_t>((image_.width - first_column + column_step - 1) / column_step);
      for (int row = first_row; count > 0 && row < image_.height; row += row_step) {
        png_read_row(png_, row_.data(), nullptr);
        picker.take(reinterpret_cast<const T*>(row_.data()),
                    {static_cast<std::size_t>(row), static_cast<std::size_t>(first_column),
                     static_cast<std::size_t>(column_step), count});
      }
    };
    if (png_get_interlace_type(png_, info_) == PNG_INTERLACE_NONE) return read_pass(0, 1, 0, 1);
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
      read_pass(PNG_PASS_START_ROW(pass), PNG_PASS_ROW_OFFSET(pass), PNG_PASS_START_COL(pass),
                PNG_PASS_COL_OFFSET(pass));
    }
  }

  const ImageOptions& options_;
  ImageData& image_;
  std::string_view unread_;
  Status failure_;
  Buffer<png_byte> row_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

Status decode_png(const ImageOptions& options, ImageData& image) {
  return PngDecoder(options, image).decode();
}

std::string encode_png(const ImageData& image) {
  Buffer<png_byte> grey;
  grey.resize(image.pixels());
  const auto* deep = reinterpret_cast<const std::uint16_t*>(image.samples.data());
  for (std::size_t i = 0; i < grey.size(); ++i) {
    grey[i] = static_cast<png_byte>((image.is_deep() ? deep[i] : image.samples[i]) * 255U / image.max_value);
  }
  png_image header{};
  header.version = PNG_IMAGE_VERSION;
  header.width = static_cast<png_uint_32>(image.width);
  header.height = static_cast<png_uint_32>(image.height);
  header.format = PNG_FORMAT_GRAY;
  header.flags = PNG_IMAGE_FLAG_FAST;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
  std::string bytes(size, '\0');
  const bool is_written =
      png_image_write_to_memory(&header, bytes.data(), &size, 0, grey.data(), 0, nullptr) != 0;
  bytes.resize(is_written ? size : 0);
  return bytes;
}

}  // namespace isohull
