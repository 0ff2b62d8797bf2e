#include "recipe/cook.hpp"

#include <algorithm>

#include "simd/lattice_blocks.hpp"

namespace isohull::detail::recipe {

/// The memory that one thread works in.
struct Cook::Bench {
  Evaluator evaluator;
  BlockBytes bytes{};
  std::vector<std::pair<Mask, std::uint8_t>> coats{};
};

Cook::Cook(const Kernels& kernels, Recipe recipe, std::uint64_t seed)
    : kernels_(&kernels),
      recipe_(std::move(recipe)),
      program_(&RecipeData::of(recipe_).program),
      seed_(seed),
      scatter_(*program_, seed) {}

Cook::~Cook() {
  for (const std::atomic<Bench*>& bench : idle_benches_) delete bench.load();
}

std::unique_ptr<Cook::Bench> Cook::take_bench() const {
  for (std::atomic<Bench*>& slot : idle_benches_) {
    if (slot.load(std::memory_order_relaxed) == nullptr) continue;
    if (Bench* const bench = slot.exchange(nullptr)) return std::unique_ptr<Bench>(bench);
  }
  return std::make_unique<Bench>(Bench{Evaluator(*kernels_, *program_, seed_)});
}

void Cook::put_back(std::unique_ptr<Bench> bench) const {
  for (std::atomic<Bench*>& slot : idle_benches_) {
    if (slot.load(std::memory_order_relaxed) == nullptr) bench.reset(slot.exchange(bench.release()));
    if (!bench) return;
  }
}

void Cook::fill(Rect area, std::span<std::uint8_t> samples, std::span<std::uint8_t> materials) const {
  std::unique_ptr<Bench> bench = take_bench();
  for_each_block(area, [&](Rect block, std::ptrdiff_t first) {
    const Canvas canvas{block, samples.data() + first, materials.empty() ? nullptr : materials.data() + first,
                        area.width};
    std::uint64_t structures = 0;
    if (!program_->structures.empty()) {
      bench->evaluator.survey(scatter_.surroundings_of(block));
      structures = scatter_.possible_structures(bench->evaluator);
    }
    fill_ground(*bench, canvas);
    scatter_.stamp(bench->evaluator, structures, canvas);
  });
  put_back(std::move(bench));
}

void Cook::fill_ground(Bench& bench, const Canvas& block) const {
  Evaluator& evaluator = bench.evaluator;
  const Lattice lattice = lattice_of(block.area);
  evaluator.look_at(block.area.x & -lattice_step, block.area.y & -lattice_step, lattice.columns,
                    lattice.rows);
  const Interval depth = evaluator.bounds(program_->shading);
  Mask air;
  if (depth.high <= -first_solid_sample) {
    fill_block(block.area, 0, block.samples, block.stride);
    air = {Mask::Share::all};
  } else if (depth.low >= UINT8_MAX - first_solid_sample) {
    fill_block(block.area, UINT8_MAX, block.samples, block.stride);
  } else {
    kernels_->shade(evaluator.values(program_->shading), lattice, bench.bytes.data());
    copy_block(block.area, bench.bytes, block.samples, block.stride);
    if (block.materials != nullptr) air = evaluator.marked(program_->shading, -1, true);
  }
  if (block.materials != nullptr) fill_materials(bench, block, air);
}

void Cook::fill_materials(Bench& bench, const Canvas& block, Mask air) const {
  if (air.share == Mask::Share::all) return fill_block(block.area, 0, block.materials, block.stride);
  // Going from the last rule back, the first that covers the block hides all before it.
  std::uint8_t base = program_->materials.front().id;
  bench.coats.clear();
  for (auto rule = program_->paint.rbegin(); rule != program_->paint.rend(); ++rule) {
    const Mask mask = bench.evaluator.mask(rule->where);
    if (mask.share == Mask::Share::some) bench.coats.emplace_back(mask, rule->material);
    if (mask.share != Mask::Share::all) continue;
    base = rule->material;
    break;
  }
  if (bench.coats.empty() && (base == 0 || air.share == Mask::Share::none))
    return fill_block(block.area, base, block.materials, block.stride);

  const Lattice& lattice = bench.evaluator.lattice();
  bench.bytes.fill(base);
  for (auto coat = bench.coats.rbegin(); coat != bench.coats.rend(); ++coat)
    kernels_->paint(coat->first.cells, lattice, coat->second, bench.bytes.data());
  if (air.share == Mask::Share::some) kernels_->paint(air.cells, lattice, 0, bench.bytes.data());
  copy_block(block.area, bench.bytes, block.materials, block.stride);
}

}  // namespace isohull::detail::recipe
