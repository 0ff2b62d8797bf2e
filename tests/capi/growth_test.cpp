// What keeps programs that were built against a released isohull.h working.
#include "capi/c_options.hpp"
#include "support/baking.hpp"
#include "support/grown_options.hpp"

namespace isohull::test {

struct GrownCOptions : IsohullOptions {
  double smoothing;
  std::int32_t passes, bevel;
};

}  // namespace isohull::test

namespace isohull::detail::capi {
template <>
inline constexpr std::size_t first_size<test::GrownCOptions> = first_size<IsohullOptions>;
}

namespace isohull::test {
namespace {

using namespace detail;
using capi::first_size;

/// The memory of a caller whose struct has `size` bytes. Those after it are not the library's.
class CallersMemory {
 public:
  explicit CallersMemory(std::size_t size) : size_(size) {
    std::memset(structs_.data(), foreign_byte, sizeof(structs_));
    structs_[0].size = static_cast<std::uint32_t>(size);
  }

  GrownCOptions* get() { return structs_.data(); }
  std::string_view bytes() const {
    return {reinterpret_cast<const char*>(structs_.data()), sizeof(structs_)};
  }
  bool is_untouched_past_size() const {
    return bytes().find_first_not_of(foreign_byte, size_) == std::string_view::npos;
  }
  Result<GrownOptions> read() {
    return guarded([this] { return capi::to_options<GrownOptions, GrownTable>(get()); });
  }

  /// Gives every kind of option a value that is not its default.
  void write() {
    const GrownOptions options{
        {.level = 7, .invert = true, .emit = Emit::chains, .max_chain_vertices = 9}, 2, 4, false};
    capi::write_struct(get(), "options", capi::convert_options<GrownCOptions, GrownTable>(options));
  }

 private:
  static constexpr char foreign_byte = 0x5a;
  std::size_t size_;
  std::array<GrownCOptions, 2> structs_{};
};

TEST(CGrowth, AnOlderCallerGetsDefaultsAndKeepsItsMemory) {
  CallersMemory first(first_size<IsohullOptions>);
  first.write();
  EXPECT_TRUE(first.is_untouched_past_size());
  EXPECT_EQ(first.get()->size, first_size<IsohullOptions>);
  const GrownOptions read = *first.read();
  EXPECT_TRUE(read.level == 7 && read.invert && read.emit == Emit::chains && read.max_chain_vertices == 9);
  EXPECT_TRUE(read.smoothing == 0.5 && read.passes == 3 && read.bevel);

  CallersMemory second(sizeof(IsohullOptions) + sizeof(GrownCOptions::smoothing));
  second.write();
  EXPECT_TRUE(second.is_untouched_past_size());
  EXPECT_TRUE(second.read()->smoothing == 2 && second.read()->passes == 3);
}

TEST(CGrowth, ANewerCallerIsServedUntilItUsesWhatIsUnknown) {
  CallersMemory newer(sizeof(GrownCOptions) + sizeof(double));
  newer.write();
  EXPECT_TRUE(newer.is_untouched_past_size());
  const GrownOptions read = *newer.read();
  EXPECT_TRUE(read.smoothing == 2 && read.passes == 4 && !read.bevel);
  newer.get()[1].emit = 1;
  EXPECT_TRUE(fails_with(newer.read().status(), ErrorCode::unsupported, "newer isohull"));
}

TEST(CGrowth, ASizeOfNoReleaseIsRefused) {
  constexpr std::size_t first = first_size<IsohullOptions>;
  for (const std::size_t size : {first - sizeof(double), first + 1}) {
    CallersMemory memory(size);
    const std::string before(memory.bytes());
    EXPECT_TRUE(fails_with(memory.read().status(), ErrorCode::invalid_argument, "options->size"));
    EXPECT_TRUE(fails_with(guarded([&] { memory.write(); }), ErrorCode::invalid_argument, "options->size"));
    EXPECT_EQ(memory.bytes(), before);
  }
}

}  // namespace
}  // namespace isohull::test
