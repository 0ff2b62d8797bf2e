// The routes that a PNG's pixels take: whole or in strips, and all channels or one.
#include <zlib.h>

#include "io/png_writer.hpp"
#include "support/baking.hpp"
#include "support/files.hpp"

namespace isohull::test {
namespace {

class Pngs : public testing::Test {
 protected:
  /// It is no multiple of a block, nor of 8.
  static constexpr int width = 67;
  static constexpr int height = 21;

  /// A file that is long enough is inflated in strips, even if all that follows its end is a hole.
  Result<Image> read(const std::string& content, bool in_strips, const ImageOptions& options = {}) const {
    const std::filesystem::path path = folder_.put("picture.png", content);
    if (in_strips) std::filesystem::resize_file(path, 100 << 20);
    return read_image(path, options);
  }

  /// Plain areas, rows that repeat and noise, differently in each channel. The first rows are white.
  static int stored_value(PngForm form, int x, int y, int channel) {
    const int white = (1 << form.depth) - 1;
    if (y < 2) return white;
    const int kind = (x / 23 + y / 5 + channel) % 4;
    const int seed = kind == 0 ? 1 : kind == 1 ? y : kind == 2 ? x : x * height + y;
    return scenes::Random(static_cast<std::uint64_t>(seed * 4 + channel)).between(0, white);
  }

  static int expected_sample(PngForm form, Channel channel, int x, int y) {
    const bool has_rgb = form.colour_type == PNG_COLOR_TYPE_RGB || form.colour_type == PNG_COLOR_TYPE_RGBA;
    const int colours = has_rgb ? 3 : 1;
    const int white = form.depth == 16 ? UINT16_MAX : UINT8_MAX;
    const auto value = [&](int index) {
      return stored_value(form, x, y, index) * (white / ((1 << form.depth) - 1));
    };
    if (channel == Channel::green) return value(has_rgb ? 1 : 0);
    if ((form.colour_type & PNG_COLOR_MASK_ALPHA) != 0) return value(colours);
    const bool is_black = value(0) == 0 && value(colours / 2) == 0 && value(colours - 1) == 0;
    return form.has_colour_key && is_black ? 0 : white;
  }

  static bool holds(const Image& image, PngForm form, Channel channel, Rect part) {
    const auto matches = [&]<class T>(const scenes::Grid<T>& samples) {
      return samples.samples == scenes::draw<T>(part.width, part.height, [&](int x, int y) {
                                  return expected_sample(form, channel, part.x + x, part.y + y);
                                }).samples;
    };
    return form.depth == 16 ? matches(samples_of<std::uint16_t>(image)) : matches(samples_of(image));
  }

  static std::string picture(PngForm form) {
    return make_png(width, height, form,
                    [=](int x, int y, int channel) { return stored_value(form, x, y, channel); });
  }

  static std::string big_endian(uLong number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
            static_cast<char>(number)};
  }
  static std::string chunk(const std::string& name, const std::string& content) {
    const std::string covered = name + content;
    return big_endian(content.size()) + covered +
           big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(covered.data()), covered.size()));
  }
  static std::string deflated(const std::string& rows) {
    uLongf size = compressBound(rows.size());
    std::string stream(size, '\0');
    compress(reinterpret_cast<Bytef*>(stream.data()), &size, reinterpret_cast<const Bytef*>(rows.data()),
             rows.size());
    return stream.substr(0, size);
  }
  /// An 8-bit grey picture with those compressed rows, in chunks that match their CRCs.
  static std::string grey_with(const std::string& stream) {
    const std::string plain = picture({PNG_COLOR_TYPE_GRAY, 8});
    return plain.substr(0, plain.find("IDAT") - 4) + chunk("IDAT", stream) + chunk("IEND", "");
  }
  /// Unfiltered.
  static std::string grey_rows(int count = height) {
    std::string rows;
    for (int y = 0; y < count; ++y) {
      rows += '\0';
      for (int x = 0; x < width; ++x)
        rows += static_cast<char>(stored_value({PNG_COLOR_TYPE_GRAY, 8}, x, y, 0));
    }
    return rows;
  }

  TemporaryFolder folder_;
};

TEST_F(Pngs, EveryFilterOfEveryFormGivesTheValuesThatWereWritten) {
  for (PngForm form : every_png_form()) {
    for (const int filters : {PNG_FILTER_NONE, PNG_FILTER_SUB, PNG_FILTER_UP, PNG_FILTER_AVG,
                              PNG_FILTER_PAETH, PNG_ALL_FILTERS}) {
      form.filters = filters;
      form.has_colour_key = (form.colour_type & PNG_COLOR_MASK_ALPHA) == 0 && filters != PNG_FILTER_PAETH;
      form.chunk_size = filters == PNG_FILTER_UP ? 6 : 8192;
      SCOPED_TRACE(testing::Message()
                   << form.colour_type << ' ' << form.depth << ' ' << form.interlaced << ' ' << filters);
      const std::string file = picture(form);
      for (const bool in_strips : {false, true}) {
        const Rect part = in_strips ? Rect{3, 1, 60, 20} : Rect{0, 0, width, height};
        for (const Channel channel : {Channel::green, Channel::alpha, Channel::automatic}) {
          const Image image = *read(file, in_strips, {.channel = channel, .crop = part});
          EXPECT_TRUE(image.warnings().empty());
          if (image.channel() == Channel::luma) continue;
          ASSERT_TRUE(holds(image, form, image.channel(), part)) << name(channel) << in_strips;
        }
      }
    }
  }
}

TEST_F(Pngs, APaletteGivesItsIndicesWithOrWithoutTransparency) {
  for (PngForm form : every_png_form()) {
    for (const bool has_colour_key : {false, true}) {
      if (form.colour_type != PNG_COLOR_TYPE_PALETTE) continue;
      form.has_colour_key = has_colour_key;
      const scenes::Bitmap indices =
          scenes::draw(width, height, [&](int x, int y) { return stored_value(form, x, y, 0); });
      EXPECT_TRUE(samples_of(*read(picture(form), false, {.channel = Channel::index})).samples ==
                  indices.samples)
          << form.depth;
    }
  }
}

TEST_F(Pngs, StripsEndAnywhereInTheRowsOfAnInterlacedFile) {
  const scenes::Bitmap noise = scenes::noise(901);
  for (const bool interlaced : {false, true}) {
    const std::string file = make_png(901, 901, {PNG_COLOR_TYPE_GRAY, 8, interlaced},
                                      [&](int x, int y, int) { return noise.at(x, y); });
    EXPECT_TRUE(samples_of(*read(file, true)).samples == noise.samples);
  }
}

TEST_F(Pngs, AnIrregularStreamWithAllItsPixelsGivesAWarning) {
  const std::string stream = deflated(grey_rows());
  const std::string without_checksum = stream.substr(0, stream.size() - 4);
  for (const bool in_strips : {false, true}) {
    for (const auto& [odd, words] : {std::pair{without_checksum + "abcd", "checksum"},
                                     {without_checksum, "checksum"},
                                     {stream + "some more bytes", "after the compressed"},
                                     {deflated(grey_rows(height + 1)), "more pixels"}}) {
      const Image image = *read(grey_with(odd), in_strips);
      EXPECT_TRUE(holds(image, {PNG_COLOR_TYPE_GRAY, 8}, Channel::green, {0, 0, width, height}));
      ASSERT_EQ(image.warnings().size(), 1U) << words;
      EXPECT_NE(image.warnings()[0].find(words), std::string::npos) << image.warnings()[0];
    }
  }
}

TEST_F(Pngs, AStreamThatHasLostPixelsIsRefused) {
  const std::string stream = deflated(grey_rows());
  for (const bool in_strips : {false, true}) {
    for (const auto& [bad, words] : {std::pair{deflated(grey_rows(height - 1)), "fewer pixels"},
                                     {stream.substr(0, stream.size() / 2), "fewer pixels"},
                                     {std::string(), "fewer pixels"},
                                     {stream.substr(0, 2) + "\xff\xff\xff\xff", "damaged"},
                                     {deflated("\5" + grey_rows().substr(1)), "unknown filter"}}) {
      EXPECT_TRUE(fails_with(read(grey_with(bad), in_strips).status(), ErrorCode::corrupt, words));
    }
  }
}

TEST_F(Pngs, NoChangeToTheStreamGivesOtherPixelsUnnoticed) {
  const std::string stream = deflated(grey_rows());
  for (std::size_t at = 0; at < stream.size(); at += 3) {
    std::string changed = stream;
    changed[at] = static_cast<char>(changed[at] ^ (1 << at % 8));
    const Result<Image> image = read(grey_with(changed), false);
    EXPECT_TRUE(image ? !image->warnings().empty() ||
                            holds(*image, {PNG_COLOR_TYPE_GRAY, 8}, Channel::green, {0, 0, width, height})
                      : image.status().code() == ErrorCode::corrupt)
        << at;
  }
}

}  // namespace
}  // namespace isohull::test
