// The formats whose libraries are optional, and arrays of numbers. What ImageMagick cannot write is written
// here from the format's description.
#include "art.hpp"

namespace isohull::test {
namespace {

using namespace std::string_literals;

template <class T>
std::string stored(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

class MoreFormats : public Art {
 protected:
  Image read(const std::string& content, const std::string& name = "copy") const {
    return *read_image(folder_.put(name, content));
  }

  static std::string npy(const std::string& type, const std::string& shape, const std::string& data,
                         const std::string& fortran = "False") {
    const std::string header =
        "{'descr': '" + type + "', 'fortran_order': " + fortran + ", 'shape': " + shape + ", }   \n";
    return "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header + data;
  }

  /// One channel of floats, two a row, without compression. Its top left pixel is at (5, 7).
  static std::string exr(const std::string& channel, const std::vector<float>& samples,
                         const std::vector<int>& shown = {}) {
    const auto attribute = [](const std::string& name, const std::string& type, const std::string& value) {
      return name + '\0' + type + '\0' + stored<int>({static_cast<int>(value.size())}) + value;
    };
    const int rows = static_cast<int>(samples.size()) / 2;
    const std::string window = stored<int>({5, 7, 6, 6 + rows});
    std::string content = "v/1\1\2\0\0\0"s +
                          attribute("channels", "chlist", channel + '\0' + stored<int>({2, 0, 1, 1}) + '\0') +
                          attribute("compression", "compression", "\0"s) +
                          attribute("dataWindow", "box2i", window) +
                          attribute("displayWindow", "box2i", shown.empty() ? window : stored(shown)) +
                          attribute("lineOrder", "lineOrder", "\0"s) + '\0';
    const auto start = static_cast<std::int64_t>(content.size()) + 8 * rows;
    for (int row = 0; row < rows; ++row) content += stored<std::int64_t>({start + 16 * row});
    for (int row = 0; row < rows; ++row)
      content += stored<int>({7 + row, 8}) + stored(samples).substr(8 * static_cast<std::size_t>(row), 8);
    return content;
  }

  void expect_refused_when_cut(const std::string& content) const {
    for (const std::size_t length : {content.size() / 2, content.size() - 5}) {
      EXPECT_TRUE(fails_with(read_image(folder_.put("cut", content.substr(0, length))).status(),
                             ErrorCode::corrupt, "truncated"))
          << length;
    }
    EXPECT_TRUE(fails_with(read_image(folder_.put("whole", content), {.max_pixels = 3}).status(),
                           ErrorCode::too_large, "--max-pixels"));
  }
};

TEST_F(MoreFormats, WebpAndGifGiveTheShapesOfTheirPng) {
  convert("map.png -resize 203x91! -channel A -threshold 50% +channel PNG32:hard.png");
  for (const std::string form : {"-define webp:lossless=true WEBP", "WEBP", "GIF", "-interlace gif GIF"}) {
    convert("hard.png " + form + ":copy");
    EXPECT_EQ(hash("copy --epsilon 0"), hash("hard.png --epsilon 0")) << form;
    expect_refused_when_cut(file("copy"));
  }
}

TEST_F(MoreFormats, OfAnAnimatedGifTheFirstFrameIsReadInItsPlace) {
  convert("-size 3x2 xc:white -repage 9x8+4+5 '(' -size 9x8 xc:red ')' moving.gif");
  EXPECT_EQ(rings(result("bake moving.gif --outline sharp")), json::array({box(4, 5, 7, 7)}));
  EXPECT_TRUE(said("only its first frame"));
}

TEST_F(MoreFormats, QoiIsRead) {
  // A clear pixel, an opaque one, and a run of two more.
  const std::string qoi =
      "qoif\0\0\0\2\0\0\0\2\4\0"s + "\xff\1\2\3\0"s + "\xff\1\2\3\xff" + "\xc1" + "\0\0\0\0\0\0\0\1"s;
  EXPECT_EQ(samples_of(read(qoi)).samples, (std::vector<std::uint8_t>{0, 255, 255, 255}));
  expect_refused_when_cut(qoi);
}

TEST_F(MoreFormats, OpenExrHeightsKeepTheirValues) {
  const std::vector<float> heights{-3.5F, 1200.25F, 8, 9, 10, 11};
  for (const std::string channel : {"Y", "R", "height"})
    EXPECT_EQ(samples_of<float>(read(exr(channel, heights))).samples, heights);
  expect_refused_when_cut(exr("Y", heights));
}

TEST_F(MoreFormats, OpenExrIsItsDisplayWindow) {
  const auto shown = [&](const std::vector<int>& window) {
    return samples_of<float>(read(exr("Y", {-1, 2, 3, 4}, window))).samples;
  };
  EXPECT_EQ(shown({4, 6, 7, 8}), (std::vector<float>{0, 0, 0, 0, 0, -1, 2, 0, 0, 3, 4, 0}));
  EXPECT_EQ(shown({6, 8, 7, 9}), (std::vector<float>{4, 0, 0, 0}));
  EXPECT_EQ(shown({-9, 7, -8, 7}), (std::vector<float>{0, 0}));
}

TEST_F(MoreFormats, NumpyArraysOfEveryKindAreRead) {
  const std::vector<float> values{-2, 300, 5, 0, 1, 7};
  for (const std::string& array :
       {npy("<f4", "(2, 3)", stored(values)), npy("<f8", "(2, 3, 1)", stored<double>({-2, 300, 5, 0, 1, 7})),
        npy("<i8", "(2, 3)", stored<std::int64_t>({-2, 300, 5, 0, 1, 7})),
        npy(">i2", "(2, 3)", "\xff\xfe\1\x2c\0\5\0\0\0\1\0\7"s),
        npy("<i4", "(2, 3)", stored<int>({-2, 0, 300, 1, 5, 7}), "True")}) {
    const Image image = *read_image(folder_.put("copy", array), {.level = 6});
    EXPECT_EQ(image.field().width(), 3);
    EXPECT_EQ(samples_of<float>(image).samples, values);
  }
  EXPECT_EQ(samples_of(read(npy("|b1", "(1, 2)", "\1\0"s))).samples, (std::vector<std::uint8_t>{1, 0}));
  EXPECT_EQ(samples_of(read(npy("|u1", "(1, 2, 4)", "abc\7def\xff"s))).samples,
            (std::vector<std::uint8_t>{7, 255}));
  expect_refused_when_cut(npy("<f4", "(2, 3)", stored(values)));
  for (const auto& [array, words] : {std::pair{npy("<c8", "(1, 1)", "12345678"), "<c8"},
                                     {npy("|u1", "(4,)", "1234"), "not (4)"},
                                     {npy("|u1", "(-1, 2)", ""), "header"}}) {
    folder_.put("a.npy", array);
    EXPECT_TRUE(fails("bake a.npy", 1, words));
  }
}

TEST_F(MoreFormats, SrtmHeightsAreBigEndianAndTheirVoidsEmpty) {
  const std::string heights = "BM\1\x90\x80\0\xff\xfb"s;
  const std::vector<float> samples = samples_of<float>(read(heights, "N45E006.HGT")).samples;
  EXPECT_EQ((std::vector{samples[0], samples[1], samples[3]}), (std::vector<float>{0x424d, 400, -5}));
  EXPECT_TRUE(std::isnan(samples[2]));
  folder_.put("cut.hgt", heights.substr(0, 6));
  EXPECT_TRUE(fails("bake cut.hgt", 1, "truncated"));
  EXPECT_EQ(result("bake cut.hgt --size 3x1")["width"], 3);
}

}  // namespace
}  // namespace isohull::test
