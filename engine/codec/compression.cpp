#include "codec/compression.hpp"

#include <zstd.h>

#include <list>
#include <memory>
#include <mutex>

#include "exec/fork_safe_mutex.hpp"
#include "geometry/buffer.hpp"

namespace isohull::detail::wire {
namespace {

/// Borrows a context, which is slow to make. They are not thread_local, because MinGW frees a thread's
/// variables before it runs their destructors.
template <class Context, Context* (*Create)(), std::size_t (*Free)(Context*)>
class Borrowed {
 public:
  Borrowed() {
    {
      const std::lock_guard lock(shelf_.mutex);
      if (!shelf_.idle.empty()) held_.splice(held_.begin(), shelf_.idle, shelf_.idle.begin());
    }
    if (held_.empty()) held_.emplace_back(nullptr, Free).reset(Create());
    if (get() == nullptr) throw std::bad_alloc();
  }
  Borrowed(const Borrowed&) = delete;
  Borrowed& operator=(const Borrowed&) = delete;
  ~Borrowed() {
    const std::lock_guard lock(shelf_.mutex);
    shelf_.idle.splice(shelf_.idle.begin(), held_);
  }

  Context* get() const { return held_.front().get(); }

 private:
  /// Moving between lists allocates nothing.
  using Contexts = std::list<std::unique_ptr<Context, decltype(Free)>>;
  struct Shelf {
    ForkSafeMutex mutex;
    Contexts idle;
  };

  Shelf& shelf_ = only_one<Shelf>();
  Contexts held_;
};

}  // namespace

std::string compress(std::string_view content, int level) {
  Buffer<char> frame;
  frame.resize(ZSTD_compressBound(content.size()));
  const std::size_t size =
      ZSTD_compressCCtx(Borrowed<ZSTD_CCtx, ZSTD_createCCtx, ZSTD_freeCCtx>().get(), frame.data(),
                        frame.size(), content.data(), content.size(), level);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  return std::string(size < content.size() ? std::string_view(frame.data(), size) : content);
}

std::optional<std::string> decompress(std::string_view payload, std::size_t content_size) {
  if (payload.size() == content_size) return std::string(payload);
  if (ZSTD_getFrameContentSize(payload.data(), payload.size()) != content_size) return std::nullopt;
  std::string content(content_size, '\0');
  const std::size_t size =
      ZSTD_decompressDCtx(Borrowed<ZSTD_DCtx, ZSTD_createDCtx, ZSTD_freeDCtx>().get(), content.data(),
                          content.size(), payload.data(), payload.size());
  if (size != content.size()) return std::nullopt;
  return content;
}

}  // namespace isohull::detail::wire
