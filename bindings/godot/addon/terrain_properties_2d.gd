@tool
@abstract class_name TerrainProperties2D
extends Node2D
## The properties of a [DestructibleTerrain2D], and what they mean to the library.

enum Edge { LEFT = 1, RIGHT = 2, TOP = 4, BOTTOM = 8 }

const Files := preload("files.gd")
const Images := preload("images.gd")

## The scale of the library's tolerances and masses.
const PIXELS_PER_METER: float = 32.0
## The library's Emit::polygons.
const EMIT_POLYGONS: int = 4

## The ground's picture, whose top left is at the node's origin.
@export var texture: Texture2D:
	set(value):
		if texture != null:
			texture.changed.disconnect(_invalidate)
		texture = value
		if texture != null:
			texture.changed.connect(_invalidate)
		_invalidate()
## A JSON file that generates the ground. It overrules [member texture].
@export_file("*.json") var recipe: String = "":
	set(value):
		recipe = value
		_invalidate()
## A saved world. It overrules the other two, and has its own outline.
@export_file("*.ihw") var world_file: String = "":
	set(value):
		world_file = value
		_invalidate()

@export_group("Ground")
## What is solid in the texture. "auto" is alpha, or brightness if the picture is opaque. "corner"
## is all but the colour of the top left pixel.
@export_enum("auto", "alpha", "luma", "corner") var solid_from: String = "auto":
	set(value):
		solid_from = value
		_invalidate()
## "smooth" suits soft edges, "sharp" keeps square corners, and "blocky" follows whole pixels.
@export_enum("smooth", "sharp", "blocky") var outline: String = "smooth":
	set(value):
		outline = value
		_invalidate()
## How far the colliders may be from the picture's edge.
@export_range(0, 8, 0.05, "suffix:px") var epsilon: float = 1.0:
	set(value):
		epsilon = value
		_invalidate()
@export var recipe_seed: int = 0:
	set(value):
		recipe_seed = value
		_invalidate()
## The px that the recipe fills. Its position must be a multiple of 128.
@export var recipe_bounds: Rect2i = Rect2i(0, 0, 4096, 2048):
	set(value):
		recipe_bounds = value
		_invalidate()

@export_group("Materials")
## A grey picture of the texture's size, whose values are the ids of materials.
@export var material_map: Texture2D:
	set(value):
		material_map = value
		_invalidate()
@export var materials: Array[TerrainMaterial] = []:
	set(value):
		materials = value
		_invalidate()
## The friction and the bounce of all that [member materials] does not list.
@export var physics_material: PhysicsMaterial:
	set(value):
		physics_material = value
		_invalidate()

@export_group("Collision")
@export_flags_2d_physics var collision_layer: int = 1:
	set(value):
		collision_layer = value
		_place()
## What loose pieces collide with. Keep the terrain's own layer in it.
@export_flags_2d_physics var collision_mask: int = 1:
	set(value):
		collision_mask = value
		_place()

@export_group("Loose pieces")
## Ground that is joined to one of these edges stays in place.
@export_flags("Left", "Right", "Top", "Bottom")
var anchor_edges: int = Edge.LEFT | Edge.RIGHT | Edge.BOTTOM:
	set(value):
		anchor_edges = value
		_invalidate()
## So does ground that reaches into one of these, in the node's own px.
@export var anchor_regions: Array[Rect2i] = []:
	set(value):
		anchor_regions = value
		_invalidate()
## So does loose ground of more px than this. With 0, nothing falls.
@export var max_piece_area: int = 1 << 20:
	set(value):
		max_piece_area = value
		_invalidate()
## Past this many, the smallest turn to dust.
@export_range(0, 1024, 1, "or_greater") var max_pieces: int = 128:
	set(value):
		max_pieces = value
		_invalidate()
## Whether a piece that has rested for [member settle_seconds] becomes ground again.
@export var settles: bool = true:
	set(value):
		settles = value
		_invalidate()
@export_range(0, 60, 0.1, "suffix:s") var settle_seconds: float = 2.0:
	set(value):
		settle_seconds = value
		_invalidate()

@export_group("Streaming")
## Keeps colliders only round the camera's view and the bodies given to [method follow]. A world of
## over 67 million px always streams, and has only that ground in memory.
@export var streams: bool = false:
	set(value):
		streams = value
		_invalidate()
## How far past the view, and round a followed body, the ground is kept ready.
@export_range(0, 4096, 1, "suffix:px") var stream_margin: int = 512:
	set(value):
		stream_margin = value
		_invalidate()
## Whether rigid bodies wait, outside the physics space, where there are no colliders yet.
@export var holds_bodies: bool = true:
	set(value):
		holds_bodies = value
		_invalidate()


## A property has changed that decides what the ground is, or how it behaves.
@abstract func _invalidate() -> void


## The collision layer or mask has changed.
@abstract func _place() -> void


func _get_configuration_warnings() -> PackedStringArray:
	if texture == null and recipe.is_empty() and world_file.is_empty():
		return ["Give it a texture, a recipe or a world file."]
	if [texture != null, not recipe.is_empty(), not world_file.is_empty()].count(true) > 1:
		return ["It uses only the first that is set of its world file, recipe and texture."]
	return []


func _open(native: IsohullNative) -> bool:
	var options: Dictionary = {
		"outline": outline,
		"epsilon": epsilon,
		"emit": EMIT_POLYGONS,
		"pixels_per_meter": PIXELS_PER_METER,
		"with_materials": not materials.is_empty(),
	}
	if not world_file.is_empty():
		if not Files.exists(world_file):
			return false
		return native.open_file(FileAccess.get_file_as_bytes(world_file), PIXELS_PER_METER)
	if not recipe.is_empty():
		if not Files.exists(recipe):
			return false
		var json: String = FileAccess.get_file_as_string(recipe)
		return native.open_recipe(json, _picture_of_recipe, recipe_seed, recipe_bounds, options)
	# A texture that is made on a thread has no pixels at first, and says when it has.
	var image: Image = Images.of_texture(texture) if texture != null else null
	if image == null:
		return false
	options["key" if solid_from == "corner" else "channel"] = solid_from
	var map: Image = Images.of_texture(material_map) if material_map != null else null
	return native.open_picture(image, map, options)


func _picture_of_recipe(file: String) -> Image:
	return Images.of_file(ResourceUID.ensure_path(recipe).get_base_dir().path_join(file))


func _settings() -> Dictionary:
	var listed: Array[TerrainMaterial] = materials.filter(is_instance_valid)
	var anchor_materials: Array[int] = []
	for each: TerrainMaterial in listed:
		if each.is_anchor:
			anchor_materials.append(each.id)
	var surface: PhysicsMaterial = physics_material if physics_material else PhysicsMaterial.new()
	return {
		"materials": listed,
		"friction": surface.friction,
		"bounce": surface.bounce,
		"holds_bodies": holds_bodies and not Engine.is_editor_hint(),
		"max_pieces": max_pieces,
		"settles": settles and not Engine.is_editor_hint(),
		"settle_seconds": settle_seconds,
		"follow_distance": stream_margin,
		"anchors":
		{
			"left": anchor_edges & Edge.LEFT != 0,
			"right": anchor_edges & Edge.RIGHT != 0,
			"top": anchor_edges & Edge.TOP != 0,
			"bottom": anchor_edges & Edge.BOTTOM != 0,
			"materials": anchor_materials,
			"regions": anchor_regions,
			"max_area": max_piece_area,
		},
	}
