// What a late joiner has already, for the joins of worlds and of scenes.
#pragma once

#include "convert.hpp"
#include "isohull/net.hpp"

namespace isohull::python {

/// Make and destroy it with the GIL.
class Original {
 public:
  /// `given` is None, a generator, a world file, or the samples, materials and colours of a map.
  Original(nb::handle given, const WorldOptions& options);

  /// Null for None.
  TileSource* source() const { return source_.get(); }

 private:
  Samples samples_;
  Samples materials_;
  std::unique_ptr<TileSource> source_;
};

}  // namespace isohull::python
