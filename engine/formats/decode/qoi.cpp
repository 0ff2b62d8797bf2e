// QOI through its reference decoder, qoi.h, which decodes a file whole.
#include <boost/endian/conversion.hpp>
#include <cstdlib>
#include <cstring>

#include "formats/decode/whole_file.hpp"
#include "platform/file.hpp"

#ifdef ISOHULL_HAS_QOI
// Its functions cannot be made static, and a game may have its own copy of them.
#define qoi_decode isohull_qoi_decode
#define qoi_encode isohull_qoi_encode
#define QOI_IMPLEMENTATION
#define QOI_NO_STDIO
#include <qoi.h>
#endif

namespace isohull::detail {

#ifdef ISOHULL_HAS_QOI

std::unique_ptr<Decoder> open_qoi(std::FILE* file, const ImageOptions& options) {
  using namespace std::string_view_literals;
  constexpr std::size_t qoi_width_at = 4;
  constexpr std::size_t qoi_height_at = 8;
  constexpr std::size_t longest_run = 62;
  std::string bytes;
  require(read_rest(file, bytes));
  const auto side_at = [&](std::size_t at) {
    return boost::endian::big_to_native(field_of<std::uint32_t>(bytes, at));
  };
  check_claim(side_at(qoi_width_at), side_at(qoi_height_at), longest_run * bytes.size(), options);
  if (bytes.size() > INT32_MAX) fail(ErrorCode::too_large, "a QOI must be under 2 GiB; use PNG or TIFF");
  // The library repeats the last pixel where bytes are missing.
  if (!bytes.ends_with("\0\0\0\0\0\0\0\1"sv))
    fail(ErrorCode::corrupt, "the file is truncated: the QOI ends early");
  qoi_desc header;
  const std::shared_ptr<void> pixels(
      qoi_decode(bytes.data(), static_cast<int>(bytes.size()), &header, rgba_size),
      [](void* held) { std::free(held); });
  if (!pixels) fail(ErrorCode::corrupt, "cannot decode this QOI");
  PixelForm form{.channels = rgba_size};
  form.set_size(header.width, header.height, options);
  return std::make_unique<HeldDecoder>(form, pixels);
}

#else

std::unique_ptr<Decoder> open_qoi(std::FILE*, const ImageOptions&) { fail_without_library("QOI", "qoi.h"); }

#endif

}  // namespace isohull::detail
