/// @file
/// The whole core library. Files (io.hpp, world_file.hpp) and the Box2D adapters are included separately.
#pragma once

#include "isohull/engine.hpp"
#include "isohull/frames.hpp"
#include "isohull/generator.hpp"
#include "isohull/image.hpp"
#include "isohull/notes.hpp"
#include "isohull/physics.hpp"
#include "isohull/shapes.hpp"
#include "isohull/sheets.hpp"
#include "isohull/world.hpp"
#include "isohull/world_picture.hpp"
