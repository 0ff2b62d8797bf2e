#include "store/stored_world.hpp"

#include "codec/quoted_name.hpp"
#include "generate/built_in.hpp"
#include "generate/probes.hpp"
#include "tiles/sample_store.hpp"

namespace isohull::detail::store {

void require_usable(const Generator& generator) {
  if (generator.name.empty() || !generator.fill)
    fail(ErrorCode::invalid_argument, "a generator needs a name and a fill function");
}

StoredWorld::StoredWorld(OpenBytes file, const Generator& generator) : Container(std::move(file)) {
  const std::string& needed = settings().generator_name();
  if (generator.fill || !generator.name.empty()) {
    require_usable(generator);
    if (generator.name != needed) {
      fail(ErrorCode::invalid_argument, name() + ": the file's generator is " + quoted_name(needed) +
                                            ", not " + quoted_name(generator.name));
    }
    if (generated_.emplace(layout().options(), generator).has_materials()) show_materials();
    check_ground_of(generator);
    return;
  }
  const Result<std::optional<Generator>> built_in =
      guarded([&] { return built_in_generator(needed, settings().recipe()); });
  if (!built_in) fail_as_damaged(name(), built_in.status().message());
  if (const std::optional<Generator>& own = *built_in) {
    generated_.emplace(layout().options(), *own);
  } else if (needed.empty()) {
    generated_.emplace(layout().options(), Generator());
  } else {
    accept_stored_geometry();  // Not all could be rebuilt.
  }
}

void StoredWorld::check_ground_of(const Generator& generator) {
  // With the file's own recipe, so that the fingerprint is of the kind that the file has.
  const Generator as_stored{generator.name, generator.fill, settings().recipe()};
  const std::uint64_t fingerprint = fingerprint_of(as_stored, layout().options().bounds);
  const std::uint64_t stored = note().fingerprint;
  // Release 0.1 stored none, and its tiles prove nothing, because they may be edited or of an earlier
  // generator.
  if (stored == 0) return set_fingerprint(fingerprint);
  if (fingerprint == stored) return;
  fail(ErrorCode::invalid_argument,
       name() + ": the generator " + quoted_name(generator.name) +
           " makes other ground than when the file was made; restore its code, or call change_generator");
}

bool StoredWorld::has_samples(TileCoord tile) {
  const Entry found = entry(tile);
  if (found.kind != Entry::Kind::block) return found.kind == Entry::Kind::plain;
  return record(found).find(TileRecord::samples) != nullptr;
}

void StoredWorld::require_generator() const {
  if (generated_) return;
  fail(ErrorCode::unsupported, name() + ": tiles that the file does not store need its generator, " +
                                   quoted_name(settings().generator_name()));
}

Tile StoredWorld::content(TileCoord tile) {
  const Entry found = entry(tile);
  if (found.kind == Entry::Kind::plain) return found.plain_tile();
  if (const std::optional<Tile> stored = record(found).content(layout().tile_size()))
    return require(normalised(layout(), tile, *stored));
  require_generator();
  return require(generated_.value().read(tile));
}

bool StoredWorld::is_as_generated(TileCoord tile) {
  return generated_ && !settings().generator_name().empty() &&
         TileData::are_equal(content(tile), require(generated_->read(tile)));
}

bool StoredWorld::can_give_shapes(TileCoord tile, const TileRecord& stored) {
  if (generated_ || stored.find(TileRecord::shapes) != nullptr) return true;
  bool has_all = true;
  layout().needed_for(Range::of(tile)).for_each_tile([&](TileCoord near) {
    has_all = has_all && has_samples(near);
  });
  return has_all;
}

std::string bake_shapes(TileWindow& window, const Layout& layout, const PlainShapes& plain, TileCoord tile) {
  window.move_to_row(tile.row);
  return window.is_plain(tile) ? std::string(plain.of(window.content(tile)))
                               : encode_shapes(layout, tile, window.finish(tile));
}

std::optional<std::string_view> ShapeSource::plain_shapes(Entry entry) const {
  if (entry.kind != Entry::Kind::plain || entry.is_stale) return std::nullopt;
  return plain_.of(entry.plain_tile());
}

std::string ShapeSource::shapes(TileCoord tile, const TileRecord& record) {
  const std::string* stored = record.find(TileRecord::shapes);
  return stored != nullptr ? *stored : bake_shapes(window_, layout_, plain_, tile);
}

}  // namespace isohull::detail::store
