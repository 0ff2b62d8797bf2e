// Forms of TIFF that paint programs do not write, and damaged files.
#include <tiffio.h>

#include <bit>
#include <cmath>

#include "isohull/world_file.hpp"
#include "support/baking.hpp"
#include "support/capped.hpp"
#include "support/files.hpp"

namespace isohull::test {
namespace {

struct TiffForm {
  int bits = 8;
  int format = SAMPLEFORMAT_UINT;
  int model = PHOTOMETRIC_MINISBLACK;
  int compression = COMPRESSION_NONE;
  std::vector<std::uint16_t> extra_samples{};
  std::vector<std::uint16_t> grey_palette{};
  std::string no_data{};
  int rows_per_strip = 16;
  bool is_planar = false;
  /// Strips from this row on are left out.
  int stored_rows = INT_MAX;
};

class Tiffs : public testing::Test {
 protected:
  static constexpr int width = 40;
  static constexpr int height = 320;

  static bool is_solid(int x, int y) { return (x / 5 + y / 7) % 3 == 0; }
  static std::uint64_t hash_of(const Image& image) { return bake(image, {.epsilon = 0})->hash(); }
  static std::uint64_t hash_of_mask(bool (*mask)(int, int) = is_solid) {
    return baked(scenes::draw(width, height, [&](int x, int y) { return mask(x, y) ? 255 : 0; }).field(),
                 {.epsilon = 0})
        .hash();
  }

  static void put_sample(std::vector<std::uint8_t>& row, int index, int bits, std::int64_t value) {
    for (int bit = 0; bit < bits; ++bit) {
      const int place = index * bits + (bits % 8 == 0 ? bit ^ 7 : bits - 1 - bit);
      row[static_cast<std::size_t>(place / 8)] |=
          static_cast<std::uint8_t>((value >> bit & 1) << (7 - place % 8));
    }
  }

  static void set_tags(TIFF* tiff, const TiffForm& form) {
    const int channels = 1 + static_cast<int>(form.extra_samples.size());
    for (const auto& [tag, value] :
         {std::pair{TIFFTAG_IMAGEWIDTH, width},
          {TIFFTAG_IMAGELENGTH, height},
          {TIFFTAG_BITSPERSAMPLE, form.bits},
          {TIFFTAG_SAMPLEFORMAT, form.format},
          {TIFFTAG_PHOTOMETRIC, form.model},
          {TIFFTAG_COMPRESSION, form.compression},
          {TIFFTAG_SAMPLESPERPIXEL, channels},
          {TIFFTAG_ROWSPERSTRIP, form.rows_per_strip},
          {TIFFTAG_PLANARCONFIG, form.is_planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG}}) {
      TIFFSetField(tiff, static_cast<std::uint32_t>(tag), value);
    }
    if (channels > 1) TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, channels - 1, form.extra_samples.data());
    const std::uint16_t* greys = form.grey_palette.data();
    if (!form.grey_palette.empty()) TIFFSetField(tiff, TIFFTAG_COLORMAP, greys, greys, greys);
    static std::string name = "GDALNoData";
    const TIFFFieldInfo no_data{TIFFTAG_GDAL_NODATA, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, name.data()};
    TIFFMergeFieldInfo(tiff, &no_data, 1);
    if (!form.no_data.empty()) TIFFSetField(tiff, TIFFTAG_GDAL_NODATA, form.no_data.c_str());
  }

  /// `value(x, y, channel)` gives each stored sample.
  std::filesystem::path write(const TiffForm& form,
                              const std::function<std::int64_t(int, int, int)>& value) const {
    std::filesystem::path path = folder_.path() / "picture.tif";
    TIFF* tiff = TIFFOpen(path.c_str(), "w");
    set_tags(tiff, form);
    const int channels = 1 + static_cast<int>(form.extra_samples.size());
    const int planes = form.is_planar ? channels : 1;
    for (int plane = 0; plane < planes; ++plane) {
      for (int y = 0; y < std::min(height, form.stored_rows); ++y) {
        std::vector<std::uint8_t> row(static_cast<std::size_t>(TIFFScanlineSize(tiff)));
        const int step = channels / planes;
        for (int index = 0; index < width * step; ++index)
          put_sample(row, index, form.bits, value(index / step, y, plane + index % step));
        TIFFWriteScanline(tiff, row.data(), static_cast<std::uint32_t>(y), static_cast<std::uint16_t>(plane));
      }
    }
    TIFFClose(tiff);
    return path;
  }

  std::filesystem::path write_mask(const TiffForm& form, std::int64_t solid, std::int64_t empty = 0) const {
    return write(form, [=](int x, int y, int) { return is_solid(x, y) ? solid : empty; });
  }

  TemporaryFolder folder_;
};

TEST_F(Tiffs, EveryDepthGivesTheSameShapes) {
  for (int bits = 1; bits <= 32; ++bits) {
    const std::int64_t white = (std::int64_t{1} << bits) - 1;
    EXPECT_EQ(hash_of(*read_image(write_mask({.bits = bits}, white))), hash_of_mask()) << bits;
    if (bits < 3) continue;
    EXPECT_EQ(hash_of(*read_image(write_mask({.bits = bits, .format = SAMPLEFORMAT_INT}, 3, -3))),
              hash_of_mask())
        << bits;
  }
}

TEST_F(Tiffs, PalettesOfEitherDepthAreRead) {
  for (const int bits : {4, 8, 16}) {
    for (const int white : {255, 65535}) {
      std::vector<std::uint16_t> greys(std::size_t{1} << bits);
      greys[greys.size() - 2] = static_cast<std::uint16_t>(white);
      const TiffForm form{.bits = bits, .model = PHOTOMETRIC_PALETTE, .grey_palette = greys};
      EXPECT_EQ(hash_of(*read_image(write_mask(form, std::ssize(greys) - 2))), hash_of_mask())
          << bits << ' ' << white;
    }
  }
}

TEST_F(Tiffs, AlphaMayBeAnyExtraSampleInStripsOfAnyHeight) {
  const auto value = [](int x, int y, int channel) { return channel == 2 && is_solid(x, y) ? 255 : 0; };
  for (const bool is_planar : {false, true}) {
    for (const int rows : {16, height}) {
      const TiffForm form{.compression = COMPRESSION_LZW,
                          .extra_samples = {EXTRASAMPLE_UNSPECIFIED, EXTRASAMPLE_UNASSALPHA},
                          .rows_per_strip = rows,
                          .is_planar = is_planar};
      EXPECT_EQ(hash_of(*read_image(write(form, value))), hash_of_mask()) << is_planar << ' ' << rows;
    }
  }
}

TEST_F(Tiffs, MissingDataIsEmptyWhicheverSideIsSolid) {
  Engine engine;
  const auto holed =
      scenes::draw<float>(width, height, [](int x, int y) { return is_solid(x, y) ? 1 : NAN; });
  const std::uint64_t expected = baked(holed.field(), {.epsilon = 0}).hash();
  const auto expect_only_the_mask = [&](const TiffForm& form, std::int64_t present, std::int64_t missing,
                                        double level, bool invert) {
    const std::filesystem::path path = write_mask(form, present, missing);
    const Image image = *read_image(path, {.level = level});
    EXPECT_EQ(bake(image, {.invert = invert, .epsilon = 0})->hash(), expected) << missing;
    const Image bytes = image.to_bytes(invert);
    EXPECT_EQ(samples_of(bytes).at(5, 0), invert ? 255 : 0);
    ASSERT_TRUE(bake_world(engine, folder_.path() / "world", path, {.level = level}, {.invert = invert}));
    EXPECT_EQ(WorldFile::open(folder_.path() / "world")->verify(engine)->hash,
              bake(bytes, {.invert = invert, .per_tile = true})->hash());
  };
  expect_only_the_mask({.no_data = "255"}, 200, 255, 100, false);
  expect_only_the_mask({.bits = 16, .no_data = " 0"}, 200, 0, 400, true);
  expect_only_the_mask({.bits = 16, .format = SAMPLEFORMAT_INT}, 200, -32768, 400, true);
  expect_only_the_mask({.bits = 32, .format = SAMPLEFORMAT_IEEEFP, .no_data = "-3.40282346638528860e+38"}, 0,
                       0xff7fffff, 1, true);
  EXPECT_EQ(read_image(write_mask({.no_data = "7"}, 255))->field().type(), SampleType::uint8);
}

TEST_F(Tiffs, ACropReadsOnlyItsOwnTiles) {
  constexpr int side = 16;
  constexpr Rect crop{18, 35, 13, 40};
  const std::filesystem::path path = folder_.path() / "tiled.tif";
  for (const int model : {PHOTOMETRIC_MINISBLACK, PHOTOMETRIC_CIELAB}) {  // libtiff converts the second.
    const int channels = model == PHOTOMETRIC_CIELAB ? 3 : 1;
    TIFF* tiff = TIFFOpen(path.c_str(), "w");
    set_tags(tiff, {.model = model, .compression = COMPRESSION_ADOBE_DEFLATE});
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, channels);
    TIFFSetField(tiff, TIFFTAG_TILEWIDTH, side);
    TIFFSetField(tiff, TIFFTAG_TILELENGTH, side);
    for (int top = 0; top < height; top += side) {
      for (int left = 0; left < width; left += side) {
        scenes::Bitmap tile = scenes::draw(side * channels, side, [&](int x, int y) {
          return x % channels == 0 && is_solid(left + x / channels, top + y) ? 255 : 0;
        });
        const std::uint32_t number =
            TIFFComputeTile(tiff, static_cast<std::uint32_t>(left), static_cast<std::uint32_t>(top), 0, 0);
        const bool is_damaged = left != side || top < 32 || top > 64;
        (is_damaged ? TIFFWriteRawTile : TIFFWriteEncodedTile)(tiff, number, tile.samples.data(),
                                                               std::ssize(tile.samples));
      }
    }
    TIFFClose(tiff);
    EXPECT_EQ(read_image(path).status().code(), ErrorCode::corrupt);
    const scenes::Bitmap part = samples_of(*read_image(path, {.crop = crop}));
    for (int y = 0; y < crop.height; ++y) {
      for (int x = 0; x < crop.width; ++x) ASSERT_EQ(part.at(x, y) > 127, is_solid(crop.x + x, crop.y + y));
    }
  }
}

TEST_F(Tiffs, FloatsStreamIntoTheWorldThatTheWholeImageGives) {
  const TiffForm form{.bits = 32, .format = SAMPLEFORMAT_IEEEFP, .no_data = "-9999"};
  Engine engine;
  for (const auto& [scale, offset] : {std::pair{1.0F, 0.0F}, {80.0F, -30.0F}, {3000.0F, -1.0F}}) {
    const std::filesystem::path path = write(form, [times = scale, plus = offset](int x, int y, int) {
      const float wave =
          0.5F + 0.5F * std::sin(0.3F * static_cast<float>(x)) * std::cos(0.1F * static_cast<float>(y));
      return std::bit_cast<std::uint32_t>(x == y ? -9999.0F : wave * times + plus);
    });
    ASSERT_TRUE(bake_world(engine, folder_.path() / "world", path, {}, {}));
    const Geometry expected = *bake(read_image(path)->to_bytes(), {.per_tile = true});
    EXPECT_FALSE(expected.chains().empty());
    EXPECT_EQ(WorldFile::open(folder_.path() / "world")->verify(engine)->hash, expected.hash()) << scale;
  }
}

TEST_F(Tiffs, ALargeFileOfFloatsIsNeverHeldWhole) {
  constexpr int long_side = 1 << 14;
  const std::filesystem::path path = folder_.path() / "large.tif";
  TIFF* tiff = TIFFOpen(path.c_str(), "w");
  set_tags(tiff, {.bits = 32, .format = SAMPLEFORMAT_IEEEFP});
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, 256);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, long_side);
  std::vector<float> row(256, -1);
  std::fill_n(row.begin(), 100, 2);
  for (std::uint32_t y = 0; y < long_side; ++y) TIFFWriteScanline(tiff, row.data(), y, 0);
  TIFFClose(tiff);
  EXPECT_TRUE(runs_within({.megabytes = 12}, [&] {
    Engine engine({.threads = 1});
    EXPECT_TRUE(bake_world(engine, folder_.path() / "world", path, {}, {}));
  }));
}

TEST_F(Tiffs, AMissingIndexDoesNotHideAnotherOfItsColour) {
  const TiffForm form{
      .bits = 1, .model = PHOTOMETRIC_PALETTE, .grey_palette = {65535, 65535}, .no_data = "0"};
  const auto samples = samples_of<float>(*read_image(write_mask(form, 1)));
  EXPECT_EQ(samples.at(0, 0), 255);
  EXPECT_TRUE(std::isnan(samples.at(5, 0)));
}

TEST_F(Tiffs, AShortListOfStripsIsNotTakenForASparseFile) {
  using namespace std::string_literals;
  std::string file = content_of(write_mask({}, 255));
  constexpr std::size_t count_offset = 4;
  for (const std::string& tag : {"\x11\x01"s, "\x17\x01"s})
    file[file.rfind(tag) + count_offset] = height / 16 / 2;
  EXPECT_TRUE(fails_with(read_image(folder_.put("copy", file)).status(), ErrorCode::corrupt, "too short"));
}

TEST_F(Tiffs, StripsThatAreLeftOutAreZeroOrMissing) {
  const std::uint64_t upper_part = hash_of_mask([](int x, int y) { return y < 160 && is_solid(x, y); });
  for (const int compression : {COMPRESSION_NONE, COMPRESSION_ADOBE_DEFLATE}) {
    EXPECT_EQ(hash_of(*read_image(write_mask({.compression = compression, .stored_rows = 160}, 255))),
              upper_part);
    EXPECT_EQ(hash_of(*read_image(
                  write_mask({.compression = compression, .no_data = "254", .stored_rows = 160}, 255))),
              upper_part);
  }
}

/// Neither compression has a checksum, so some damage gives another valid picture.
TEST_F(Tiffs, DamageToFaxAndJpegIsReported) {
  for (const TiffForm& form : {TiffForm{.bits = 1, .compression = COMPRESSION_CCITTFAX3},
                               {.bits = 1, .compression = COMPRESSION_CCITTFAX4},
                               {.compression = COMPRESSION_JPEG}}) {
    const std::string whole = content_of(write_mask(form, 255));
    EXPECT_TRUE(read_image(folder_.put("copy", whole))->warnings().empty());
    int reported = 0;
    for (std::size_t place = 0; place < 40; ++place) {
      const Result<Image> image = read_image(folder_.put(
          "copy", std::string(whole).replace(50 + 11 * place, 8, "\xff\xd9\x00\x00\x12\x00\x00\x01", 8)));
      if (!image || !image->warnings().empty()) ++reported;
    }
    EXPECT_GE(reported, 36) << form.compression;
  }
}

}  // namespace
}  // namespace isohull::test
