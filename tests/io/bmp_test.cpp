// Every header that a BMP may have.
#include "store/bytes.hpp"
#include "support/baking.hpp"
#include "support/files.hpp"

namespace isohull::test {
namespace {

using namespace std::string_literals;

class Bmps : public testing::Test {
 protected:
  static constexpr std::uint32_t plain = 0;
  static constexpr std::uint32_t masked = 3;
  static constexpr std::uint32_t masked_with_alpha = 6;

  /// One row of four pixels, of which the first and the third are `solid`.
  Image read(std::uint32_t header_size, std::uint32_t compression, const std::vector<std::uint32_t>& masks,
             const std::string& solid, const std::string& empty, const ImageOptions& options = {}) const {
    std::string header;
    detail::store::put(header, header_size, 4, 1, std::uint16_t{1},
                       static_cast<std::uint16_t>(8 * solid.size()), compression, 0, 0, 0, 0, 0);
    for (const std::uint32_t mask : masks) detail::store::put(header, mask);
    if (header_size != 40) header.resize(header_size);
    std::string file = "BM";
    detail::store::put(file, 0, 0, static_cast<std::uint32_t>(14 + header.size()));
    return *read_image(folder_.put("picture", file + header + solid + empty + solid + empty), options);
  }

  const std::vector<std::uint8_t> expected_{255, 0, 255, 0};
  const std::vector<std::uint32_t> colours_{0xff0000, 0xff00, 0xff};
  const std::vector<std::uint32_t> with_alpha_{0xff0000, 0xff00, 0xff, 0xff000000};
  TemporaryFolder folder_;
};

TEST_F(Bmps, EverySizeOfHeaderIsRead) {
  for (const std::uint32_t size : {16U, 24U, 40U, 52U, 56U, 64U, 108U, 124U})
    EXPECT_EQ(samples_of(read(size, plain, {}, "\xff\xff\xff", "\0\0\0"s)).samples, expected_) << size;
}

TEST_F(Bmps, TheFourthByteIsAlphaOnlyIfSoNamedOrAskedFor) {
  const std::string white = "\xff\xff\xff\0"s;
  const std::string black = "\0\0\0\xff"s;
  for (const std::uint32_t size : {40U, 52U, 56U, 124U}) {
    EXPECT_EQ(samples_of(read(size, masked, colours_, white, black)).samples, expected_) << size;
    const Image padded = read(size, plain, {}, white, black);
    EXPECT_EQ(samples_of(padded).samples, expected_) << size;
    EXPECT_EQ(padded.warnings().size(), 1U);
  }
  EXPECT_EQ(samples_of(read(40, plain, {}, black, white, {.channel = Channel::alpha})).samples, expected_);
  EXPECT_EQ(samples_of(read(56, masked, with_alpha_, black, white)).samples, expected_);
  EXPECT_EQ(samples_of(read(40, masked_with_alpha, with_alpha_, black, white)).samples, expected_);
}

TEST_F(Bmps, FourBitsAColourNeedNoAlpha) {
  const Image image = read(40, masked, {0xf00, 0xf0, 0xf}, "\xff\x0f", "\0\0"s);
  EXPECT_EQ(samples_of(image).samples, expected_);
  EXPECT_TRUE(image.warnings().empty());
}

TEST_F(Bmps, TheLastPaddingOrMarkMayBeMissingAndRunsMayGoDownwards) {
  const auto read_column = [&](std::uint16_t depth, std::uint32_t compression, const std::string& rows) {
    const std::string palette = "\0\0\0\0\xff\xff\xff\0"s;
    std::string file = "BM";
    detail::store::put(file, static_cast<std::uint32_t>(62 + rows.size()), 0, 62, 40, 1, -2, std::uint16_t{1},
                       depth, compression, 0, 0, 0, 2, 0);
    return samples_of(*read_image(folder_.put("picture", file + palette + rows))).samples;
  };
  const std::vector<std::uint8_t> white_on_top{255, 0};
  EXPECT_EQ(read_column(8, plain, "\1\0\0\0\0"s), white_on_top);
  EXPECT_EQ(read_column(8, 1, "\1\1\0\0\1\0\0\0"s), white_on_top);
}

TEST_F(Bmps, FiveBitsAreWidenedByRepeatingThem) {
  EXPECT_EQ(samples_of(read(40, plain, {}, "\x04\0"s, "\0\0"s, {.channel = Channel::blue})).at(0, 0),
            0b00100001);
}

}  // namespace
}  // namespace isohull::test
