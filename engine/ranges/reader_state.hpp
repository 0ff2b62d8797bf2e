// The inside of a WorldReader.
#pragma once

#include "ranges/supplied_bytes.hpp"
#include "store/stored_world.hpp"

namespace isohull::detail {

struct ReaderState {
  ReaderState(std::shared_ptr<store::ByteSource> its_bytes, Generator its_generator)
      : bytes(std::move(its_bytes)), generator(std::move(its_generator)) {}

  static ReaderState& of(const WorldReader& reader) { return *reader.state_; }

  /// Opens it, unless that has been done. It throws while bytes are missing for that.
  store::StoredWorld& file();
  /// Null if they are read on demand.
  store::SuppliedBytes* supplied() const { return dynamic_cast<store::SuppliedBytes*>(bytes.get()); }

  const std::shared_ptr<store::ByteSource> bytes;
  const Generator generator;
  std::recursive_mutex opening;
  std::unique_ptr<store::StoredWorld> opened;
};

}  // namespace isohull::detail
