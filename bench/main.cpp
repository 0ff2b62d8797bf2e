#include "suites.hpp"

int main(int argc, char** argv) {
  using namespace isohull::bench;
  return run(argc, argv, [](Workloads& workloads) {
    add_bakes(workloads);
    add_peers(workloads);
    add_pieces(workloads);
    add_extras(workloads);
    add_worlds();
    add_debris();
    add_terrain(workloads);
    add_scene(workloads);
    add_queries(workloads);
    add_messages(workloads);
    add_generators();
    add_growth();
    add_stages(workloads);
    return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
  });
}
