#include "formats/decode/png_header.hpp"

#include <png.h>

#include <csetjmp>

#include "formats/decode/png_chunks.hpp"
#include "platform/file.hpp"

namespace isohull::detail {
namespace {

class PngHeaderReader {
 public:
  PngHeaderReader(std::FILE* file, Warnings& warnings)
      : file_(file),
        warnings_(warnings),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
        info_(png_create_info_struct(png_)) {}
  PngHeaderReader(const PngHeaderReader&) = delete;
  PngHeaderReader& operator=(const PngHeaderReader&) = delete;
  ~PngHeaderReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  PngHeader read() {
    read_chunks();
    PngHeader header{.width = png_get_image_width(png_, info_),
                     .height = png_get_image_height(png_, info_),
                     .channels = png_get_channels(png_, info_),
                     .depth = png_get_bit_depth(png_, info_),
                     .is_interlaced = png_get_interlace_type(png_, info_) != PNG_INTERLACE_NONE,
                     .has_palette = png_get_color_type(png_, info_) == PNG_COLOR_TYPE_PALETTE,
                     .data_position = position_in(file_) - PngChunks::header_size};
    copy_palette(header);
    copy_transparency(header);
    return header;
  }

 private:
  /// libpng reports an error by a long jump to here, so this may have no locals with destructors.
  void read_chunks() {
    if (info_ == nullptr) throw std::bad_alloc();
    if (setjmp(png_jmpbuf(png_)) != 0) throw Failure{failure_};
    png_set_read_fn(png_, this, on_read);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    constexpr int all_but_pixels = -1;
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, all_but_pixels);
    png_read_info(png_, info_);
  }

  void copy_palette(PngHeader& header) const {
    png_colorp colours = nullptr;
    int count = 0;
    png_get_PLTE(png_, info_, &colours, &count);
    header.palette.fill({0, 0, 0, UINT8_MAX});
    for (std::size_t index = 0; index < static_cast<std::size_t>(count); ++index)
      header.palette[index] = {colours[index].red, colours[index].green, colours[index].blue, UINT8_MAX};
  }

  void copy_transparency(PngHeader& header) const {
    png_bytep alphas = nullptr;
    int count = 0;
    png_color_16p clear = nullptr;
    header.has_transparency = png_get_tRNS(png_, info_, &alphas, &count, &clear) != 0 && count > 0;
    if (!header.has_transparency) return;
    if (header.has_palette) {
      for (std::size_t index = 0; index < static_cast<std::size_t>(count); ++index)
        header.palette[index][alpha_offset] = alphas[index];
      return;
    }
    header.clear_colour = {header.channels == 1 ? clear->gray : clear->red, clear->green, clear->blue};
    for (std::uint16_t& value : header.clear_colour)
      value &= static_cast<std::uint16_t>((1U << header.depth) - 1);
  }

  static void on_error(png_structp png, const char* message) {
    PngHeaderReader& self = *static_cast<PngHeaderReader*>(png_get_error_ptr(png));
    self.failure_ = message == short_file ? short_read(self.file_, "the PNG ends early")
                                          : guarded([&] { fail_as_corrupt_png(message); });
    png_longjmp(png, 1);
  }

  /// libpng drops a damaged chunk that is not essential to it, but transparency decides what is solid.
  static void on_warning(png_structp png, const char* message) {
    if (std::string_view(message) == "tRNS: CRC error") on_error(png, message);
    static_cast<PngHeaderReader*>(png_get_error_ptr(png))->warnings_.add(message);
  }

  static void on_read(png_structp png, png_bytep out, std::size_t count) {
    PngHeaderReader& self = *static_cast<PngHeaderReader*>(png_get_io_ptr(png));
    if (std::fread(out, 1, count, self.file_) < count) png_error(png, short_file.data());
    // Only some builds of libpng know this chunk, which starts with the number of frames.
    constexpr png_uint_32 animation_control = 0x6163544c;  // acTL
    if (png_get_io_chunk_type(png) == animation_control && (png_get_io_state(png) & PNG_IO_CHUNK_DATA) != 0 &&
        count >= sizeof(png_uint_32) && png_get_uint_32(out) > 1)
      self.warnings_.add("the PNG is an animation, and only its first frame is read");
  }

  static constexpr std::string_view short_file = "short file";

  std::FILE* file_;
  Warnings& warnings_;
  Status failure_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

PngHeader PngHeader::read(std::FILE* file, Warnings& warnings) {
  return PngHeaderReader(file, warnings).read();
}

}  // namespace isohull::detail
