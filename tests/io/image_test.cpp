#include "io/png_writer.hpp"
#include "support/baking.hpp"
#include "support/files.hpp"

namespace isohull::test {
namespace {

using scenes::Bitmap;
using scenes::draw;

class Images : public testing::Test {
 protected:
  Result<Image> read(const std::string& content, const ImageOptions& options = {}) const {
    return read_image(folder_.put("picture", content), options);
  }
  static std::uint64_t hash_of(const Image& image) {
    return baked(image.field(), {.level = image.level()}).hash();
  }

 private:
  TemporaryFolder folder_;
};

TEST_F(Images, EveryPngFormGivesTheSameGeometry) {
  // Its first rows are solid, so that transparency turns up only after some rows have been taken.
  const Bitmap noise = scenes::noise(37);
  const Bitmap mask = draw(37, 23, [&](int x, int y) { return y < 9 ? 255 : noise.at(x, y); });
  const std::uint64_t expected = baked(mask.field()).hash();
  for (PngForm form : every_png_form()) {
    SCOPED_TRACE(testing::Message() << form.colour_type << ' ' << form.depth << ' ' << form.interlaced);
    const int white = (1 << form.depth) - 1;
    const int alpha = form.colour_type == PNG_COLOR_TYPE_RGBA ? 3
                      : form.colour_type == PNG_COLOR_TYPE_GA ? 1
                                                              : -1;
    const auto shade = [&](int x, int y) { return mask.at(x, y) == 0 ? 0 : white; };

    const Image opaque =
        *read(make_png(37, 23, form, [&](int x, int y, int c) { return c == alpha ? white : shade(x, y); }));
    EXPECT_EQ(opaque.channel(), Channel::luma);
    EXPECT_EQ(hash_of(opaque), expected);

    form.has_colour_key = alpha < 0;
    const Image cut_out = *read(make_png(37, 23, form, [&](int x, int y, int c) {
      return c == alpha ? shade(x, y) : std::min(shade(x, y), 1);
    }));
    EXPECT_EQ(cut_out.channel(), Channel::alpha);
    EXPECT_EQ(hash_of(cut_out), expected);
  }
}

TEST_F(Images, TakesTheChannelAskedFor) {
  const std::vector<int> pixel{200, 100, 50, 25};
  const std::string png = make_png(1, 1, {PNG_COLOR_TYPE_RGBA, 8, true},
                                   [&](int, int, int c) { return pixel[static_cast<std::size_t>(c)]; });
  for (const auto& [channel, value] : {std::pair{Channel::red, 200},
                                       {Channel::green, 100},
                                       {Channel::blue, 50},
                                       {Channel::alpha, 25},
                                       {Channel::luma, 124},
                                       {Channel::automatic, 25}}) {
    EXPECT_EQ(samples_of(*read(png, {.channel = channel})).at(0, 0), value);
  }
}

TEST_F(Images, KeepsAllSixteenBits) {
  const Image png = *read(make_png(1, 1, {PNG_COLOR_TYPE_GRAY, 16}, [](int, int, int) { return 0x1234; }));
  EXPECT_EQ(samples_of<std::uint16_t>(png).at(0, 0), 0x1234);
  EXPECT_EQ(samples_of<std::uint16_t>(*read("P5 1 1 65535\n\x12\x34")).at(0, 0), 0x1234);
}

TEST_F(Images, EveryPgmFormGivesTheSameGeometry) {
  using namespace std::string_literals;
  const std::vector<std::uint8_t> samples{255, 0, 85, 170};
  for (const std::string& pgm :
       {"P2 2 2 255 255 0 85 170"s, "P2\r\n# made by hand\r\n2 2 # size\r\n3\r\n3 0\r\n\r\n1 2\r\n"s,
        "\xef\xbb\xbfP2\n2\t2\n65535\n65535 0 21845 43690\n"s, "P5\n#\n2 2\n255\n\xff\x00\x55\xaa"s,
        "P5 2 2 30\n\x1e\x00\x0a\x14"s, "P5 2 2 768\n\x03\x00\x00\x00\x01\x00\x02\x00"s}) {
    EXPECT_EQ(hash_of(*read(pgm)), baked({samples.data(), 2, 2}).hash()) << pgm;
  }
}

TEST_F(Images, BadFilesAreNamedWithTheCause) {
  EXPECT_TRUE(fails_with(read_image("no/such.png").status(), ErrorCode::io, "no/such.png: No such file"));
  EXPECT_TRUE(fails_with(read_image(source_path("tests")).status(), ErrorCode::io, "directory"));
  for (const auto& [content, words] : {std::pair{"", "empty"},
                                       {"8BPS..", "not a PNG"},
                                       {"P5 2 2 255\nabc", "truncated"},
                                       {"P2 2", "height is missing"},
                                       {"P2 2 1 255 7", "column 1, row 0 is missing"},
                                       {"P2 -2 1 255", "width"},
                                       {"P2 1 1 0 0", "maximum"},
                                       {"P2 1 1 9 10", "above the maximum"},
                                       {"P5 1 1 9\nz", "above the maximum"},
                                       {"P2 1 1 9 1.5", "whole number"}}) {
    EXPECT_TRUE(fails_with(read(content).status(), ErrorCode::corrupt, words));
  }
  EXPECT_TRUE(
      fails_with(read("P5 99999999999999999999999 1 255\n").status(), ErrorCode::too_large, "4194304"));
  EXPECT_TRUE(fails_with(read("P5 1000000 1000000 255\n").status(), ErrorCode::too_large, "--max-pixels"));
}

TEST_F(Images, ADamagedPngIsRefused) {
  const Bitmap sprite = scenes::sprite(1);
  const std::string png =
      make_png(24, 24, {PNG_COLOR_TYPE_GRAY, 8}, [&](int x, int y, int) { return sprite.at(x, y); });
  EXPECT_TRUE(fails_with(read(png, {.max_pixels = 575}).status(), ErrorCode::too_large, "24 x 24"));
  for (std::size_t at = 2; at < png.size(); ++at) {
    EXPECT_TRUE(fails_with(read(png.substr(0, at)).status(), ErrorCode::corrupt, "truncated")) << at;
    std::string flipped = png;
    flipped[at] ^= 0x10;
    EXPECT_EQ(read(flipped).status().code(), ErrorCode::corrupt) << at;
  }
}

TEST_F(Images, DamagedTransparencyIsAnErrorAndADamagedNoteAWarning) {
  using namespace std::string_literals;
  const std::string png =
      make_png(2, 1, {PNG_COLOR_TYPE_GRAY, 8, false, true}, [](int x, int, int) { return x; });
  EXPECT_TRUE(read(png)->warnings().empty());
  std::string damaged = png;
  damaged[png.find("tRNS") + 6] ^= 1;
  EXPECT_TRUE(fails_with(read(damaged).status(), ErrorCode::corrupt, "tRNS"));
  const Image noted = *read(std::string(png).insert(png.find("tRNS") - 4, "\0\0\0\3tEXta\0bCRC?"s));
  EXPECT_EQ(noted.channel(), Channel::alpha);
  EXPECT_EQ(noted.warnings().size(), 1U);
}

TEST(BakingAnImage, UsesItsOwnLevel) {
  const TemporaryFolder folder;
  const Image faint = *read_image(folder.put("faint.pgm", "P2 3 1 15 0 9 0"), {.level = 8});
  EXPECT_EQ(bake(faint)->contours().size(), 1U);
  EXPECT_EQ(bake(faint)->options().level, faint.level());
  EXPECT_TRUE(bake(faint, {.level = 255})->contours().empty());
}

}  // namespace
}  // namespace isohull::test
