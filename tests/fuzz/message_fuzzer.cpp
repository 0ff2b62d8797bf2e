// Gives libFuzzer's input to every decoder of messages, as a peer does with what the network brings. The
// first byte says which of them takes it. A message may be refused, but then nothing must change.
#include <cstdlib>

#include "isohull/net.hpp"
#include "reseal_message.hpp"
#include "scenes.hpp"

namespace {

using namespace isohull;
using Message = std::span<const std::byte>;

/// A valid message can ask for much work, which would only slow the search.
constexpr MessageLimits small_limits{1 << 18};

Engine& shared_engine() {
  static Engine engine({.threads = 1});
  return engine;
}

void insist(bool holds) {
  if (!holds) std::abort();
}

/// The seeds were made for this world.
World small_world() {
  static const scenes::Bitmap map = scenes::sprite(1);
  return *World::from_field(map.field(), {.tile = 4, .pixels_per_meter = 32});
}

/// `change(world)` gives its status.
template <class Change>
void try_on(World world, const Change& change) {
  const std::uint64_t before = world.state_hash();
  if (!change(world)) return insist(world.state_hash() == before);
  Changes changes;
  if (world.state_hash() != before) insist(world.commit(shared_engine(), changes).ok());
}

void take_edit(Message message) {
  const Result<Edit> edit = Edit::decode(message);
  if (!edit) return;
  insist(*Edit::decode(*edit->encode())->encode() == *edit->encode());
  try_on(small_world(), [&](World& world) { return world.edit(*edit).status(); });
}

void take_debris(Message message) {
  static const WorldOptions options = small_world().options();
  const Result<Debris> debris = Debris::decode(shared_engine(), options, message);
  if (!debris) return;
  insist(*Debris::decode(shared_engine(), options, *debris->encode())->encode() == *debris->encode());
  try_on(small_world(), [&](World& world) { return world.stamp(*debris).status(); });
}

void take_join(Message message) {
  const Result<WorldOptions> options = world_options_of(message);
  if (!options) return;
  const auto join = [&](World& world) {
    return apply_join(shared_engine(), world, message, small_limits).status();
  };
  try_on(small_world(), join);
  if (options->shapes.tile <= 64) try_on(*World::blank(*options), join);
}

void take_repair_request(Message message) {
  World world = small_world();
  const Result<std::vector<std::byte>> answer = answer_repair(world, message, small_limits);
  if (answer) insist(continue_repair(world, *answer)->reply.empty());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const std::vector<std::byte> message = test::resealed_message(std::as_bytes(std::span(data, size)));
  if (data[0] == 'E') take_edit(message);
  if (data[0] == 'D') take_debris(message);
  if (data[0] == 'J') take_join(message);
  if (data[0] == 'Q') take_repair_request(message);
  if (data[0] == 'A')
    try_on(small_world(),
           [&](World& world) { return continue_repair(world, message, small_limits).status(); });
  return 0;
}
