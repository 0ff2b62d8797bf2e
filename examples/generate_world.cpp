// Generates a world into generated.ihw, draws a part of it in generated.png, and streams that part in.
#include <cstdio>
#include <isohull/world_file.hpp>

int main() try {
  constexpr isohull::Rect bounds{0, 0, 8192, 2048};
  isohull::NoiseOptions noise = *isohull::noise_preset("mixed", bounds.height);
  noise.seed = 7;
  const isohull::WorldPlan plan{.world = {.bounds = bounds, .shapes = {.pixels_per_meter = 32}}};
  isohull::Engine engine;
  isohull::generate_world(engine, "generated.ihw", plan, *isohull::noise_generator(noise)).throw_if_failed();

  // The file reads only what is asked of it.
  isohull::WorldFile file = *isohull::WorldFile::open("generated.ihw");
  constexpr isohull::Rect view{2048, 256, 1536, 1024};
  const isohull::Image samples = *file.image(view);
  isohull::write_file("generated.png", isohull::to_png(*file.shapes(engine, view), &samples))
      .throw_if_failed();
  std::printf("The world has %s tiles\n", std::to_string(file.verify(engine)->tiles).c_str());

  // A game loads the part that its player is in.
  isohull::World world = *isohull::World::from_source(file.plan().world, file);
  world.load(view).throw_if_failed();
  isohull::Changes changes;
  world.commit(engine, changes).throw_if_failed();
  if (const auto floor = world.ground_below({2500, view.y})) {
    std::printf("At x = %.0f the ground is at y = %.0f\n", floor->point.x, floor->point.y);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
