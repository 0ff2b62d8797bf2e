// What `Landscape` and `RecipeLandscape` of src/types.ts hold. It throws for a bad one.
#pragma once

#include "isohull/generator.hpp"
#include "value.hpp"

namespace isohull::js {

struct Landscape {
  Rect bounds;
  Generator generator;
};

Landscape landscape_of(Value given);

}  // namespace isohull::js
