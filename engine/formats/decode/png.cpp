// PNG through libpng. Values are taken as stored: gamma and colour profiles are ignored.
#include <png.h>

#include <csetjmp>

#include "formats/decode/decoder.hpp"
#include "platform/file.hpp"

namespace isohull::detail {
namespace {

class PngDecoder final : public Decoder {
 public:
  explicit PngDecoder(std::FILE* file)
      : file_(file),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
        info_(png_create_info_struct(png_)) {}
  ~PngDecoder() override { png_destroy_read_struct(&png_, &info_, nullptr); }

  void read_header(const ImageOptions& options) {
    if (info_ == nullptr) throw std::bad_alloc();
    call([&] {
      png_set_read_fn(png_, file_, on_read);
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
      constexpr int all_but_pixels = -1;
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, all_but_pixels);
#ifdef PNG_IGNORE_ADLER32
      // Every chunk has a CRC already, and this second checksum takes a tenth of the time.
      png_set_option(png_, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
      png_read_info(png_, info_);
    });
    form_.set_size(png_get_image_width(png_, info_), png_get_image_height(png_, info_), options);
    form_.has_indices =
        options.channel == Channel::index && png_get_color_type(png_, info_) == PNG_COLOR_TYPE_PALETTE;
    call([&] {
      if (form_.has_indices) {
        png_set_packing(png_);
      } else {
        png_set_expand(png_);  // Palettes to RGB, tRNS to alpha, and 1, 2 or 4 bits to 8.
      }
      png_set_swap(png_);
      passes_ = png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
    });
    form_.channels = png_get_channels(png_, info_);
    if (png_get_bit_depth(png_, info_) == 16) {
      form_.type = SampleType::uint16;
      form_.max_value = 65535;
    }
  }

 private:
  /// No row of an interlaced file is complete before the last pass, so such a file is held whole.
  const void* decode_row(std::size_t row) override {
    const std::size_t held = passes_ > 1 ? form_.rows() : 1;
    if (row % held == 0) {
      pixels_.resize(held * form_.row_bytes());
      call([&] {
        for (int pass = 0; pass < passes_; ++pass) {
          for (std::size_t y = 0; y < held; ++y) png_read_row(png_, &pixels_[y * form_.row_bytes()], nullptr);
        }
        if (row + held == form_.rows()) png_read_end(png_, nullptr);
      });
    }
    return &pixels_[row % held * form_.row_bytes()];
  }

  /// libpng reports an error by a long jump to here, so `work` may have no locals with destructors.
  template <class Work>
  void call(const Work& work) {
    if (setjmp(png_jmpbuf(png_)) != 0) throw Failure{failure_};
    work();
  }

  static void on_error(png_structp png, const char* message) {
    PngDecoder& self = *static_cast<PngDecoder*>(png_get_error_ptr(png));
    self.failure_ = message == short_file
                        ? short_read(self.file_, "the PNG ends early")
                        : Status(ErrorCode::corrupt, std::string("corrupt PNG: ") + message);
    png_longjmp(png, 1);
  }

  /// libpng drops a damaged chunk that is not essential to it, but transparency decides what is solid.
  static void on_warning(png_structp png, const char* message) {
    if (std::string_view(message) == "tRNS: CRC error") on_error(png, message);
    static_cast<PngDecoder*>(png_get_error_ptr(png))->warnings_.add(message);
  }

  static void on_read(png_structp png, png_bytep out, std::size_t count) {
    if (std::fread(out, 1, count, static_cast<std::FILE*>(png_get_io_ptr(png))) < count)
      png_error(png, short_file.data());
  }

  static constexpr std::string_view short_file = "short file";

  std::FILE* file_;
  Status failure_;
  int passes_ = 1;
  Buffer<png_byte> pixels_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

std::unique_ptr<Decoder> open_png(std::FILE* file, const ImageOptions& options) {
  auto decoder = std::make_unique<PngDecoder>(file);
  decoder->read_header(options);
  return decoder;
}

}  // namespace isohull::detail
