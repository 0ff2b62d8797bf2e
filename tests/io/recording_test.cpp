#include <gtest/gtest.h>

#include "isohull/edits_file.hpp"
#include "support/files.hpp"

namespace isohull::test {
namespace {

std::vector<Edit> edits_of_every_kind() {
  const std::array<std::uint8_t, 4> shades{0, 90, 200, 255};
  const std::array<std::uint8_t, 1> solid{255};
  const std::vector<Result<Brush>> brushes{
      Brush::circle({10.3, -7'999'999.996}, 8.1),
      Brush::capsule({1, 2}, {30.7, 4}, 0),
      Brush::polygon(std::array<Point, 3>{{{0, 0}, {40.01, 0}, {20, 30}}}),
      Brush::rectangle({-3, 4, 5, 6}),
      Brush::stamp(Field(shades.data(), 2, 2), {3, 4}),
      Brush::stamp(Field(solid.data(), 1, 1), {3.5, 4})};
  std::vector<Edit> edits;
  for (const Result<Brush>& brush : brushes) {
    edits.push_back(Edit::carve(brush));
    Edit& hard = edits.emplace_back(Edit::carve(brush, {2, 9}));
    hard.power = 3;
    hard.strengths = {{1, 4}, {200, 255}};
    edits.push_back(Edit::fill(brush, 7));
    edits.push_back(Edit::fill(brush, 0, Rgba{1, 2, 3, 255}));
    edits.emplace_back(Edit::paint(brush, {250, 0, 16, 128})).spare = {5};
  }
  return edits;
}

TEST(Recording, GivesBackEveryEditExactly) {
  const TemporaryFolder folder;
  const std::filesystem::path path = folder.path() / "edits.jsonl";
  folder.put("edits.jsonl", "// This line has no end.");
  const std::vector<Edit> edits = edits_of_every_kind();
  for (const Edit& edit : edits) ASSERT_TRUE(record_edit(path, edit));
  const EditsFile file = *EditsFile::parse(path, content_of(path));
  ASSERT_EQ(file.size(), edits.size());
  EXPECT_TRUE(file.notes().empty());
  for (std::size_t index = 0; index < edits.size(); ++index) {
    EXPECT_EQ(*file.edit(index).encode(), *edits[index].encode()) << index;
    EXPECT_EQ(file.line(index), index + 2);
  }
}

TEST(Recording, KnowsOfAColourInAnEncodedEdit) {
  const TemporaryFolder folder;
  const std::filesystem::path path = folder.path() / "edits.jsonl";
  ASSERT_TRUE(record_edit(path, edits_of_every_kind().back()));
  EXPECT_TRUE(EditsFile::parse(path, content_of(path))->has_colours());
}

TEST(Recording, RefusesWhatCouldNotBeReplayed) {
  const TemporaryFolder folder;
  const std::filesystem::path path = folder.path() / "edits.jsonl";
  EXPECT_EQ(record_edit(path, Edit()).code(), ErrorCode::invalid_argument);
  EXPECT_FALSE(std::filesystem::exists(path));
  EXPECT_EQ(record_edit(path / "below", edits_of_every_kind()[0]).code(), ErrorCode::io);
  EXPECT_EQ(EditsFile::parse(path, R"({"encoded": "0102"})").status().code(), ErrorCode::corrupt);
}

}  // namespace
}  // namespace isohull::test
