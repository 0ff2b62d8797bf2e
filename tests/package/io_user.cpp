#include <isohull/world_file.hpp>

int main() try {
  isohull::Engine engine;
  if (!isohull::bake_world(engine, "island.ihw", "island.png")) return 1;
  const auto file = isohull::WorldFile::open("island.ihw");
  return file && file->verify(engine)->chains > 0 ? 0 : 1;
} catch (const std::exception&) {
  return 1;
}
