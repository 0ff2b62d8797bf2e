@tool
class_name TerrainMaterial
extends Resource
## How one material of a [DestructibleTerrain2D] behaves.

## The [member strength] of ground that nothing carves.
const UNBREAKABLE: int = 256

## The grey value that it has in the terrain's material map, or its id in the recipe.
@export_range(0, 255) var id: int = 0
@export_range(0, 1, 0.01, "or_greater") var friction: float = 1.0
@export_range(0, 1, 0.01) var bounce: float = 0.0
## The mass of a loose piece, in kg for each square of 32 px.
@export_range(0.01, 100, 0.01, "or_greater") var density: float = 1.0
## Ground gives way when the power of the carves on it adds up to this. 256 is unbreakable.
@export_range(1, 256) var strength: int = 1
## Whether ground that is joined to it stays in place.
@export var is_anchor: bool = false
