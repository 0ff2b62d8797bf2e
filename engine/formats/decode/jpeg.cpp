// JPEG through libjpeg.
#include <array>
#include <csetjmp>

#include "formats/decode/decoder.hpp"

#ifdef ISOHULL_HAS_EXIF
#include <libexif/exif-data.h>
#endif

// The first needs <cstdio>, and the second needs the first.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

namespace isohull::detail {
namespace {

/// Cameras store a picture as the sensor lay, and say in an Exif tag which way is up.
int exif_orientation(const jpeg_marker_struct& segment) {
#ifdef ISOHULL_HAS_EXIF
  const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
      exif_data_new_from_data(segment.data, segment.data_length), exif_data_unref);
  if (!exif) throw std::bad_alloc();
  const ExifEntry* entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  if (entry == nullptr || entry->size < sizeof(ExifShort)) return 1;
  return exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
#else
  const std::string_view bytes(reinterpret_cast<const char*>(segment.data), segment.data_length);
  if (bytes.starts_with("Exif")) fail_without_library("a JPEG whose Exif data may turn it", "libexif");
  return 1;
#endif
}

/// Feeds libjpeg from a file. Its own reader cannot, where it was built with another C library, as on
/// Windows.
class JpegSource : public jpeg_source_mgr {
 public:
  explicit JpegSource(std::FILE* file) : jpeg_source_mgr{}, file_(file) {
    init_source = term_source = [](j_decompress_ptr) {};
    fill_input_buffer = refill;
    skip_input_data = skip;
    resync_to_restart = jpeg_resync_to_restart;
  }

 private:
  /// At the end of the file it does as libjpeg's own: it warns, and makes up the closing marker.
  static boolean refill(j_decompress_ptr jpeg) {
    static constexpr std::array<JOCTET, 2> closing_marker{0xff, JPEG_EOI};
    JpegSource& self = *static_cast<JpegSource*>(jpeg->src);
    self.next_input_byte = self.block_.data();
    self.bytes_in_buffer = std::fread(self.block_.data(), 1, self.block_.size(), self.file_);
    if (self.bytes_in_buffer > 0) return TRUE;
    self.next_input_byte = closing_marker.data();
    self.bytes_in_buffer = closing_marker.size();
    WARNMS(jpeg, JWRN_JPEG_EOF);
    return TRUE;
  }

  static void skip(j_decompress_ptr jpeg, long count) {
    jpeg_source_mgr& source = *jpeg->src;
    auto left = static_cast<std::size_t>(std::max(count, 0L));
    for (; left > source.bytes_in_buffer; refill(jpeg)) left -= source.bytes_in_buffer;
    source.next_input_byte += left;
    source.bytes_in_buffer -= left;
  }

  std::FILE* file_;
  std::array<JOCTET, 4096> block_{};
};

class JpegDecoder final : public Decoder {
 public:
  explicit JpegDecoder(std::FILE* file) : source_(file) {}
  ~JpegDecoder() override { jpeg_destroy_decompress(&jpeg_); }

  void read_header(const ImageOptions& options) {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = on_error;
    errors_.emit_message = on_message;
    call([&] {
      jpeg_create_decompress(&jpeg_);
      jpeg_.src = &source_;
      jpeg_save_markers(&jpeg_, JPEG_APP0 + 1, 0xffff);
      jpeg_read_header(&jpeg_, TRUE);
    });
    form_.set_size(jpeg_.image_width, jpeg_.image_height, options);
    form_.channels = jpeg_.num_components == 1 ? 1 : 3;
    if (jpeg_.num_components == 2 || jpeg_.num_components > 4)
      fail(ErrorCode::unsupported, "the JPEG is not grey, RGB or CMYK");
    for (auto* marker = jpeg_.marker_list; marker != nullptr && form_.orientation == 1; marker = marker->next)
      form_.orientation = exif_orientation(*marker);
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
    if (row + 1 == form_.rows()) read_to_end();
    return row_.data();
  }

  /// Damage often shows only as bytes that are left over. Every pixel is decoded by now, so it can only be a
  /// warning.
  void read_to_end() {
    has_all_rows_ = true;
    const Status status = guarded([this] { call([this] { jpeg_finish_decompress(&jpeg_); }); });
    if (!status) warnings_.add(status.message());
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
  static void on_message(j_common_ptr jpeg, int level) {
    if (const bool is_only_a_trace = level >= 0; is_only_a_trace) return;
    JpegDecoder& self = *static_cast<JpegDecoder*>(jpeg->client_data);
    if (!self.has_all_rows_ && tells_of_lost_pixels(*jpeg->err)) on_error(jpeg);
    std::array<char, JMSG_LENGTH_MAX> message{};
    jpeg->err->format_message(jpeg, message.data());
    self.warnings_.add(message.data());
  }

  /// Spare bytes between the file's sections are common. Before a restart marker, they were meant to be
  /// pixels.
  static bool tells_of_lost_pixels(const jpeg_error_mgr& warning) {
    constexpr int restart_markers = 8;
    const int code = warning.msg_code;
    const int marker = warning.msg_parm.i[1];
    return code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
           code == JWRN_MUST_RESYNC ||
           (code == JWRN_EXTRANEOUS_DATA && marker >= JPEG_RST0 && marker < JPEG_RST0 + restart_markers);
  }

  JpegSource source_;
  bool has_all_rows_ = false;
  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  std::jmp_buf jump_{};
  Buffer<JSAMPLE> row_;
};

}  // namespace

std::unique_ptr<Decoder> open_jpeg(std::FILE* file, const ImageOptions& options) {
  auto decoder = std::make_unique<JpegDecoder>(file);
  decoder->read_header(options);
  return decoder;
}

}  // namespace isohull::detail
