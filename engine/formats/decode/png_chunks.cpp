#include "formats/decode/png_chunks.hpp"

#include <libdeflate.h>

#include <boost/endian/conversion.hpp>

#include "platform/file.hpp"

namespace isohull::detail {
namespace {

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_letter(char letter) { return is_capital(letter) || (letter >= 'a' && letter <= 'z'); }

}  // namespace

PngChunks::PngChunks(std::FILE* file, std::uint64_t position) : file_(file) {
  seek(file_, position);
  start_chunk();
}

void PngChunks::read_exactly(void* out, std::size_t count) {
  if (std::fread(out, 1, count, file_) < count) require(short_read(file_, "the PNG ends early"));
}

std::uint32_t PngChunks::read_number() {
  std::uint32_t number = 0;
  read_exactly(&number, sizeof(number));
  return boost::endian::big_to_native(number);
}

void PngChunks::start_chunk() {
  bytes_left_ = read_number();
  read_exactly(name_.data(), name_.size());
  if (bytes_left_ > INT32_MAX || !std::ranges::all_of(name_, is_letter))
    fail_as_corrupt_png("a chunk has an impossible name or length");
  crc_ = libdeflate_crc32(0, name_.data(), name_.size());
}

std::size_t PngChunks::read_content(std::span<std::uint8_t> room) {
  const auto count = static_cast<std::uint32_t>(std::min<std::size_t>(bytes_left_, room.size()));
  read_exactly(room.data(), count);
  crc_ = libdeflate_crc32(crc_, room.data(), count);
  bytes_left_ -= count;
  return count;
}

std::span<std::uint8_t> PngChunks::read(std::span<std::uint8_t> room) {
  std::size_t filled = 0;
  while (filled < room.size() && name() == "IDAT") {
    filled += read_content(room.subspan(filled));
    if (bytes_left_ > 0) break;
    if (!ends_with_its_crc()) fail_as_corrupt_png("IDAT: CRC error");
    start_chunk();
  }
  return room.first(filled);
}

void PngChunks::read_to_end(Warnings& warnings) {
  std::array<std::uint8_t, BUFSIZ> skipped{};
  while (true) {
    if (name() == "IHDR") fail_as_corrupt_png("it has a second header");
    while (bytes_left_ > 0) read_content(skipped);
    if (!ends_with_its_crc()) {
      const std::string problem = std::string(name()) + ": CRC error";
      const bool is_essential = is_capital(name_[0]);
      if (is_essential) fail_as_corrupt_png(problem);
      warnings.add(problem);
    }
    if (name() == "IEND") return;
    start_chunk();
  }
}

}  // namespace isohull::detail
