// ImageMagick writes the files, as a program that shares no code with our readers of BMP, TGA and Netpbm.
#include "cli.hpp"

namespace isohull::test {
namespace {

class Formats : public Cli {
 protected:
  Formats() {
    // Odd sizes, so that rows are padded and tiles are partial.
    convert("map.png -resize 203x91! -depth 8 -strip PNG32:colour.png");
    convert("colour.png -alpha extract -depth 8 grey.png");
    convert("grey.png -threshold 50% mask.png");
    convert(
        "colour.png -background black -alpha remove -alpha off +dither -colors 13 -level 0,50% -depth 8 "
        "PNG24:paint.png");
  }

  void convert(const std::string& arguments) const {
    ASSERT_EQ(shell("convert " + arguments), 0) << file("err");
  }

  Result<Image> read(const std::string& name, const ImageOptions& options = {}) const {
    return read_image(folder_.path() / name, options);
  }

  std::uint64_t hash_of(const std::string& name, const ImageOptions& options = {}) const {
    const Result<Image> image = read(name, options);
    EXPECT_TRUE(image) << image.status().message();
    return image ? baked(image->field(), {.level = image->level(), .epsilon = 0}).hash() : 0;
  }

  /// Each form is ImageMagick's options and then a format. The files have no extension.
  void expect_same_geometry(const std::string& source, const std::vector<std::string>& forms) const {
    const std::uint64_t expected = hash_of(source);
    ASSERT_NE(expected, 0U);
    for (const std::string& form : forms) {
      // ImageMagick 6 writes a TGA top row first, whichever way its header says.
      convert(std::string(source).append(" -orient top-left ").append(form).append(":copy"));
      EXPECT_EQ(hash_of("copy"), expected) << source << ' ' << form;
    }
  }

  const std::string floats_ = "-define quantum:format=floating-point -compress zip ";
};

TEST_F(Formats, AMaskIsTheSameInEveryLosslessForm) {
  expect_same_geometry(
      "mask.png",
      {"PBM", "-compress none PBM", "-depth 3 PGM", "PPM", "-monochrome BMP3", "BMP2", "-type truecolor BMP",
       "-type bilevel -compress fax TIFF", "-type bilevel -compress group4 TIFF", "-depth 4 TIFF",
       floats_ + "-depth 16 TIFF", "-colorspace cmyk TIFF", "TGA", "-type truecoloralpha TGA"});
}

TEST_F(Formats, GreyIsTheSameInEveryLosslessForm) {
  expect_same_geometry(
      "grey.png",
      {"-depth 16 PGM", "-compress none PPM", "-compress rle BMP3", "BMP2", "TGA", "-compress rle TGA",
       "-depth 16 -compress lzw TIFF", "-depth 16 -define tiff:endian=msb TIFF", "TIFF64",
       "-depth 16 -define tiff:tile-geometry=32x48 TIFF", "-define tiff:rows-per-strip=7 TIFF",
       "-depth 32 TIFF", floats_ + "-depth 32 TIFF",
       floats_ + "-depth 64 -define tiff:tile-geometry=64x16 TIFF", "-rotate -90 -orient right-top TIFF",
       "-flip -orient bottom-left TIFF", "-transverse -orient right-bottom TIFF"});
}

TEST_F(Formats, ColourAndAlphaAreTheSameInEveryLosslessForm) {
  expect_same_geometry("paint.png",
                       {"PNG8", "PNG32", "PNG48", "PPM", "BMP", "-type palette BMP3", "-type palette TGA",
                        "-type truecolor -compress rle TGA", "-type palette TIFF",
                        "-type truecolor -interlace plane TIFF", "-type truecoloralpha -depth 16 TIFF"});
  expect_same_geometry("colour.png",
                       {"PNG64", "-interlace png PNG32", "BMP", "TGA", "TIFF",
                        "-interlace plane -define tiff:tile-geometry=16x16 TIFF", "-type grayscalealpha TIFF",
                        "-colorspace cmyk TIFF", floats_ + "-depth 32 TIFF"});
}

TEST_F(Formats, ATiffsExtraSampleIsAlphaOnlyIfSoNamedOrAskedFor) {
  convert("colour.png -define tiff:alpha=unspecified selection.tif");
  EXPECT_EQ(hash_of("selection.tif"), hash_of("colour.png", {.channel = Channel::luma}));
  EXPECT_EQ(hash_of("selection.tif", {.channel = Channel::alpha}), hash_of("colour.png"));
}

TEST_F(Formats, RareFormsOfTgaAndBmpAreRead) {
  using namespace std::string_literals;
  const std::vector<std::uint8_t> expected{255, 0, 255, 0, 0, 0};
  const std::string white = "\xff\xff\xff\0"s;
  const std::string black(4, '\0');
  // Bottom row first, with a fourth byte that is only padding.
  folder_.put("tga",
              "\0\0\2\0\0\0\0\0\0\0\0\0\3\0\2\0\x20\0"s + black + black + black + white + black + white);
  EXPECT_EQ(samples_of(*read("tga")).samples, expected);
  // 16 bits a pixel, all black, of which the top one is alpha.
  folder_.put("tga",
              "\0\0\2\0\0\0\0\0\0\0\0\0\3\0\2\0\x10\x21"s + "\0\x80\0\0\0\x80"s + std::string(6, '\0'));
  EXPECT_EQ(samples_of(*read("tga")).samples, expected);
  // Runs of 4 bits: a jump over the bottom row, and three literal pixels.
  folder_.put("bmp", "BM\0\0\0\0\0\0\0\0\x3e\0\0\0\x28\0\0\0\3\0\0\0\2\0\0\0\1\0\4\0\2\0\0\0"s +
                         std::string(20, '\0') + black + white + "\0\2\0\1"s + "\0\3\x10\x10"s + "\0\1"s);
  EXPECT_EQ(samples_of(*read("bmp")).samples, expected);
}

TEST_F(Formats, AJpegIsCloseAndUpright) {
  const auto expect_close = [&, expected = samples_of(*read("grey.png"))](const std::string& name) {
    const scenes::Bitmap actual = samples_of(*read(name));
    ASSERT_EQ(actual.width, expected.width);
    EXPECT_TRUE(std::ranges::equal(actual.samples, expected.samples,
                                   [](int a, int b) { return std::abs(a - b) < 12; }));
  };
  for (const std::string form : {"", "-interlace jpeg -type truecolor", "-colorspace cmyk"}) {
    convert("grey.png -quality 98 " + form + " photo.jpg");
    expect_close("photo.jpg");
  }
  convert("grey.png -quality 98 -rotate -90 photo.jpg");
  using namespace std::string_literals;
  const std::string turn_right =
      "\xff\xe1\0\x22"s + "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"s;
  folder_.put("photo.jpg", file("photo.jpg").insert(2, turn_right));
  expect_close("photo.jpg");
}

/// JPEG has no checksum, but damage mostly leaves too few bytes for the picture, or too many.
TEST_F(Formats, DamageToAJpegIsReported) {
  convert("grey.png -quality 90 photo.jpg");
  const std::string whole = file("photo.jpg");
  EXPECT_TRUE(read("photo.jpg")->warnings().empty());
  int reported = 0;
  for (std::size_t place = 0; place < 40; ++place) {
    folder_.put("copy", std::string(whole).replace(whole.size() * (30 + place) / 80, 24, 24, 'U'));
    if (const Result<Image> image = read("copy"); !image || !image->warnings().empty()) ++reported;
  }
  EXPECT_GE(reported, 30);
  folder_.put("copy", std::string(whole).insert(whole.size() - 2, 40, 'U'));
  EXPECT_EQ(run("bake copy"), 0);
  EXPECT_TRUE(said("warning: Corrupt JPEG data"));
}

TEST_F(Formats, RawSamplesNeedTheirSize) {
  const ImageOptions sized{.raw_width = 203, .raw_height = 91};
  for (const std::string& form :
       std::vector<std::string>{"-depth 8 gray:a.raw", "-depth 16 gray:b.RAW", "-depth 16 gray:c.r16",
                                floats_ + "-depth 32 gray:d.f32"}) {
    convert("grey.png -endian lsb " + form);
    EXPECT_EQ(hash_of(form.substr(form.size() - 5), sized), hash_of("grey.png")) << form;
  }
  EXPECT_EQ(hash_of("grey.png", sized), hash_of("grey.png"));
  EXPECT_EQ(run("bake - --size 203x91", "cat c.r16 |"), 0);
  EXPECT_TRUE(fails("bake c.r16", 1, "--size"));
  EXPECT_TRUE(fails("bake c.r16 --size 203x182", 1, "36946 bytes"));

  const std::vector<float> density{-2, 6, NAN, 0.5F};
  folder_.put("density.f32", {reinterpret_cast<const char*>(density.data()), 16});
  const ImageOptions square{.raw_width = 2, .raw_height = 2};
  EXPECT_EQ(hash_of("density.f32", square), baked({density.data(), 2, 2}, {.epsilon = 0}).hash());
  EXPECT_EQ(samples_of(read("density.f32", square)->to_bytes()).samples,
            (std::vector<std::uint8_t>{85, 255, 0, 138}));
}

TEST_F(Formats, ADensityKeepsItsSidesAndItsSurfaceAsBytes) {
  const std::vector<float> density{-9000, -1, 3, 9000, 0.5F, 0, NAN};
  folder_.put("density.f32", {reinterpret_cast<const char*>(density.data()), 28});
  const Image image = *read("density.f32", {.raw_width = 7, .raw_height = 1});
  EXPECT_EQ(samples_of(image.to_bytes()).samples, (std::vector<std::uint8_t>{0, 85, 255, 255, 149, 127, 0}));
  EXPECT_EQ(samples_of(image.to_bytes(true)).samples,
            (std::vector<std::uint8_t>{0, 85, 255, 255, 149, 128, 255}));
}

TEST_F(Formats, EachComesFromAPipeAndIsRefusedWhenCutOrHuge) {
  for (const std::string form : {"BMP", "-type palette -compress rle BMP3", "TGA", "-compress rle TGA",
                                 "TIFF", "JPEG", "PBM", "PPM"}) {
    convert("paint.png " + form + ":copy");
    EXPECT_EQ(run("bake -", "cat copy |"), 0) << form;
    EXPECT_TRUE(fails_with(read("copy", {.max_pixels = 999}).status(), ErrorCode::too_large, "--max-pixels"))
        << form;
    const std::string whole = file("copy");
    for (const std::size_t length : {std::size_t{30}, whole.size() / 2, whole.size() * 19 / 20}) {
      folder_.put("cut", whole.substr(0, length));
      const Result<Image> cut = read("cut");
      // The end of a TIFF may hold only notes.
      if (form == "TIFF" && cut)
        EXPECT_EQ(hash_of("cut"), hash_of("copy"));
      else
        EXPECT_TRUE(fails_with(cut.status(), ErrorCode::corrupt, "truncated")) << form << ' ' << length;
    }
  }
}

}  // namespace
}  // namespace isohull::test
