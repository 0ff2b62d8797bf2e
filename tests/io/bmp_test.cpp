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

TEST_F(Bmps, WideChannelsGiveTheirHighestBits) {
  const Image image = read(40, masked, {0x3ff00000, 0xffc00, 0x3ff}, "\x07\x02\0\0"s, "\0\0\0\0"s,
                           {.channel = Channel::blue});
  EXPECT_EQ(samples_of(image).at(0, 0), 0x207 >> 2);
}

class BmpRuns : public Bmps {
 protected:
  /// The indices of 6 x 3 pixels, from the top.
  Result<Image> read_runs(std::uint16_t depth, const std::string& runs, std::uint32_t missing_bytes = 0,
                          Channel channel = Channel::index) const {
    std::string file = "BM";
    const std::uint32_t compression = depth == 8 ? 1 : 2;
    detail::store::put(file, static_cast<std::uint32_t>(62 + runs.size()) + missing_bytes, 0, 62, 40, 6, 3,
                       std::uint16_t{1}, depth, compression, 0, 0, 0, 2, 0);
    return read_image(folder_.put("picture", file + std::string(8, '\0') + runs),
                      {.channel = channel, .level = 0.5});
  }
};

TEST_F(BmpRuns, RunsListsAndJumpsAreFollowed) {
  // The bottom row has a list of three and a run that is too long. A jump then skips the middle row.
  EXPECT_EQ(samples_of(*read_runs(8, "\0\3\1\2\3\0\5\7\0\0\0\2\2\1\2\4\0\1"s)).samples,
            (std::vector<std::uint8_t>{0, 0, 4, 4, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 7, 7, 7}));
  EXPECT_EQ(samples_of(*read_runs(4, "\0\5\x12\x34\x50\0\1\x60\0\0\0\2\1\0\3\x78\0\1"s)).samples,
            (std::vector<std::uint8_t>{0, 0, 0, 0, 0, 0, 0, 7, 8, 7, 0, 0, 1, 2, 3, 4, 5, 6}));
}

TEST_F(BmpRuns, FaultsAreNamed) {
  const std::string runs = "\0\3\1\1\1\0\0\0\0\2\2\1\2\1\0\1"s;
  for (std::uint32_t kept = 0; kept < runs.size(); ++kept) {
    const Result<Image> cut = read_runs(8, runs.substr(0, kept), 1);
    EXPECT_NE(cut.status().message().find("truncated"), std::string::npos) << kept;
  }
  EXPECT_NE(read_runs(8, "\1\2\0\1"s, 0, Channel::luma).status().message().find("palette lacks"),
            std::string::npos);
  EXPECT_NE(read_runs(24, "\0\1"s).status().message().find("bits a pixel"), std::string::npos);
}

TEST_F(Bmps, FiveBitsAreWidenedByRepeatingThem) {
  EXPECT_EQ(samples_of(read(40, plain, {}, "\x04\0"s, "\0\0"s, {.channel = Channel::blue})).at(0, 0),
            0b00100001);
}

}  // namespace
}  // namespace isohull::test
