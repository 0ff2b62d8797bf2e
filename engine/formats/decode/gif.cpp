// The first picture of a GIF, through giflib. Its one-step reader would hold every frame of an animation.
#include <array>

#include "formats/decode/whole_file.hpp"
#include "platform/file.hpp"

#ifdef ISOHULL_HAS_GIF
#include <gif_lib.h>
#endif

namespace isohull::detail {

#ifdef ISOHULL_HAS_GIF

namespace {

class GifDecoder final : public Decoder {
 public:
  GifDecoder(std::FILE* file, const ImageOptions& options) : file_(file) {
    int error = 0;
    gif_.reset(DGifOpen(file, on_read, &error));
    if (!gif_) refuse(error);
    find_picture();
    const GifImageDesc& picture = gif_->Image;
    const int width = std::max(gif_->SWidth, picture.Left + picture.Width);
    const int height = std::max(gif_->SHeight, picture.Top + picture.Height);
    check_claim(width, height, SIZE_MAX, options);
    form_ = {.width = width, .height = height, .has_indices = options.channel == Channel::index};
    form_.channels = form_.has_indices ? 1 : rgba_size;
    palette_ = picture.ColorMap != nullptr ? picture.ColorMap : gif_->SColorMap;
    if (palette_ == nullptr) refuse(D_GIF_ERR_NO_COLOR_MAP);
    read_indices();
    if (next_is_picture()) warnings_.add("the GIF is an animation, and only its first frame is read");
  }

 private:
  static int on_read(GifFileType* gif, GifByteType* out, int count) {
    return static_cast<int>(
        std::fread(out, 1, static_cast<std::size_t>(count), static_cast<std::FILE*>(gif->UserData)));
  }

  [[noreturn]] void refuse(int error) const {
    if (std::feof(file_) != 0) fail(ErrorCode::corrupt, "the file is truncated: the GIF ends early");
    const char* reason = GifErrorString(error);
    fail(ErrorCode::corrupt,
         std::string("cannot decode this GIF: ") + (reason != nullptr ? reason : "it is damaged"));
  }
  void check(int result) const {
    if (result == GIF_ERROR) refuse(gif_->Error);
  }

  /// Passes over extensions, and notes the transparent index that they name. False at the end of the file.
  bool next_is_picture(int* transparent = nullptr) {
    GifRecordType record = UNDEFINED_RECORD_TYPE;
    while (DGifGetRecordType(gif_.get(), &record) == GIF_OK && record == EXTENSION_RECORD_TYPE) {
      int kind = 0;
      GifByteType* block = nullptr;
      check(DGifGetExtension(gif_.get(), &kind, &block));
      GraphicsControlBlock control;
      if (transparent != nullptr && kind == GRAPHICS_EXT_FUNC_CODE && block != nullptr &&
          DGifExtensionToGCB(block[0], block + 1, &control) == GIF_OK)
        *transparent = control.TransparentColor;
      while (block != nullptr) check(DGifGetExtensionNext(gif_.get(), &block));
    }
    return record == IMAGE_DESC_RECORD_TYPE;
  }

  void find_picture() {
    if (!next_is_picture(&transparent_)) refuse(D_GIF_ERR_NO_IMAG_DSCR);
    check(DGifGetImageDesc(gif_.get()));
    if (gif_->Image.Width == 0) refuse(D_GIF_ERR_IMAGE_DEFECT);
  }

  void read_indices() {
    struct Pass {
      int first;
      int step;
    };
    const GifImageDesc& picture = gif_->Image;
    indices_.resize(static_cast<std::size_t>(picture.Width) * static_cast<std::size_t>(picture.Height));
    for (const Pass pass :
         picture.Interlace ? std::vector<Pass>{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : std::vector<Pass>{{0, 1}}) {
      for (int y = pass.first; y < picture.Height; y += pass.step)
        check(DGifGetLine(gif_.get(), indices_.data() + std::int64_t{y} * picture.Width, picture.Width));
    }
  }

  /// What the picture leaves of the screen is transparent.
  const void* decode_row(std::size_t row) override {
    const GifImageDesc& picture = gif_->Image;
    const int outside = transparent_ != NO_TRANSPARENT_COLOR ? transparent_ : gif_->SBackGroundColor;
    row_.assign(form_.row_bytes(), static_cast<std::uint8_t>(form_.has_indices ? outside : 0));
    const std::int64_t y = static_cast<std::int64_t>(row) - picture.Top;
    if (y < 0 || y >= picture.Height) return row_.data();
    std::uint8_t* out = &row_[static_cast<std::size_t>(picture.Left) * form_.channels];
    for (const std::uint8_t index :
         std::span(indices_.data() + y * picture.Width, static_cast<std::size_t>(picture.Width))) {
      if (form_.has_indices) {
        *out++ = index;
        continue;
      }
      const GifColorType colour = index < palette_->ColorCount ? palette_->Colors[index] : GifColorType{};
      const std::uint8_t alpha = index == transparent_ ? 0 : UINT8_MAX;
      out = std::ranges::copy(std::array{colour.Red, colour.Green, colour.Blue, alpha}, out).out;
    }
    return row_.data();
  }

  std::FILE* file_;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_{
      nullptr, [](GifFileType* gif) { DGifCloseFile(gif, nullptr); }};
  const ColorMapObject* palette_ = nullptr;
  int transparent_ = NO_TRANSPARENT_COLOR;
  Buffer<std::uint8_t> indices_;
  Buffer<std::uint8_t> row_;
};

}  // namespace

std::unique_ptr<Decoder> open_gif(std::FILE* file, const ImageOptions& options) {
  return std::make_unique<GifDecoder>(file, options);
}

#else

std::unique_ptr<Decoder> open_gif(std::FILE*, const ImageOptions&) { fail_without_library("GIF", "giflib"); }

#endif

}  // namespace isohull::detail
