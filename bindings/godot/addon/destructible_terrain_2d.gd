@tool
class_name DestructibleTerrain2D
extends TerrainProperties2D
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

const CellPicture := preload("cell_picture.gd")
const Edits := preload("edits.gd")
const NodeBodies := preload("node_bodies.gd")
const SceneEvents := preload("scene_events.gd")

## The most of a view that is streamed in, in px each way, however far it is zoomed out.
const WIDEST_VIEW: float = 4096.0
## It takes in a frame's edits after the game's own scripts have made them.
const LATE_PRIORITY: int = 1000

var _native: IsohullNative = IsohullNative.new()
var _bodies: NodeBodies = NodeBodies.new(self)
var _picture: CellPicture
var _events: SceneEvents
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


## Makes a round crater. Like all edits, it gives {"removed": px by material, "added": px,
## "damaged": px}, or an empty Dictionary if it failed.
func carve_circle(at: Vector2, radius: float, power: int = 1) -> Dictionary:
	return _edit(Edits.carve(power), Edits.round_brush(global_transform, at, at, radius))


## Carves all that is within [param radius] of the line, as a drill does.
func carve_line(from: Vector2, to: Vector2, radius: float, power: int = 1) -> Dictionary:
	return _edit(Edits.carve(power), Edits.round_brush(global_transform, from, to, radius))


func carve_polygon(points: PackedVector2Array, power: int = 1) -> Dictionary:
	return _edit(Edits.carve(power), Edits.polygon_brush(global_transform, points))


## Adds ground, and lifts out the bodies that it covers. A clear colour means the material's own.
func fill_circle(
	at: Vector2, radius: float, color: Color = Color.TRANSPARENT, material_id: int = 0
) -> Dictionary:
	var brush: Dictionary = Edits.round_brush(global_transform, at, at, radius)
	return _edit(Edits.fill(color, material_id), brush)


func fill_line(
	from: Vector2,
	to: Vector2,
	radius: float,
	color: Color = Color.TRANSPARENT,
	material_id: int = 0
) -> Dictionary:
	var brush: Dictionary = Edits.round_brush(global_transform, from, to, radius)
	return _edit(Edits.fill(color, material_id), brush)


func fill_polygon(
	points: PackedVector2Array, color: Color = Color.TRANSPARENT, material_id: int = 0
) -> Dictionary:
	return _edit(Edits.fill(color, material_id), Edits.polygon_brush(global_transform, points))


## Blends a colour over the ground and the pieces, as strongly as its alpha says.
func paint_circle(at: Vector2, radius: float, color: Color) -> Dictionary:
	return _edit(Edits.paint(color), Edits.round_brush(global_transform, at, at, radius))


func paint_line(from: Vector2, to: Vector2, radius: float, color: Color) -> Dictionary:
	return _edit(Edits.paint(color), Edits.round_brush(global_transform, from, to, radius))


func paint_polygon(points: PackedVector2Array, color: Color) -> Dictionary:
	return _edit(Edits.paint(color), Edits.polygon_brush(global_transform, points))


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
	return opened.open_file(bytes, PIXELS_PER_METER) and _start(opened)


## Writes a world file. An earlier one is replaced only once the new one is whole.
func save_world(path: String) -> bool:
	var bytes: PackedByteArray = save_to_bytes()
	return not bytes.is_empty() and Files.write(path, bytes)


## [method load_from_bytes] for a file.
func load_world(path: String) -> bool:
	return Files.exists(path) and load_from_bytes(FileAccess.get_file_as_bytes(path))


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
	_events = SceneEvents.new(_native, _picture)
	_events.ground_changed.connect(ground_changed.emit)
	_events.piece_made.connect(piece_made.emit)
	_events.piece_ended.connect(piece_ended.emit)
	_events.dust_made.connect(dust_made.emit)
	_events.body_buried.connect(body_buried.emit)
	_place()
	_update.call_deferred(0.0)  # It is then drawn in this frame, even if the game is paused.
	return true


func _close() -> void:
	_has_ground = false
	_native.close()
	_events = null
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
	var receiver: SceneEvents = _events
	var events: Array = _native.update(seconds)
	var retired: Array[int] = _bodies.take_retired()
	for event: Dictionary in events:
		# A signal's receiver may have loaded another world.
		if receiver == _events:
			receiver.take(event)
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


func _on_piece_freeing(piece: TerrainPiece2D) -> void:
	if not _has_ground:
		return
	_events.forget(piece)
	if _id_of(piece) != 0:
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
