#include "formats/decode/png_data.hpp"

#include <libdeflate.h>

#include <boost/endian/conversion.hpp>
#include <cstring>

#include "codec/borrowed.hpp"
#include "formats/decode/inflater.hpp"
#include "platform/file.hpp"

namespace isohull::detail {
namespace {

constexpr std::string_view bytes_after_the_stream = "IDAT: there are bytes after the compressed pixels";
constexpr std::string_view wrong_checksum = "IDAT: the checksum of the compressed pixels is wrong or missing";

}  // namespace

class PngData::Whole {
 public:
  /// For the file and its rows together. It is enough for 4,096 px square of RGBA.
  static constexpr std::uint64_t most_bytes = 80 << 20;

  explicit Whole(Warnings& warnings) : warnings_(warnings) {}

  /// Returns false if the stream is not exactly as it should be.
  bool inflate(PngChunks chunks, std::size_t file_size, std::size_t size) {
    Buffer<std::uint8_t>& bytes = workspace_->bytes;
    if (bytes.size() < size + file_size) {
      bytes = {};
      bytes.resize(
          std::min<std::size_t>(2 * (size + file_size), most_bytes));  // What is not written costs nothing.
      prefer_large_pages(bytes.data(), bytes.size());
    }
    const std::span<std::uint8_t> stream = chunks.read({&bytes[size], file_size});
    if (!has_plain_header(stream)) return false;
    const std::span<std::uint8_t> blocks = stream.subspan(header_size);
    std::size_t used = 0;
    const libdeflate_result result = libdeflate_deflate_decompress_ex(
        workspace_->inflater.get(), blocks.data(), blocks.size(), bytes.data(), size, &used, nullptr);
    if (result != LIBDEFLATE_SUCCESS || blocks.size() - used < sizeof(stored_checksum_)) return false;
    stored_checksum_ = boost::endian::load_big_u32(&blocks[used]);
    if (blocks.size() - used > sizeof(stored_checksum_)) warnings_.add(bytes_after_the_stream);
    chunks.read_to_end(warnings_);
    rest_ = bytes.view(0, size);
    return true;
  }

  /// The checksum is taken row by row, so that each row comes from main memory only once.
  const std::uint8_t* take(std::size_t count) {
    const std::uint8_t* const row = std::exchange(rest_, rest_.subspan(count)).data();
    checksum_ = libdeflate_adler32(checksum_, row, count);
    if (rest_.empty() && checksum_ != stored_checksum_) warnings_.add(wrong_checksum);
    return row;
  }

 private:
  static constexpr std::size_t header_size = 2;

  /// RFC 1950's, for deflate with no preset dictionary.
  static bool has_plain_header(std::span<const std::uint8_t> stream) {
    constexpr unsigned method_and_dictionary = 0x8f20;
    constexpr unsigned deflate_alone = 0x0800;
    constexpr unsigned divisor = 31;
    if (stream.size() < header_size) return false;
    const unsigned header = boost::endian::load_big_u16(stream.data());
    return (header & method_and_dictionary) == deflate_alone && header % divisor == 0;
  }

  struct Workspace {
    Context<libdeflate_alloc_decompressor, libdeflate_free_decompressor> inflater;
    Buffer<std::uint8_t> bytes;
  };

  /// The system takes longer to hand out fresh memory than libdeflate takes to fill it, so a few are kept.
  static constexpr std::size_t most_idle = 2;

  Borrowed<Workspace, most_idle> workspace_;
  Warnings& warnings_;
  std::span<const std::uint8_t> rest_;
  std::uint32_t checksum_ = 1;
  std::uint32_t stored_checksum_ = 0;
};

class PngData::Strips {
 public:
  Strips(PngChunks chunks, std::uint64_t size, Warnings& warnings)
      : chunks_(chunks), warnings_(warnings), to_inflate_(size) {
    compressed_.resize(strip_size);
  }

  const std::uint8_t* take(std::size_t count) {
    if (ready_.size() < count) inflate_strip(count);
    return std::exchange(ready_, ready_.subspan(count)).data();
  }

 private:
  using Outcome = Inflater::Outcome;

  /// It stays within the second cache.
  static constexpr std::size_t strip_size = 128 << 10;

  /// Makes whole multiples of `count` ready, so that rows of one size leave nothing to carry over.
  void inflate_strip(std::size_t count) {
    const std::size_t carried = ready_.size();
    if (carried > 0) std::memmove(strip_.data(), ready_.data(), carried);
    const std::size_t wanted = (strip_size / count + 1) * count - carried;
    const auto added = static_cast<std::size_t>(std::min<std::uint64_t>(wanted, to_inflate_));
    strip_.resize(carried + added);
    if (!fill({strip_.data() + carried, added})) {
      fail_as_corrupt_png(outcome_ == Outcome::corrupt ? "its compressed pixels are damaged"
                                                       : "it has fewer pixels than its size needs");
    }
    ready_ = strip_;
    to_inflate_ -= added;
    if (to_inflate_ == 0) check_the_end();
  }

  /// Returns false if the stream stops first.
  bool fill(std::span<std::uint8_t> room) {
    while (!room.empty() && outcome_ == Outcome::goes_on) {
      if (input_.empty()) input_ = chunks_.read(compressed_);
      const std::size_t before = input_.size() + room.size();
      outcome_ = inflater_.inflate(input_, room);
      if (input_.size() + room.size() == before) break;
    }
    return room.empty();
  }

  /// All the pixels are there, in chunks that match their CRCs, so other faults of the stream are harmless.
  void check_the_end() {
    std::uint8_t beyond = 0;
    if (fill({&beyond, 1})) {
      warnings_.add("IDAT: there are more pixels than the size needs");
    } else if (outcome_ != Outcome::ended) {
      warnings_.add(wrong_checksum);
    } else if (!input_.empty()) {
      warnings_.add(bytes_after_the_stream);
    }
    chunks_.read_to_end(warnings_);
  }

  PngChunks chunks_;
  Warnings& warnings_;
  std::uint64_t to_inflate_;
  Inflater inflater_;
  Outcome outcome_ = Outcome::goes_on;
  Buffer<std::uint8_t> compressed_;
  std::span<std::uint8_t> input_;  ///< What is left of `compressed_`.
  Buffer<std::uint8_t> strip_;
  std::span<const std::uint8_t> ready_;  ///< What is left of `strip_`.
};

PngData::PngData(std::FILE* file, std::uint64_t position, std::uint64_t size, Warnings& warnings) {
  if (const std::uint64_t file_size = length_of(file); size + file_size <= Whole::most_bytes) {
    whole_ = std::make_unique<Whole>(warnings);
    const Result<bool> is_inflated = guarded([&] {
      return whole_->inflate({file, position}, static_cast<std::size_t>(file_size),
                             static_cast<std::size_t>(size));
    });
    if (is_inflated && *is_inflated) return;
    whole_.reset();
  }
  strips_ = std::make_unique<Strips>(PngChunks(file, position), size, warnings);
}

PngData::~PngData() = default;

const std::uint8_t* PngData::take(std::size_t count) {
  return whole_ ? whole_->take(count) : strips_->take(count);
}

}  // namespace isohull::detail
