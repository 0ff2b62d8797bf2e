// Reading and replacing whole files, and images made of samples.
#include "support/baking.hpp"
#include "support/files.hpp"

namespace isohull::test {
namespace {

std::ptrdiff_t count_files(const TemporaryFolder& folder) {
  return std::distance(std::filesystem::directory_iterator(folder.path()), {});
}

TEST(ReadWholeFile, GivesEveryByteOrNamesTheFile) {
  const TemporaryFolder folder;
  const std::string bytes("a\0\r\n\xff", 5);
  EXPECT_EQ(*read_whole_file(folder.put("bytes", bytes)), bytes);
  EXPECT_TRUE(
      fails_with(read_whole_file(folder.path() / "absent.txt").status(), ErrorCode::io, "absent.txt"));
}

TEST(StagedFile, ReplacesItsFileOnlyWhenCommitted) {
  const TemporaryFolder folder;
  const std::filesystem::path path = folder.put("out.txt", "old");
  EXPECT_TRUE(StagedFile().write(path, "abandoned"));
  EXPECT_EQ(count_files(folder), 1);

  StagedFile staged;
  ASSERT_TRUE(staged.write(path, "new"));
  EXPECT_EQ(content_of(path), "old");
  ASSERT_TRUE(staged.commit());
  EXPECT_EQ(content_of(path), "new");
  EXPECT_EQ(count_files(folder), 1);
}

TEST(ImageFromSamples, CopiesThemAndChecksTheirCount) {
  std::vector<std::uint8_t> samples{1, 2, 3, 4, 5, 6};
  const Image image = *Image::from_samples(3, 2, samples);
  samples[0] = 9;
  EXPECT_EQ(to_pgm(image), "P5\n3 2\n255\n\1\2\3\4\5\6");
  EXPECT_EQ(image.level(), 127.5);
  EXPECT_EQ(Image::from_samples(4, 2, samples).status().code(), ErrorCode::invalid_argument);
  EXPECT_EQ(Image::from_samples(-3, -2, samples).status().code(), ErrorCode::invalid_argument);
}

TEST(ImageFromField, FollowsTheStridesAndHasAFilesLevel) {
  const std::uint8_t bytes[] = {1, 2, 3, 4, 5, 6};
  EXPECT_EQ(to_pgm(*Image::from_field(Field(bytes + 5, 2, 2, -3, -2))), "P5\n2 2\n255\n\6\4\3\1");
  EXPECT_EQ(to_pgm(*Image::from_field(Field(bytes, 2, 2).with_first_row_repeated())),
            "P5\n2 2\n255\n\1\2\1\2");
  const std::uint16_t words[] = {0, 1};
  const float floats[] = {0, 1, -1, -1};
  EXPECT_EQ(Image::from_field(Field(words, 2, 1))->level(), 32767.5);
  EXPECT_EQ(Image::from_field(Field(floats, 2, 1))->level(), 0.5);
  EXPECT_EQ(Image::from_field(Field(floats, 4, 1))->level(), 0);
  EXPECT_EQ(Image::from_field(Field(floats, 3, 1)).status().code(), ErrorCode::invalid_argument);
  EXPECT_EQ(Image::from_field(Field(floats, 3, 1), 0.25)->level(), 0.25);
  EXPECT_EQ(Image::from_field(Field(floats, -1, 1)).status().code(), ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace isohull::test
