#include "recipe/cook.hpp"

#include <algorithm>

#include "simd/lattice_blocks.hpp"

namespace isohull::detail::recipe {

namespace {

/// Districts are squares of this many px, which hold several tiles.
constexpr int district_side = 512;

struct District {
  Rect area{};
  std::optional<PlainGround> ground{};
};

bool is_all_air(Interval shading) { return shading.high <= -first_solid_sample; }
bool is_all_solid(Interval shading) { return shading.low >= UINT8_MAX - first_solid_sample; }

}  // namespace

/// The memory that one thread works in.
struct Cook::Bench {
  Evaluator evaluator;
  BlockBytes bytes{};
  /// The latest that were surveyed, by their column. They span more than a page of a world file.
  std::array<District, 16> districts{};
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
    if (const std::optional<PlainGround> plain = plain_ground(*bench, block)) {
      fill_block(block, plain->sample, canvas.samples, canvas.stride);
      if (canvas.materials != nullptr) fill_block(block, plain->material, canvas.materials, canvas.stride);
      return;
    }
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

std::optional<PlainGround> Cook::plain_ground(Rect area) const {
  std::unique_ptr<Bench> bench = take_bench();
  const std::optional<PlainGround> ground = plain_ground(*bench, area);
  put_back(std::move(bench));
  return ground;
}

std::optional<PlainGround> Cook::plain_ground(Bench& bench, Rect area) const {
  const Rect square{area.x & -district_side, area.y & -district_side, district_side, district_side};
  if (area.x + area.width > square.x + district_side || area.y + area.height > square.y + district_side)
    return std::nullopt;
  District& known =
      bench.districts[static_cast<std::uint32_t>(square.x / district_side) % bench.districts.size()];
  if (known.area != square) known = {square, survey_district(bench.evaluator, square)};
  return known.ground;
}

std::optional<PlainGround> Cook::survey_district(Evaluator& evaluator, Rect district) const {
  evaluator.survey(scatter_.surroundings_of(district));
  const Interval depth = evaluator.bounds(program_->shading);
  if ((!is_all_air(depth) && !is_all_solid(depth)) || scatter_.possible_structures(evaluator) != 0)
    return std::nullopt;
  if (is_all_air(depth)) return PlainGround{0, 0};
  for (auto rule = program_->paint.rbegin(); rule != program_->paint.rend(); ++rule) {
    const Interval holds = evaluator.bounds(rule->where);
    if (holds.low > 0) return PlainGround{UINT8_MAX, rule->material};
    if (holds.high > 0) return std::nullopt;
  }
  return PlainGround{UINT8_MAX, program_->materials.front().id};
}

void Cook::fill_ground(Bench& bench, const Canvas& block) const {
  Evaluator& evaluator = bench.evaluator;
  const Lattice lattice = lattice_of(block.area);
  evaluator.look_at(block.area.x & -lattice_step, block.area.y & -lattice_step, lattice.columns,
                    lattice.rows);
  const Interval depth = evaluator.bounds(program_->shading);
  Mask air;
  if (is_all_air(depth)) {
    fill_block(block.area, 0, block.samples, block.stride);
    air = {Mask::Share::all};
  } else if (is_all_solid(depth)) {
    fill_block(block.area, UINT8_MAX, block.samples, block.stride);
  } else {
    kernels_->shade(evaluator.values(program_->shading), evaluator.lattice(), bench.bytes.data());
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
