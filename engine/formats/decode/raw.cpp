// Little-endian samples with no header.
#include "formats/decode/decoder.hpp"
#include "platform/file.hpp"

namespace isohull::detail {
namespace {

class RawDecoder final : public Decoder {
 public:
  RawDecoder(std::FILE* file, SampleType type, const ImageOptions& options) : file_(file) {
    form_.set_size(static_cast<std::uint64_t>(options.raw_width),
                   static_cast<std::uint64_t>(options.raw_height), options);
    form_.type = type;
    form_.max_value = type == SampleType::uint8 ? 255 : type == SampleType::uint16 ? 65535 : 0;
    row_.resize(form_.row_bytes());
  }

 private:
  const void* decode_row(std::size_t) override {
    if (std::fread(row_.data(), 1, row_.size(), file_) < row_.size())
      require(short_read(file_, "rows are missing"));
    return row_.data();
  }

  std::FILE* file_;
  Buffer<std::uint8_t> row_;
};

}  // namespace

std::unique_ptr<Decoder> open_raw(std::FILE* file, SampleType type, const ImageOptions& options) {
  return std::make_unique<RawDecoder>(file, type, options);
}

}  // namespace isohull::detail
