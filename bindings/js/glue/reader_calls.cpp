// World files, whole and range by range. src/reader.ts waits for the bytes.
#include "calls.hpp"
#include "held_physics.hpp"
#include "isohull/world_reader.hpp"

namespace isohull::js {
namespace {

WorldReader& reader_in(Value arguments) { return arguments["reader"].native<WorldReader>(); }

Value missing_ranges(Value arguments) {
  return list_of(require(reader_in(arguments).missing(as(arguments["area"], Rect()))), [](ByteRange range) {
    return Value::object({{"offset", range.offset}, {"size", range.size}});
  });
}

Value supply_range(Value arguments) {
  const Value asked = arguments["asked"];
  const Value reply = arguments["reply"];
  const auto bytes = as<std::vector<std::byte>>(reply["bytes"]);
  return done(reader_in(arguments).supply(
      {asked["offset"].uint64(), asked["size"].uint64()},
      {reply["offset"].uint64(), bytes, reply["file_size"].uint64(), as(reply["version"], std::string())}));
}

Value forget_ranges(Value arguments) {
  reader_in(arguments).forget();
  return {};
}

constexpr auto calls_of_readers = std::to_array<Call>({
    {"expectFile", [](Value given) { return Value::own(WorldReader::expect(given["name"].string())); }},
    {"missingRanges", missing_ranges},
    {"supplyRange", supply_range},
    {"forgetRanges", forget_ranges},
    {"worldOfReader",
     [](Value given) {
       World world = require(reader_in(given).world());
       return hold(std::move(world), reader_in(given).named_materials());
     }},
    {"worldFromBytes",
     [](Value given) { return hold(require(world_from_bytes(as<std::vector<std::byte>>(given["bytes"])))); }},
    {"worldToBytes", [](Value given) { return Value::bytes(require(world_to_bytes(world_in(given)))); }},
    {"sceneToBytes", [](Value given) { return Value::bytes(require(world_to_bytes(*SceneCall(given)))); }},
});

}  // namespace

std::span<const Call> reader_calls() { return calls_of_readers; }

}  // namespace isohull::js
