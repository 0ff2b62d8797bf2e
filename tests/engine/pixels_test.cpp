#include <cmath>
#include <random>

#include "support/baking.hpp"

namespace isohull::test {
namespace {

using Values = std::vector<float>;
constexpr int values_across = 64;

/// Stripes of these values, each many times over.
Values stripes_of(const Values& kinds, int channels = 1) {
  Values values(static_cast<std::size_t>(values_across * values_across * channels));
  for (std::size_t index = 0; index < values.size(); ++index) values[index] = kinds[index / 7 % kinds.size()];
  return values;
}

Values with_stray(Values values, float stray) {
  values.back() = stray;
  return values;
}

template <Sample T = float>
Result<Image> image_of_values(const Values& values, const ImageOptions& options = {}, int channels = 1) {
  const std::vector<T> typed(values.begin(), values.end());
  const Field field(typed.data(), values_across, static_cast<int>(values.size()) / values_across / channels);
  const Pixels pixels{typed.data(), field.type(), field.width(), field.height(), channels};
  Result<Image> copy = Image::from_pixels(pixels, options);
  const Result<Image> view = Image::view_of(pixels, options);
  EXPECT_EQ(view.status().message(), copy.status().message());
  if (copy && view) {
    EXPECT_EQ(bake(*view)->hash(), bake(*copy)->hash());
    EXPECT_EQ(bake(view->to_bytes())->hash(), bake(copy->to_bytes())->hash());
  }
  return copy;
}

std::optional<double> told_level(const Values& values, const ImageOptions& options = {}) {
  const Result<Image> image = image_of_values(values, options);
  if (image) return image->level();
  EXPECT_EQ(image.status().code(), ErrorCode::invalid_argument);
  EXPECT_NE(image.status().message().find("level"), std::string::npos);
  return std::nullopt;
}

TEST(Pixels, ValuesTellTheLevel) {
  EXPECT_EQ(told_level(stripes_of({0, 1})), 0.5);
  EXPECT_EQ(told_level(stripes_of({0, 0.2F, 1.2F, NAN, INFINITY})), 0.5);
  EXPECT_EQ(told_level(stripes_of({0, 1, 90, 255})), 127.5);
  EXPECT_EQ(told_level(stripes_of({0, 255, 65535})), 32767.5);
  EXPECT_EQ(told_level(stripes_of({-0.1F, 900.5F})), 0);
  EXPECT_EQ(told_level(with_stray(stripes_of({0}), 255)), 127.5);
  EXPECT_EQ(told_level(stripes_of({0, 1, -9999}), {.no_data = -9999}), 0.5);
}

TEST(Pixels, ALevelThatCannotBeToldMustBeGiven) {
  for (const Values& kinds :
       {Values{0, 1, 2, 3}, Values{200, 3000}, Values{0, 200.5F}, Values{0, 70000}, Values{-1e-6F, 1e-6F}}) {
    EXPECT_EQ(told_level(stripes_of(kinds)), std::nullopt) << kinds.back();
    EXPECT_EQ(told_level(stripes_of(kinds), {.level = 2}), 2);
  }
  EXPECT_TRUE(image_of_values(stripes_of({0, 1, 2, 3}), {.solid_indices = {2}}));
}

TEST(Pixels, RoundingErrorsDoNotCount) {
  EXPECT_EQ(told_level(with_stray(stripes_of({0, 0.3F, 1}), -1e-7F)), 0.5);
  EXPECT_EQ(told_level(stripes_of({-1e-7F, 0.3F, 1.0000001F})), 0.5);
}

TEST(Pixels, NoStraySampleChangesTheLevel) {
  const Values kinds{-9999, -0.01F, -1e-7F, 0.3F, 1, 2, 2.5F, 127, 128, 255, 256, 40000, 1e9F, NAN};
  const auto level_as_a_file = [](const Values& values) {
    const Result<Image> image = Image::from_field({values.data(), static_cast<int>(values.size()), 1});
    return image ? std::optional(image->level()) : std::nullopt;
  };
  for (const float usual : kinds) {
    for (const float stray : kinds) {
      if (std::isnan(usual)) continue;
      const Values before = stripes_of({0, usual});
      const Values after = with_stray(before, stray);
      for (const auto& [first, second] : {std::pair(told_level(before), told_level(after)),
                                          std::pair(level_as_a_file(before), level_as_a_file(after))})
        EXPECT_TRUE(!first || !second || first == second) << stray << " among " << usual;
    }
  }
  Values mask = with_stray(stripes_of({1}), 255);
  mask.front() = 255;
  EXPECT_EQ(told_level(mask), std::nullopt);
}

TEST(Pixels, TheTypeDoesNotMatter) {
  std::mt19937 random(1);  // NOLINT(*-msc*,*-random-generator-seed)
  const std::vector<ImageOptions> readings{{},
                                           {.channel = Channel::luma},
                                           {.channel = Channel::green, .level = 0.25},
                                           {.key = ColourKey()},
                                           {.no_data = 1}};
  for (const unsigned count : {2U, 256U}) {
    for (int channels = 1; channels <= 4; ++channels) {
      Values values(static_cast<std::size_t>(values_across * 8 * channels));
      for (float& value : values) value = static_cast<float>(random() % count);
      for (const ImageOptions& reading : readings) {
        const auto hashes_of = [](const Result<Image>& image) {
          return std::pair(bake(*image, {.epsilon = 0})->hash(),
                           bake(image->to_bytes(), {.epsilon = 0})->hash());
        };
        const auto expected = hashes_of(image_of_values<std::uint8_t>(values, reading, channels));
        EXPECT_EQ(hashes_of(image_of_values<std::uint16_t>(values, reading, channels)), expected) << channels;
        EXPECT_EQ(hashes_of(image_of_values<float>(values, reading, channels)), expected) << channels;
      }
    }
  }
}

TEST(Pixels, TheFieldOfAnImageKeepsItsLevel) {
  const Values soft = stripes_of({0.2F, 0.9F, 0.9F});
  const Image image = *image_of_values(soft);
  EXPECT_EQ(bake(image.field())->hash(), bake(image)->hash());
  EXPECT_EQ(bake(image.field())->options().level, 0.5);
  EXPECT_EQ(bake(image.field(), {.level = 0.3})->options().level, 0.3);
  EXPECT_EQ(bake(Field(soft.data(), values_across, values_across))->options().level, 0);

  const Image bytes = *image_of_values<std::uint8_t>(stripes_of({0, 90}), {.level = 40});
  EXPECT_EQ(World::from_field(bytes.field())->options().shapes.level, 40);
  Engine engine;
  EXPECT_EQ(bake_frames(engine, image.field(), *grid_frames(values_across, values_across, {8, 8}))
                ->at(0)
                .options()
                .level,
            0.5);
}

TEST(Pixels, AViewReadsAChannelInPlace) {
  const std::vector<std::uint8_t> rgba{9, 9, 9, 0, 200, 200, 200, 255};
  const Pixels pixels{.values = rgba.data(), .width = 2, .height = 1, .channels = 4};
  EXPECT_EQ(Image::view_of(pixels)->field().samples(), &rgba[3]);
  EXPECT_NE(Image::from_pixels(pixels)->field().samples(), &rgba[3]);
}

TEST(Pixels, NotesSpellOptionsForTheirReader) {
  const Image image = *image_of_values(stripes_of({255, 0, 40}, 3), {}, 3);
  const BakedImage found = describe_image(image, *bake(image));
  EXPECT_NE(Notes().add_image(found, {}).text().find("--key corner"), std::string::npos);
  EXPECT_NE(Notes(Spelling::keywords).add_image(found, {}).text().find(R"(key="corner")"), std::string::npos);
}

TEST(HardEdges, ASquareCornerIsFoundInAnyColumn) {
  constexpr int width = 100;
  constexpr int height = 5;
  const auto is_hard_edged = [](int left, int side) {
    const scenes::Bitmap square = scenes::draw(width, height, [&](int x, int y) {
      return x >= left && x < left + side && y >= 1 && y <= side ? 255 : 0;
    });
    return Image::view_of({square.samples.data(), SampleType::uint8, width, height, 1})->is_hard_edged();
  };
  for (int left = 0; left + 3 <= width; ++left) {
    EXPECT_TRUE(is_hard_edged(left, 3)) << left;
    EXPECT_FALSE(is_hard_edged(left, 2)) << left;
  }
}

}  // namespace
}  // namespace isohull::test
