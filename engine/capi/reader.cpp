#include "capi/scene.hpp"
#include "isohull/world_reader.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

struct IsohullReader {
  WorldReader reader;
};

IsohullStatus isohull_world_to_bytes(IsohullWorld* world, IsohullBytes** file) {
  return give_bytes(file, [&] { return require(world_to_bytes(world_of(world))); });
}

IsohullStatus isohull_scene_to_bytes(IsohullScene* scene, IsohullBytes** file) {
  return give_bytes(file, [&] { return require(world_to_bytes(scene_of(scene))); });
}

IsohullStatus isohull_world_from_bytes(const void* file, size_t length, const IsohullGenerator* generator,
                                       IsohullWorld** world) {
  return create(world, [&] {
    const std::span bytes = given_bytes(file, length, "file");
    return IsohullWorld{nullptr,
                        require(world_from_bytes({bytes.begin(), bytes.end()}, own_generator(generator)))};
  });
}

IsohullStatus isohull_reader_open(const char* name, uint64_t file_size, IsohullReadBytes read, void* user,
                                  const IsohullGenerator* generator, IsohullReader** reader) {
  return create(reader, [&] {
    given(read, "read");
    const auto read_bytes = [read, user](std::uint64_t offset,
                                         std::span<std::byte> out) -> Result<std::size_t> {
      return read(user, offset, out.data(), out.size());
    };
    return IsohullReader{
        require(WorldReader::open(&given(name, "name"), file_size, read_bytes, own_generator(generator)))};
  });
}

IsohullStatus isohull_reader_expect(const char* name, const IsohullGenerator* generator,
                                    IsohullReader** reader) {
  return create(reader, [&] {
    return IsohullReader{WorldReader::expect(&given(name, "name"), own_generator(generator))};
  });
}

void isohull_reader_destroy(IsohullReader* reader) { delete reader; }

IsohullStatus isohull_reader_missing(IsohullReader* reader, const IsohullRect* area,
                                     IsohullRangeList** result) {
  return give(result, [&](Keeper& keeper) {
    const std::vector<ByteRange> ranges =
        require(given(reader, "reader").reader.missing(area != nullptr ? to_rect(*area) : Rect()));
    const auto from_range = [](ByteRange range) { return IsohullByteRange{range.offset, range.size}; };
    return IsohullRangeList{keeper.array(ranges, from_range), ranges.size()};
  });
}

IsohullStatus isohull_reader_supply(IsohullReader* reader, const IsohullByteRange* asked,
                                    const IsohullRangeReply* reply) {
  return call([&] {
    const IsohullByteRange range = given(asked, "asked");
    const IsohullRangeReply in = read_struct(reply, "reply");
    const RangeReply converted_reply{in.offset, given_bytes(in.bytes, in.length, "reply->bytes"),
                                     in.file_size, in.version != nullptr ? in.version : ""};
    require(given(reader, "reader").reader.supply({range.offset, range.length}, converted_reply));
  });
}

IsohullStatus isohull_reader_forget(IsohullReader* reader) {
  return call([&] { given(reader, "reader").reader.forget(); });
}

IsohullStatus isohull_world_from_reader(IsohullReader* reader, IsohullWorld** world) {
  return create(world, [&] {
    return IsohullWorld{nullptr, require(given(reader, "reader").reader.world())};
  });
}
