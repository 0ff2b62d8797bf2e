#include "formats/maps/cells.hpp"

#include <fmt/format.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <charconv>
#include <climits>
#include <cmath>
#include <cstring>
#include <memory>

#include "geometry/failure.hpp"
#include "isohull/tile_map.hpp"

namespace isohull::detail {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::size_t unpacked_block = 1 << 14;

/// It compares each byte with the next, because memcmp is many times as quick as a loop.
bool is_all_zero(std::string_view bytes) {
  return bytes.starts_with('\0') && bytes.starts_with(bytes.substr(1));
}

class CellReader {
 public:
  CellReader(const Members& layer, std::uint64_t count,
             const std::function<void(std::uint64_t, std::uint32_t)>& visit)
      : layer_(layer), count_(count), visit_(visit) {}

  void read(const nlohmann::json& data) {
    if (data.is_array()) {
      read_list(data);
    } else if (data.is_string() && layer_.text("encoding") == "csv") {
      read_csv(data.get_ref<const std::string&>());
    } else if (data.is_string() && layer_.text("encoding") == "base64") {
      read_packed(from_base64(data));
    } else {
      layer_.refuse("its data must be a list, CSV or base64");
    }
    if (taken_ < count_ || !bytes_.empty())
      layer_.refuse(fmt::format("it has {} cells, and its size needs {}", taken_, count_));
  }

 private:
  void take(std::uint32_t id) {
    if (taken_ == count_)
      layer_.refuse(fmt::format("it has more than the {} cells that its size needs", count_));
    if (id != 0) visit_(taken_, id);
    ++taken_;
  }

  [[noreturn]] void refuse_cell() const {
    layer_.refuse(fmt::format("cell {} is not the id of a tile", taken_));
  }

  void read_list(const nlohmann::json& cells) {
    for (const nlohmann::json& cell : cells) {
      const std::optional<std::uint32_t> id = cell.is_number() ? tile_id_of(cell) : std::nullopt;
      if (!id) refuse_cell();
      take(*id);
    }
  }

  void read_csv(std::string_view text) {
    const auto skip_blanks = [&] {
      text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    };
    for (skip_blanks(); !text.empty(); skip_blanks()) {
      std::uint32_t id = 0;
      const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), id);
      if (error != std::errc()) refuse_cell();
      text.remove_prefix(static_cast<std::size_t>(end - text.data()));
      if (text.starts_with('.')) {  // A script may write 1 as 1.0.
        text.remove_prefix(std::min(text.find_first_not_of('0', 1), text.size()));
        if (!text.empty() && text[0] != ',' && blanks.find(text[0]) == blanks.npos) refuse_cell();
      }
      take(id);
      skip_blanks();
      if (text.starts_with(',')) text.remove_prefix(1);
    }
  }

  std::string from_base64(std::string text) const {
    constexpr std::size_t bits_a_letter = 6;
    namespace iterators = boost::archive::iterators;
    using Decoder =
        iterators::transform_width<iterators::binary_from_base64<const char*>, CHAR_BIT, bits_a_letter>;
    std::erase_if(text, [](char letter) { return letter == '=' || blanks.find(letter) != blanks.npos; });
    std::string bytes;
    try {
      std::copy_n(Decoder(text.data()), text.size() * bits_a_letter / CHAR_BIT, std::back_inserter(bytes));
    } catch (const iterators::dataflow_exception&) {
      layer_.refuse("its data is not base64");
    }
    return bytes;
  }

  /// Ids are little-endian, as the machine is. One may be cut in two between calls.
  void take_bytes(std::string_view more) {
    const std::uint64_t ids = more.size() / sizeof(std::uint32_t);
    if (bytes_.empty() && more.size() == unpacked_block && ids <= count_ - taken_ && is_all_zero(more)) {
      taken_ += ids;
      return;
    }
    bytes_.append(more);
    std::size_t at = 0;
    for (std::uint32_t id = 0; at + sizeof(id) <= bytes_.size(); at += sizeof(id)) {
      std::memcpy(&id, &bytes_[at], sizeof(id));
      take(id);
    }
    bytes_.erase(0, at);
  }

  void read_packed(const std::string& packed) {
    const std::string compression = layer_.text("compression");
    if (compression.empty()) return take_bytes(packed);
    if (compression != "zlib" && compression != "gzip" && compression != "zstd")
      layer_.refuse(fmt::format(R"(its compression is "{}", not zlib, gzip or zstd)", compression));
    if (!(compression == "zstd" ? read_zstd(packed) : read_deflated(packed)))
      layer_.refuse(fmt::format("its {} data is damaged", compression));
  }

  bool read_deflated(const std::string& packed) {
    constexpr int either_header = 32;
    z_stream stream{};
    if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_streamp)> ender(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    std::string block(unpacked_block, '\0');
    int result = Z_OK;
    while (result == Z_OK) {
      stream.next_out = reinterpret_cast<Bytef*>(block.data());
      stream.avail_out = unpacked_block;
      result = inflate(&stream, Z_NO_FLUSH);
      take_bytes({block.data(), block.size() - stream.avail_out});
    }
    return result == Z_STREAM_END;
  }

  bool read_zstd(const std::string& packed) {
    const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_inBuffer in{packed.data(), packed.size(), 0};
    std::string block(unpacked_block, '\0');
    while (true) {
      ZSTD_outBuffer out{block.data(), block.size(), 0};
      const std::size_t left = ZSTD_decompressStream(context.get(), &out, &in);
      if (ZSTD_isError(left) != 0) return false;
      take_bytes({block.data(), out.pos});
      if (left == 0 || (in.pos == in.size && out.pos < out.size)) return left == 0;
    }
  }

  const Members& layer_;
  std::uint64_t count_;
  const std::function<void(std::uint64_t, std::uint32_t)>& visit_;
  std::uint64_t taken_ = 0;
  std::string bytes_;
};

}  // namespace

std::optional<std::uint32_t> tile_id_of(double number) {
  if (number < 0 || number > UINT32_MAX || number != std::floor(number)) return std::nullopt;
  return static_cast<std::uint32_t>(number);
}

void count_cells(std::uint64_t& sum, std::uint64_t count) {
  sum += count;
  if (sum > max_map_cells)
    fail(ErrorCode::too_large,
         fmt::format("its layers have over {} cells, which is the limit", max_map_cells));
}

void read_cells(const Members& layer, const nlohmann::json& data, std::uint64_t count,
                const std::function<void(std::uint64_t, std::uint32_t)>& visit) {
  CellReader(layer, count, visit).read(data);
}

}  // namespace isohull::detail
