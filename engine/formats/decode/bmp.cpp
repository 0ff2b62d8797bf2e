// BMP through SDL 2. That is loaded when the first BMP comes: linking it would slow every start by the fifty
// libraries that it needs, and clash with a game's own SDL 3.
#include <array>
#include <climits>

#include "formats/decode/whole_file.hpp"
#include "platform/file.hpp"

#ifdef ISOHULL_HAS_BMP
#include <SDL_error.h>
#include <SDL_surface.h>
#endif

namespace isohull::detail {

#ifdef ISOHULL_HAS_BMP

namespace {

struct Sdl {
  SharedLibrary library{ISOHULL_SDL_LIBRARY, "reading a BMP"};
  decltype(SDL_RWFromConstMem)* open_bytes = library.find<decltype(SDL_RWFromConstMem)>("SDL_RWFromConstMem");
  decltype(SDL_LoadBMP_RW)* load_bmp = library.find<decltype(SDL_LoadBMP_RW)>("SDL_LoadBMP_RW");
  decltype(SDL_ConvertSurfaceFormat)* convert =
      library.find<decltype(SDL_ConvertSurfaceFormat)>("SDL_ConvertSurfaceFormat");
  decltype(SDL_FreeSurface)* free_surface = library.find<decltype(SDL_FreeSurface)>("SDL_FreeSurface");
  decltype(SDL_GetError)* last_error = library.find<decltype(SDL_GetError)>("SDL_GetError");
};

using Surface = std::unique_ptr<SDL_Surface, decltype(SDL_FreeSurface)*>;

// Where the header's fields are.
constexpr std::size_t file_size_at = 2;
constexpr std::size_t pixels_start_at = 10;
constexpr std::size_t header_size_at = 14;
constexpr std::size_t width_at = 18;
constexpr std::size_t height_at = 22;
constexpr std::size_t depth_at = 28;
constexpr std::size_t compression_at = 30;
constexpr std::size_t red_mask_at = 54;
constexpr std::size_t alpha_mask_at = 66;

enum HeaderSize : std::uint32_t {
  oldest = 12,
  short_os2 = 16,
  usual = 40,
  with_alpha_mask = 56,
  full_os2 = 64
};
enum BmpCompression : std::uint32_t { runs_of_bytes = 1, runs_of_nibbles = 2, masks = 3, alpha_masks = 6 };

void set_field(std::string& file, std::size_t at, std::uint32_t value) {
  std::memcpy(&file[at], &value, sizeof(value));
}

/// Makes the header at least that long, with zeros inserted at `end`.
void lengthen_header(std::string& file, std::size_t end, std::uint32_t size) {
  const auto added = static_cast<std::uint32_t>(header_size_at + size - end);
  if (field_of<std::uint32_t>(file, header_size_at) >= size || end > file.size()) return;
  file.insert(end, added, '\0');
  set_field(file, header_size_at, size);
  set_field(file, pixels_start_at, field_of<std::uint32_t>(file, pixels_start_at) + added);
}

/// SDL does not know two rare headers, which differ from common ones only in their first fields.
void rewrite_rare_header(std::string& file) {
  const auto size = field_of<std::uint32_t>(file, header_size_at);
  if (size >= short_os2 && size < usual) {
    lengthen_header(file, header_size_at + size, usual);
  } else if (size >= usual && field_of<std::uint32_t>(file, compression_at) == alpha_masks) {
    set_field(file, header_size_at, std::max<std::uint32_t>(size, with_alpha_mask));
    set_field(file, compression_at, masks);
  }
}

/// SDL knows colours of four bits only with an alpha.
void name_spare_bits(std::string& file) {
  constexpr std::uint32_t highest_nibble = 0xf000;
  const auto mask = [&](std::size_t colour) {
    return field_of<std::uint32_t>(file, red_mask_at + colour * sizeof(std::uint32_t));
  };
  if ((mask(0) | mask(1) | mask(2)) != 0x0fff) return;
  lengthen_header(file, alpha_mask_at, with_alpha_mask);
  if (mask(alpha_offset) == 0) set_field(file, alpha_mask_at, highest_nibble);
}

/// Some programs leave out the padding of the last row, or the mark that ends the runs.
void append_usual_ending(std::string& file, bool has_runs, bool is_whole) {
  using namespace std::string_view_literals;
  constexpr std::uint64_t row_alignment = 4;
  const std::uint64_t row_bytes =
      (std::uint64_t{field_of<std::uint32_t>(file, width_at)} * field_of<std::uint16_t>(file, depth_at) + 7) /
      8;
  if (!has_runs) file.append((row_alignment - row_bytes % row_alignment) % row_alignment, '\0');
  if (has_runs && is_whole) file += "\0\1"sv;
}

class BmpDecoder final : public Decoder {
 public:
  BmpDecoder(const Sdl& sdl, std::string_view file, Channel wanted, bool names_alpha = false,
             bool is_upside_down = false)
      : pixels_(nullptr, sdl.free_surface),
        keeps_alpha_(names_alpha || wanted == Channel::alpha),
        is_upside_down_(is_upside_down) {
    if (file.size() > INT32_MAX) fail(ErrorCode::too_large, "a BMP must be under 2 GiB; use PNG or TIFF");
    const auto close = [](SDL_RWops* stream) { stream->close(stream); };
    const std::unique_ptr<SDL_RWops, decltype(close)> stream(
        sdl.open_bytes(file.data(), static_cast<int>(file.size())));
    if (!stream) throw std::bad_alloc();
    Surface stored(sdl.load_bmp(stream.get(), /*free the stream*/ 0), sdl.free_surface);
    if (stored && wanted == Channel::index && stored->format->BitsPerPixel == CHAR_BIT) {
      form_ = {.width = stored->w, .height = stored->h, .has_indices = true};
      pixels_ = std::move(stored);
      return;
    }
    if (stored) pixels_.reset(sdl.convert(stored.get(), SDL_PIXELFORMAT_RGBA32, 0));
    if (!pixels_) {
      const std::string reason = sdl.last_error();
      const bool is_cut = reason.find("datastream") != std::string::npos;
      fail(ErrorCode::corrupt,
           is_cut ? "the file is truncated: the BMP ends early" : "cannot decode this BMP: " + reason);
    }
    form_ = {.width = pixels_->w, .height = pixels_->h, .channels = rgba_size};
    const SDL_PixelFormat& format = *stored->format;
    if (format.BytesPerPixel == 2) missing_bits_ = {format.Rloss, format.Gloss, format.Bloss, format.Aloss};
    has_fourth_byte_ = format.BytesPerPixel == rgba_size;
  }

 private:
  const void* decode_row(std::size_t row) override {
    if (is_upside_down_) row = form_.rows() - 1 - row;
    const std::span bytes(
        static_cast<std::uint8_t*>(pixels_->pixels) + row * static_cast<std::size_t>(pixels_->pitch),
        form_.row_bytes());
    if (form_.has_indices) return bytes.data();
    for (std::size_t channel = 0; channel < rgba_size; ++channel)
      repeat_high_bits(bytes.subspan(channel), missing_bits_[channel]);
    bool has_padding_set = false;
    for (std::size_t at = alpha_offset; at < bytes.size() && !keeps_alpha_; at += rgba_size)
      has_padding_set |= std::exchange(bytes[at], UINT8_MAX) != UINT8_MAX;
    if (has_padding_set && has_fourth_byte_)
      warnings_.add(
          "the BMP does not call its fourth byte alpha, so that is ignored; --channel alpha uses it");
    return bytes.data();
  }

  /// SDL rounds colours of 5 or 6 bits differently from one version to the next, which would change the
  /// shapes.
  static void repeat_high_bits(std::span<std::uint8_t> channel, int missing) {
    if (missing == 0 || missing >= CHAR_BIT) return;
    for (std::size_t at = 0; at < channel.size(); at += rgba_size) {
      int value = channel[at] >> missing << missing;
      for (int known = CHAR_BIT - missing; known < CHAR_BIT; known *= 2) value |= value >> known;
      channel[at] = static_cast<std::uint8_t>(value);
    }
  }

  Surface pixels_;
  std::array<int, rgba_size> missing_bits_{};
  bool keeps_alpha_ = false;
  bool is_upside_down_ = false;
  bool has_fourth_byte_ = false;
};

}  // namespace

std::unique_ptr<Decoder> open_bmp(std::FILE* file, const ImageOptions& options) {
  static const Sdl sdl;
  std::string bytes;
  require(read_rest(file, bytes));
  const bool is_whole = field_of<std::uint32_t>(bytes, file_size_at) == bytes.size();
  rewrite_rare_header(bytes);
  const auto size = field_of<std::uint32_t>(bytes, header_size_at);
  if (size == oldest) {
    check_claim(field_of<std::uint16_t>(bytes, width_at), field_of<std::uint16_t>(bytes, width_at + 2),
                CHAR_BIT * bytes.size(), options);
    return std::make_unique<BmpDecoder>(sdl, bytes, options.channel);
  }
  const auto compression = field_of<std::uint32_t>(bytes, compression_at);
  if (compression > masks)
    fail(ErrorCode::unsupported, "the BMP holds a JPEG, a PNG or another compression; save it as PNG");
  const bool has_runs = compression == runs_of_bytes || compression == runs_of_nibbles;
  check_claim(field_of<std::int32_t>(bytes, width_at), field_of<std::int32_t>(bytes, height_at),
              has_runs ? SIZE_MAX : CHAR_BIT * bytes.size(), options);
  const bool names_alpha =
      size >= with_alpha_mask && size != full_os2 && field_of<std::uint32_t>(bytes, alpha_mask_at) != 0;
  if (compression == masks && !names_alpha) name_spare_bits(bytes);
  append_usual_ending(bytes, has_runs, is_whole);
  // SDL reads runs from the bottom row up, whatever the header says.
  const bool is_upside_down = has_runs && field_of<std::int32_t>(bytes, height_at) < 0;
  return std::make_unique<BmpDecoder>(sdl, bytes, options.channel, names_alpha, is_upside_down);
}

#else

std::unique_ptr<Decoder> open_bmp(std::FILE*, const ImageOptions&) { fail_without_library("BMP", "SDL 2"); }

#endif

}  // namespace isohull::detail
