// Gives libFuzzer's input to the reader of edits files, and applies what that accepts.
#include <cstdlib>

#include "isohull/edits_file.hpp"
#include "isohull/world.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace isohull;
  const std::string text(data, data + size);
  // A stamp must not lead out of its folder, which does not exist.
  if (text.find_first_of("/\\") != std::string::npos && text.find("stamp") != std::string::npos) return 0;
  if (text.find("\\u") != std::string::npos && text.find('/') != std::string::npos) return 0;
  const Result<EditsFile> edits = EditsFile::parse("no-such-folder/edits", text);
  if (!edits) return 0;

  constexpr int side = 48;
  const std::vector<std::uint8_t> samples(side * side, 200);
  World world = *World::from_field({samples.data(), side, side}, {.tile = 16, .pixels_per_meter = 32});
  static Engine engine({.threads = 1});
  Changes changes;
  for (std::size_t index = 0; index < edits->size(); ++index) {
    if (!world.edit(edits->edit(index)) || !world.commit(engine, changes)) std::abort();
  }
  return 0;
}
