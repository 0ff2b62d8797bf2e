#include "codec/stored_options.hpp"
#include "disk/disk_file.hpp"
#include "fuzz/reseal.hpp"
#include "support/grown_options.hpp"
#include "worlds.hpp"

namespace isohull::test {

using namespace detail;

namespace {

using LaterCodec = store::OptionCodec<GrownOptions, GrownTable>;

template <class... Values>
std::string raw_bytes(const Values&... values) {
  std::string bytes;
  store::put(bytes, values...);
  return bytes;
}

/// Both must be short enough for a varint of one byte.
std::string named_entry(const std::string& name, const std::string& value) {
  return static_cast<char>(name.size()) + name + static_cast<char>(value.size()) + value;
}

class StoredSettings : public Worlds {
 protected:
  static constexpr std::size_t format_offset = 8;

  static std::string written(const GrownOptions& options) {
    std::string bytes;
    LaterCodec::write(bytes, options);
    return bytes;
  }

  static Result<GrownOptions> read_later(const std::string& bytes, std::uint32_t format) {
    return guarded([&] {
      const std::string name = "world";
      store::Reader reader(bytes, name, "the settings block");
      const GrownOptions options = LaterCodec::read(reader, format, name);
      EXPECT_EQ(reader.left(), 0U);
      return options;
    });
  }

  const Options options_{.level = 99.5,
                         .invert = true,
                         .epsilon = 2,
                         .min_area = 3,
                         .emit = Emit::chains,
                         .per_tile = true,
                         .tile = 16,
                         .max_vertices = 5,
                         .pixels_per_meter = 32,
                         .max_chain_vertices = 7};
  const std::string fixed_ = raw_bytes(99.5, 2.0, 3.0, 32.0, 16, 5, 7, 8, 1);
  const std::string place_ = raw_bytes(-16, 0, 40, 30, -16, 0, 40, 30, 0, 1);
};

TEST_F(StoredSettings, TheFirstOptionsHaveTheFormOfVersionOne) {
  EXPECT_EQ(WorldFile::create(at("world"), {{-16, 0, 40, 30}, options_}, landscape())->format_version(), 4U);
  const std::string file = content_of(at("world"));
  EXPECT_EQ(file.substr(format_offset, sizeof(int)), raw_bytes(4));
  EXPECT_TRUE(file.substr(store::Root::size)
                  .starts_with(store::pack_block(store::BlockKind::settings,
                                                 '\1' + place_ + fixed_ + landscape().name)));
}

TEST_F(StoredSettings, LaterOptionsAtTheirDefaultsLeaveNoTrace) {
  EXPECT_EQ(LaterCodec::format_of({options_}), 1U);
  EXPECT_EQ(written({options_}), fixed_);
  const GrownOptions read = *read_later(fixed_, 1);
  EXPECT_TRUE(read.smoothing == 0.5 && read.passes == 3 && read.bevel);
  EXPECT_EQ(written(read), fixed_);
}

TEST_F(StoredSettings, OtherValuesAreStoredByName) {
  GrownOptions later{options_};
  later.passes = 0;
  EXPECT_EQ(LaterCodec::format_of(later), 2U);
  EXPECT_EQ(written(later), fixed_ + '\1' + named_entry("passes", raw_bytes(0)));
  later.smoothing = 0.25;
  later.bevel = false;
  EXPECT_EQ(written(later), fixed_ + '\3' + named_entry("bevel", raw_bytes(0)) +
                                named_entry("passes", raw_bytes(0)) +
                                named_entry("smoothing", raw_bytes(0.25)));
  const GrownOptions read = *read_later(written(later), 2);
  EXPECT_TRUE(read.smoothing == 0.25 && read.passes == 0 && !read.bevel && read.max_chain_vertices == 7);
}

TEST_F(StoredSettings, AFileWithAnUnknownOptionIsRefusedByItsName) {
  GrownOptions later{options_};
  later.smoothing = 1;
  const std::string block = store::pack_block(store::BlockKind::settings, place_ + written(later));
  {
    store::DiskFile file(at("world"), store::DiskFile::Mode::update_or_create);
    file.write(store::Root::size, block);
    store::Root{.format = LaterCodec::format_of(later), .length = store::Root::size + block.size()}.publish(
        file);
  }
  EXPECT_TRUE(fails_with(verified("world").status(), ErrorCode::unsupported,
                         R"(needs a newer isohull, which has the option "smoothing")"));
}

TEST_F(StoredSettings, MalformedNamedOptionsAreDamage) {
  const std::string passes = named_entry("passes", raw_bytes(4));
  ASSERT_TRUE(read_later(fixed_ + '\1' + passes, 2));
  const std::vector<std::pair<std::string, std::string>> cases{
      {"no count", ""},
      {"none", std::string(1, '\0')},
      {"too few", '\2' + passes},
      {"twice", '\2' + passes + passes},
      {"out of order", '\2' + passes + named_entry("bevel", raw_bytes(0))},
      {"a default", '\1' + named_entry("passes", raw_bytes(3))},
      {"a fixed option", '\1' + named_entry("tile", raw_bytes(8))},
      {"too long", '\1' + named_entry("passes", raw_bytes(4, 0))},
      {"too short", '\1' + named_entry("smoothing", raw_bytes(4))}};
  for (const auto& [what, entries] : cases)
    EXPECT_TRUE(fails_with(read_later(fixed_ + entries, 2).status(), ErrorCode::corrupt, "malformed"))
        << what;
}

}  // namespace
}  // namespace isohull::test
