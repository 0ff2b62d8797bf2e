#include "formats/decode/inflater.hpp"

#ifdef ISOHULL_HAS_ISAL
#include <isa-l/igzip_lib.h>
#else
#include <zlib.h>
#endif

#include <new>
#include <string_view>

namespace isohull::detail {

#ifdef ISOHULL_HAS_ISAL

struct Inflater::Stream : inflate_state {
  Stream() {
    isal_inflate_init(this);
    crc_flag = ISAL_ZLIB;
  }

  Outcome advance() {
    const int result = isal_inflate(this);
    if (result == ISAL_INCORRECT_CHECKSUM) return Outcome::ended_with_wrong_checksum;
    if (result != ISAL_DECOMP_OK) return Outcome::corrupt;
    return block_state == ISAL_BLOCK_FINISH ? Outcome::ended : Outcome::goes_on;
  }
};

#else

struct Inflater::Stream : z_stream {
  Stream() : z_stream{} {
    if (inflateInit(this) != Z_OK) throw std::bad_alloc();
  }
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() { inflateEnd(this); }

  Outcome advance() {
    const int result = ::inflate(this, Z_NO_FLUSH);
    if (result == Z_MEM_ERROR) throw std::bad_alloc();
    if (result == Z_OK || result == Z_BUF_ERROR) return Outcome::goes_on;
    if (result == Z_STREAM_END) return Outcome::ended;
    const bool is_checksum = msg != nullptr && std::string_view(msg) == "incorrect data check";
    return is_checksum ? Outcome::ended_with_wrong_checksum : Outcome::corrupt;
  }
};

#endif

Inflater::Inflater() : stream_(std::make_unique<Stream>()) {}
Inflater::~Inflater() = default;

Inflater::Outcome Inflater::inflate(std::span<std::uint8_t>& input, std::span<std::uint8_t>& room) {
  stream_->next_in = input.data();
  stream_->avail_in = static_cast<std::uint32_t>(input.size());
  stream_->next_out = room.data();
  stream_->avail_out = static_cast<std::uint32_t>(room.size());
  const Outcome outcome = stream_->advance();
  input = input.last(stream_->avail_in);
  room = room.last(stream_->avail_out);
  return outcome;
}

}  // namespace isohull::detail
