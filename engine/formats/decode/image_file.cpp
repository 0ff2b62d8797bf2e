#include "formats/decode/image_file.hpp"

#include <fmt/format.h>

#include <array>

#include "pixels/filters.hpp"

namespace isohull::detail {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t tga_header_size = 18;
constexpr std::size_t webp_name_at = 8;

/// TGA has no signature, so this asks whether the header's values are possible.
bool could_be_tga(std::string_view start) {
  const auto is_one_of = [&](std::size_t at, std::string_view values) {
    return values.find(start[at]) != values.npos;
  };
  return start.size() == tga_header_size && is_one_of(1, "\0\1"sv) && is_one_of(2, "\1\2\3\x09\x0a\x0b") &&
         is_one_of(16, "\x08\x0f\x10\x18\x20");
}

decltype(&open_png) opener_by_signature(std::string_view start) {
  if (start.starts_with("\x89P")) return open_png;
  if (start.starts_with("\xff\xd8")) return open_jpeg;
  if (start.starts_with("BM")) return open_bmp;
  if (start.starts_with("GIF8")) return open_gif;
  if (start.starts_with("RIFF") && start.find("WEBP") == webp_name_at) return open_webp;
  if (start.starts_with("qoif")) return open_qoi;
  if (start.starts_with("v/1\x01")) return open_exr;
  if (start.starts_with("\x93NUMPY")) return open_npy;
  for (const std::string_view tiff : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
    if (start.starts_with(tiff)) return open_tiff;
  }
  // Text editors put a byte-order mark before a plain PGM.
  if (start.starts_with("\xef\xbb\xbf")) start.remove_prefix(3);
  return start.size() > 1 && start[0] == 'P' && start[1] >= '1' && start[1] <= '6' ? open_netpbm : nullptr;
}

/// Whether it starts as XML or JSON does.
bool may_be_a_map(std::string_view start) {
  constexpr std::string_view mark_and_spaces = "\xef\xbb\xbf \t\r\n";
  const auto skip_spaces = [&] {
    start.remove_prefix(std::min(start.find_first_not_of(mark_and_spaces), start.size()));
  };
  skip_spaces();
  if (!start.starts_with('{')) return start.starts_with("<?xml") || start.starts_with("<map");
  start.remove_prefix(1);
  skip_spaces();
  return start.starts_with('"');
}

/// Says why a file that no decoder knows is refused.
std::string unknown_format(std::string_view start, const std::string& extension) {
  if (extension == ".ldtk" || extension == ".ldtkl")
    return "this is a file of LDtk, not an image; isohull bake takes it";
  if (extension == ".tmx" || extension == ".tmj")
    return "this is a Tiled map, not an image; isohull bake takes it";
  if (extension == ".tsx" || extension == ".tsj")
    return "this is a Tiled tileset, not an image; give its picture to isohull sprites, with --grid WxH";
  if (extension == ".atlas" || extension == ".xml")
    return "this is not an image; if it is an atlas, isohull sprites takes it";
  if (extension == ".ase" || extension == ".aseprite")
    return "this is Aseprite's own file; export a sprite sheet with JSON data, and give that to isohull "
           "sprites";
  if (extension.empty() && may_be_a_map(start))
    return "this is not an image; if it is a map of Tiled or LDtk, give isohull bake its path, with its "
           "extension, because the files that it names are found from there";
  constexpr std::string_view known =
      "not a PNG, JPEG, TIFF, BMP, TGA, GIF, WebP, QOI, OpenEXR, NumPy, PBM, PGM or PPM image";
  struct Signature {
    std::size_t offset;
    std::string_view bytes;
    std::string_view name;
  };
  constexpr auto others = std::to_array<Signature>({{4, "ftyp", "an AVIF, a HEIC or a video"},
                                                    {0, "8BPS", "a Photoshop file"},
                                                    {0, "gimp xcf", "a GIMP file"},
                                                    {0, "DDS ", "a DDS texture"},
                                                    {0, "%PDF", "a PDF"},
                                                    {0, "<svg", "an SVG"},
                                                    {0, "<?xml", "an SVG or other XML"},
                                                    {0, "PK\x03\x04", "a ZIP archive"},
                                                    {0, "\x1f\x8b", "a gzip archive"}});
  for (const auto& [offset, bytes, name] : others) {
    if (start.size() > offset && start.substr(offset).starts_with(bytes))
      return fmt::format("{}: it looks like {}; save it as PNG", known, name);
  }
  const bool may_be_raw = extension.empty() || extension == ".bin" || extension == ".dat" ||
                          extension == ".data" || extension == ".gray";
  return fmt::format("{}; {}", known, may_be_raw ? "for raw samples, give --size WxH" : "save it as PNG");
}

}  // namespace

ImageFile::ImageFile(const std::filesystem::path& path, const ImageOptions& options)
    : ImageFile(require(open_for_reading(path)), extension_of(path), options) {
  if (open_ != open_tiff || path == "-") return;
  if (Result<File> mask = open_for_reading(std::filesystem::path(path) += ".msk")) mask_ = *std::move(mask);
}

ImageFile::ImageFile(File file, std::string extension, const ImageOptions& options)
    : Picture(options), file_(std::move(file)), extension_(std::move(extension)) {
  const bool has_size = options.raw_width != 0 || options.raw_height != 0;
  if (has_size && std::min(options.raw_width, options.raw_height) < 1)
    fail(ErrorCode::invalid_argument, "the size of raw samples must be at least 1 x 1");
  PixelForm().set_size(static_cast<std::uint64_t>(options.raw_width),
                       static_cast<std::uint64_t>(options.raw_height), options);

  const bool can_rewind = can_rewind_to_here(file_.get());
  std::string start(tga_header_size, '\0');
  start.resize(std::fread(start.data(), 1, start.size(), file_.get()));
  if (std::ferror(file_.get()) != 0) require(short_read(file_.get(), ""));
  if (start.empty()) fail(ErrorCode::corrupt, "the file is empty");
  if (start.starts_with("ISOHULLW"))
    fail(ErrorCode::corrupt, "this is a world file, not an image; see isohull export");

  // Heights have no header, and may start like any format.
  open_ = extension_ == ".hgt" ? open_hgt : opener_by_signature(start);
  const bool is_named_raw = extension_ == ".raw" || extension_ == ".r16" || extension_ == ".f32";
  if (open_ == nullptr && !is_named_raw && could_be_tga(start)) open_ = open_tga;
  if (open_ == nullptr && !has_size) {
    fail(ErrorCode::corrupt, is_named_raw ? "raw samples have no header, so give their size with --size WxH"
                                          : unknown_format(start, extension_));
  }
  if (!can_rewind) copy_to_temporary_file(start);
  if (has_size && open_ != open_hgt) raw_type_ = raw_type();
}

/// Some decoders seek, and a pipe cannot.
void ImageFile::copy_to_temporary_file(std::string_view start) {
  File copy = require(open_temporary());
  const std::string name = "a temporary copy";
  require(write_all(copy.get(), start, name));
  const std::uint64_t most = open_ != nullptr
                                 ? UINT64_MAX
                                 : sizeof(float) * static_cast<std::uint64_t>(options().raw_width) *
                                       static_cast<std::uint64_t>(options().raw_height);
  std::string block(1 << 20, '\0');
  while (std::feof(file_.get()) == 0 && position_in(copy.get()) <= most) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file_.get());
    if (std::ferror(file_.get()) != 0) require(short_read(file_.get(), ""));
    require(write_all(copy.get(), {block.data(), count}, name));
  }
  file_ = std::move(copy);
}

/// Raw samples may start like any format, so a length that fits the given size decides.
std::optional<SampleType> ImageFile::raw_type() {
  const std::uint64_t pixels =
      static_cast<std::uint64_t>(options().raw_width) * static_cast<std::uint64_t>(options().raw_height);
  const std::uint64_t length = length_of(file_.get());
  std::string fitting;
  for (const SampleType type : {SampleType::uint8, SampleType::uint16, SampleType::float32}) {
    if ((extension_ == ".r16" && type != SampleType::uint16) ||
        (extension_ == ".f32" && type != SampleType::float32))
      continue;
    if (length == pixels * size_of(type)) return type;
    fitting += fmt::format("{}{} at {} bits", fitting.empty() ? "" : " or ", pixels * size_of(type),
                           8 * size_of(type));
  }
  if (open_ != nullptr) return std::nullopt;
  fail(ErrorCode::corrupt, fmt::format("the file has {} bytes, and raw samples of --size {}x{} take {}",
                                       length, options().raw_width, options().raw_height, fitting));
}

std::unique_ptr<Decoder> ImageFile::open(const ImageOptions& options) {
  seek(file_.get(), 0);
  if (raw_type_) return open_raw(file_.get(), *raw_type_, options);
  std::unique_ptr<Decoder> picture = open_(file_.get(), options);
  if (!mask_) return picture;
  Result<std::unique_ptr<Decoder>> mask =
      guarded([&] { return open_tiff(mask_->get(), {.max_pixels = options.max_pixels}); });
  if (!mask) fail(mask.status().code(), "its .msk file: " + mask.status().message());
  return apply_mask(std::move(picture), *std::move(mask));
}

std::string ImageFile::png_bytes(std::uint64_t most) {
  std::string bytes;
  if (raw_type_ || options().crop || open_ != open_png || length_of(file_.get()) > most) return bytes;
  bytes.resize(length_of(file_.get()));
  seek(file_.get(), 0);
  if (std::fread(bytes.data(), 1, bytes.size(), file_.get()) < bytes.size())
    require(short_read(file_.get(), "it shrank while it was read"));
  return bytes;
}

}  // namespace isohull::detail
