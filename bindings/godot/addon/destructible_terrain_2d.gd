@tool
class_name DestructibleTerrain2D
extends Node2D
## Ground that is drawn, collides, and can be carved. What is cut loose falls.
##
## Give it a [member texture], a [member recipe] or a [member world_file]. Its calls take global
## coordinates. One that fails prints why, and changes nothing. Setting a property that decides what
## the ground is, or how it behaves, builds it afresh.

## These px of the ground were edited or loaded. They are in the node's own coordinates.
signal ground_changed(area: Rect2i)
## An edit was made here. Other players pass the bytes to [method apply_edit].
signal edited(message: PackedByteArray)
signal piece_made(piece: TerrainPiece2D)
## The piece is about to be freed.
signal piece_ended(piece: TerrainPiece2D, how: Ending)
## Ground that was too small for a body, or past [member max_pieces], is gone. The area is in px².
signal dust_made(at: Vector2, area: float)
## New ground has covered the body, and there is no room to lift it out.
signal body_buried(body: PhysicsBody2D)

enum Ending { BROKEN, SETTLED, REMOVED }
enum Edge { LEFT = 1, RIGHT = 2, TOP = 4, BOTTOM = 8 }
## As SceneEvent::Kind in the library.
enum EventKind { GROUND, MADE, CHANGED, BROKEN, SETTLED, REMOVED, DUST, BURIED }

const CellPicture := preload("cell_picture.gd")
const Images := preload("images.gd")
const NodeBodies := preload("node_bodies.gd")

## The scale of the library's tolerances and masses.
const PIXELS_PER_METER: float = 32.0
## The library's Emit::polygons.
const EMIT_POLYGONS: int = 4
## The most of a view that is streamed in, in px each way, however far it is zoomed out.
const WIDEST_VIEW: float = 4096.0
## Where the node is stretched, a circle is a polygon of this many corners in its px.
const ROUND_CORNERS: int = 64
## It takes in a frame's edits after the game's own scripts have made them.
const LATE_PRIORITY: int = 1000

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

var _native: IsohullNative = IsohullNative.new()
var _bodies: NodeBodies = NodeBodies.new(self)
var _picture: CellPicture
var _pieces: Dictionary[int, TerrainPiece2D] = {}
var _is_stale: bool = true
var _has_ground: bool = false
var _is_streamed: bool = false
var _watched: Rect2i
var _space: RID
var _placed_at: Transform2D


func _init() -> void:
	process_physics_priority = LATE_PRIORITY
	set_notify_transform(true)
	_bodies.piece_freeing.connect(_on_piece_freeing)


# A script that extends this one may have its own _ready and _physics_process.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			_bodies.enter_tree(get_tree())
			_space = get_world_2d().space
			set_physics_process_internal(true)
			_place()
			_build_soon()
		NOTIFICATION_EXIT_TREE:
			_bodies.leave_tree(get_tree())
			_space = RID()
			_place()
		NOTIFICATION_TRANSFORM_CHANGED:
			_follow_transform()
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
			_update(get_physics_process_delta_time())
		NOTIFICATION_PREDELETE:
			_close()


func _get_configuration_warnings() -> PackedStringArray:
	if texture == null and recipe.is_empty() and world_file.is_empty():
		return ["Give it a texture, a recipe or a world file."]
	if [texture != null, not recipe.is_empty(), not world_file.is_empty()].count(true) > 1:
		return ["It uses only the first that is set of its world file, recipe and texture."]
	return []


## Makes a round crater. Like all edits, it gives {"removed": px by material, "added": px,
## "damaged": px}, or an empty Dictionary if it failed.
func carve_circle(at: Vector2, radius: float, power: int = 1) -> Dictionary:
	return _edit({"op": "carve", "power": power}, _round_brush(at, at, radius))


## Carves all that is within [param radius] of the line, as a drill does.
func carve_line(from: Vector2, to: Vector2, radius: float, power: int = 1) -> Dictionary:
	return _edit({"op": "carve", "power": power}, _round_brush(from, to, radius))


func carve_polygon(points: PackedVector2Array, power: int = 1) -> Dictionary:
	return _edit({"op": "carve", "power": power}, _polygon_brush(points))


## Adds ground, and lifts out the bodies that it covers. A clear colour means the material's own.
func fill_circle(
	at: Vector2, radius: float, color: Color = Color.TRANSPARENT, material_id: int = 0
) -> Dictionary:
	return _edit(_fill(color, material_id), _round_brush(at, at, radius))


func fill_line(
	from: Vector2,
	to: Vector2,
	radius: float,
	color: Color = Color.TRANSPARENT,
	material_id: int = 0
) -> Dictionary:
	return _edit(_fill(color, material_id), _round_brush(from, to, radius))


func fill_polygon(
	points: PackedVector2Array, color: Color = Color.TRANSPARENT, material_id: int = 0
) -> Dictionary:
	return _edit(_fill(color, material_id), _polygon_brush(points))


## Blends a colour over the ground and the pieces, as strongly as its alpha says.
func paint_circle(at: Vector2, radius: float, color: Color) -> Dictionary:
	return _edit(_paint(color), _round_brush(at, at, radius))


func paint_line(from: Vector2, to: Vector2, radius: float, color: Color) -> Dictionary:
	return _edit(_paint(color), _round_brush(from, to, radius))


func paint_polygon(points: PackedVector2Array, color: Color) -> Dictionary:
	return _edit(_paint(color), _polygon_brush(points))


## Breaks a piece into about so many shards, which are smaller near [param at].
func shatter(piece: TerrainPiece2D, at: Vector2, shards: int = 8) -> bool:
	return _build() and _native.shatter(_id_of(piece), to_local(at), shards)


## Cuts a piece wherever the line passes right through it.
func slice(piece: TerrainPiece2D, from: Vector2, to: Vector2) -> bool:
	return _build() and _native.slice(_id_of(piece), to_local(from), to_local(to))


## Makes a piece ground again now, where it is.
func settle(piece: TerrainPiece2D) -> bool:
	return _build() and _native.settle(_id_of(piece))


## The loose pieces, oldest first, with those that an edit has only just made.
func get_pieces() -> Array[TerrainPiece2D]:
	var pieces: Array[TerrainPiece2D] = []
	if _build():
		pieces = _bodies.get_pieces()
		for piece: TerrainPiece2D in pieces:
			piece.id = _id_of(piece)
	return pieces


## The loose piece with that id, or null.
func get_piece(id: int) -> TerrainPiece2D:
	for piece: TerrainPiece2D in get_pieces():
		if piece.id == id:
			return piece
	return null


## Where a piece is and how it moves, for [method set_piece_state] on another machine.
func get_piece_state(piece: TerrainPiece2D) -> Array:
	return _native.pose_of(_id_of(piece)) if _build() else []


func set_piece_state(piece: TerrainPiece2D, state: Array) -> bool:
	return _build() and _native.move(_id_of(piece), state)


## The id of the ground's material there, or -1 where there is no ground or none is loaded.
func get_material_at(at: Vector2) -> int:
	return _native.material_at(to_local(at)) if _build() else -1


func is_solid_at(at: Vector2) -> bool:
	return get_material_at(at) >= 0


## The px that the ground may fill, in the node's own coordinates.
func get_bounds() -> Rect2i:
	return _native.bounds() if _build() else Rect2i()


## Keeps the ground round this body ready, wherever the camera is. It makes the terrain stream.
func follow(body: PhysicsBody2D) -> void:
	if _build() and _native.follow(body.get_instance_id()):
		_is_streamed = true


func unfollow(body: PhysicsBody2D) -> void:
	if _build():
		_native.unfollow(body.get_instance_id())


## Makes an edit that another player's [signal edited] gave. It does not emit that signal.
func apply_edit(message: PackedByteArray) -> Dictionary:
	return _native.apply_edit(message) if _build() else {}


## The ground and the pieces, for [method apply_join]. If the joiner's terrain has the same texture
## or recipe and no edits, [param only_changes] makes the message much smaller.
func encode_join(only_changes: bool = false) -> PackedByteArray:
	return _native.encode_join(only_changes) if _build() else PackedByteArray()


func apply_join(message: PackedByteArray) -> bool:
	return _build() and _native.apply_join(message)


## A digest of the loaded ground. Players who have made the same edits have the same.
func get_state_hash() -> int:
	return _native.state_hash() if _build() else 0


## The ground, its colours and the pieces, as the bytes of a world file.
func save_to_bytes() -> PackedByteArray:
	return _native.to_bytes() if _build() else PackedByteArray()


## Goes on from such bytes. If they cannot be read, the terrain stays as it is.
func load_from_bytes(bytes: PackedByteArray) -> bool:
	var opened: IsohullNative = IsohullNative.new()
	return opened.open_file(bytes) and _start(opened)


## Writes a world file. An earlier one is replaced only once the new one is whole.
func save_world(path: String) -> bool:
	var bytes: PackedByteArray = save_to_bytes()
	if bytes.is_empty():
		return false
	var error: Error = _replace_file(path, bytes)
	if error != OK:
		push_error("isohull: %s could not be written: %s" % [path, error_string(error)])
	return error == OK


## [method load_from_bytes] for a file.
func load_world(path: String) -> bool:
	return _exists(path) and load_from_bytes(FileAccess.get_file_as_bytes(path))


## Undoes all edits, by building the ground from the properties again.
func reset() -> void:
	_is_stale = true
	_build()


func _invalidate() -> void:
	_is_stale = true
	_build_soon()
	update_configuration_warnings()


func _build_soon() -> void:
	if _is_stale and is_inside_tree():
		_build.call_deferred()


## Brings the ground up to date with the properties, and returns whether there is any.
func _build() -> bool:
	if _is_stale:
		_is_stale = false
		var opened: IsohullNative = IsohullNative.new()
		if not (_open(opened) and _start(opened)):
			_close()
	_follow_transform()
	return _has_ground


func _open(native: IsohullNative) -> bool:
	var options: Dictionary = {
		"outline": outline,
		"epsilon": epsilon,
		"emit": EMIT_POLYGONS,
		"pixels_per_meter": PIXELS_PER_METER,
		"with_materials": not materials.is_empty(),
	}
	if not world_file.is_empty():
		return _exists(world_file) and native.open_file(FileAccess.get_file_as_bytes(world_file))
	if not recipe.is_empty():
		if not _exists(recipe):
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


static func _replace_file(path: String, bytes: PackedByteArray) -> Error:
	var partial: String = path + ".partial"
	var file: FileAccess = FileAccess.open(partial, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	file.store_buffer(bytes)
	file.close()
	if FileAccess.get_size(partial) != bytes.size():
		DirAccess.remove_absolute(partial)
		return ERR_FILE_CANT_WRITE
	return DirAccess.rename_absolute(partial, path)


func _exists(path: String) -> bool:
	if not FileAccess.file_exists(path):
		push_error("isohull: there is no file " + path)
		return false
	return true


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


## Puts an opened world in the place of the present one, unless its scene cannot be made.
func _start(opened: IsohullNative) -> bool:
	_place()
	if not opened.start(_bodies, _settings()):
		return false
	_close()
	_native = opened
	_has_ground = true
	_is_stale = false
	_is_streamed = streams or not _native.has_shapes(_native.bounds())
	_watched = Rect2i()
	_picture = CellPicture.new(_native, 0, _native.bounds())
	_picture.show_behind_parent = true
	add_child(_picture, false, INTERNAL_MODE_FRONT)
	_place()
	_update.call_deferred(0.0)  # It is then drawn in this frame, even if the game is paused.
	return true


func _close() -> void:
	_has_ground = false
	_native.close()
	_pieces.clear()
	NodeBodies.free_pieces(_bodies.take_retired())
	if is_instance_valid(_picture):
		_picture.hide()
		_picture.queue_free()
	_picture = null


## Godot tells a node that it has moved only at the end of a frame, so each call looks for itself.
func _follow_transform() -> void:
	if global_transform != _placed_at:
		_place()


func _place() -> void:
	_placed_at = global_transform
	_bodies.place(_space, _placed_at, collision_layer, collision_mask)
	if _has_ground:
		_native.place(_space, _placed_at, collision_layer, collision_mask, get_instance_id())


func _update(seconds: float) -> void:
	if not (is_inside_tree() and _build()):
		return
	if _is_streamed:
		_watch_view()
	var native: IsohullNative = _native
	var events: Array = native.update(seconds)
	var retired: Array[int] = _bodies.take_retired()
	for event: Dictionary in events:
		# A signal's receiver may have loaded another world.
		if native == _native and _has_ground:
			_take_event(event)
	NodeBodies.free_pieces(retired)
	if _has_ground:
		_picture.refresh()
	if not events.is_empty() and get_tree().debug_collisions_hint:
		queue_redraw()


func _watch_view() -> void:
	var to_screen: Transform2D = (
		get_viewport().global_canvas_transform * get_global_transform_with_canvas()
	)
	var view: Rect2 = to_screen.affine_inverse() * get_viewport_rect()
	var reach: Vector2 = view.size.minf(WIDEST_VIEW) / 2 + Vector2.ONE * stream_margin
	# Whole cells, so that it changes seldom.
	var low: Vector2 = ((view.get_center() - reach) / CellPicture.CELL).floor()
	var high: Vector2 = ((view.get_center() + reach) / CellPicture.CELL).ceil()
	var wanted: Rect2i = Rect2i(low * CellPicture.CELL, (high - low) * CellPicture.CELL)
	if wanted != _watched and _native.watch([wanted]):
		_watched = wanted
		_picture.drop_unloaded()


func _take_event(event: Dictionary) -> void:
	var kind: EventKind = event["kind"]
	var id: int = event["piece"]
	var area: Rect2i = event["area"]
	var body_id: int = event["body"]
	match kind:
		EventKind.GROUND:
			_picture.mark(area)
			ground_changed.emit(area)
		EventKind.MADE:
			_welcome_piece(event)
		EventKind.CHANGED:
			if _pieces.has(id):
				_pieces[id].redraw(area)
		EventKind.BROKEN, EventKind.SETTLED, EventKind.REMOVED:
			if _pieces.has(id):
				var piece: TerrainPiece2D = _pieces[id]
				_pieces.erase(id)
				piece_ended.emit(piece, kind - EventKind.BROKEN)
		EventKind.DUST:
			var at: Vector2 = event["position"]
			dust_made.emit(to_global(at), event["size"])
		EventKind.BURIED:
			var body: PhysicsBody2D = instance_from_id(body_id)
			if body != null and not (body is CharacterBody2D and _native.rescue(body_id)):
				body_buried.emit(body)


## A piece that was made and ended within one frame has no body by now, and no signal.
func _welcome_piece(event: Dictionary) -> void:
	var body_id: int = event["body"]
	var piece: TerrainPiece2D = instance_from_id(body_id)
	var frame: Rect2i = event["frame"]
	var pivot: Vector2 = event["centroid"]
	if piece == null:
		return
	piece.id = event["piece"]
	piece.start_drawing(_native, frame, pivot)
	_pieces[piece.id] = piece
	piece_made.emit(piece)


func _on_piece_freeing(piece: TerrainPiece2D) -> void:
	if _pieces.get(piece.id) == piece:
		_pieces.erase(piece.id)
	if _has_ground and _id_of(piece) != 0:
		_native.remove(_id_of(piece))


## It is 0 for what is not a live piece of this terrain.
func _id_of(piece: TerrainPiece2D) -> int:
	return _native.piece_of(piece.get_instance_id()) if piece != null else 0


func _draw() -> void:
	if not (_has_ground and get_tree().debug_collisions_hint):
		return
	var color: Color = ProjectSettings.get_setting("debug/shapes/collision/shape_color")
	for polygon: Array in _native.polygons():
		var corner: Vector2 = polygon[0]
		var points: PackedVector2Array = polygon[1]
		draw_set_transform(corner)
		draw_polyline(points + points.slice(0, 1), Color(color, 1.0))


func _edit(operation: Dictionary, brush: Dictionary) -> Dictionary:
	if not _build():
		return {}
	operation.merge(brush)
	var report: Dictionary = _native.edit(operation)
	if not report.is_empty() and edited.has_connections():
		edited.emit(_native.encode_edit(operation))
	return report


func _fill(color: Color, material_id: int) -> Dictionary:
	return {"op": "fill", "colour": color.clamp().to_rgba32(), "material": material_id}


func _paint(color: Color) -> Dictionary:
	return {"op": "paint", "colour": color.clamp().to_rgba32()}


func _polygon_brush(points: PackedVector2Array) -> Dictionary:
	return {"shape": "polygon", "points": global_transform.affine_inverse() * points}


func _round_brush(from: Vector2, to: Vector2, radius: float) -> Dictionary:
	var placed: Transform2D = global_transform
	if not placed.is_conformal() and radius > 0:
		var points: PackedVector2Array = []
		for corner: int in ROUND_CORNERS:
			var way: Vector2 = Vector2.from_angle(TAU * corner / ROUND_CORNERS)
			points.append((to if way.dot(to - from) > 0 else from) + way * radius)
		return _polygon_brush(points)
	var start: Vector2 = to_local(from)
	var brush: Dictionary = {
		"shape": "circle", "x": start.x, "y": start.y, "radius": radius / placed.x.length()
	}
	if to != from:
		var end: Vector2 = to_local(to)
		brush.merge({"shape": "capsule", "x2": end.x, "y2": end.y}, true)
	return brush
