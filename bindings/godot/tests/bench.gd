extends SceneTree
## Times the same craters, with their colliders, by isohull and by BitMap.opaque_to_polygons.
##
## The picture's path follows "--". Both sides work on tiles of 128 px, and redo only those that a
## crater touches. Neither draws. isohull also carves the colours, and looks for loose ground.

const TILE: int = 128
const TILE_SIZE: Vector2i = Vector2i(TILE, TILE)
const RADIUS: int = 24
const CRATERS: int = 100
const ROUNDS: int = 5

var _image: Image


func _initialize() -> void:
	_image = Image.load_from_file(OS.get_cmdline_user_args()[0])
	await physics_frame
	var craters: Array[Vector2i] = _choose_craters()
	var ours: Array[int] = []
	var theirs: Array[int] = []
	var clearing: Array[int] = []
	for round_number: int in ROUNDS:
		_time_isohull(craters, ours)
		_time_godot(craters, theirs, clearing)
	print("isohull: %d us a crater" % _median(ours))
	print("Godot: %d us, after %d us to clear the bits" % [_median(theirs), _median(clearing)])
	print("isohull is %.1f times as fast" % (float(_median(theirs)) / _median(ours)))
	quit()


static func _median(times: Array[int]) -> int:
	times.sort()
	return times[times.size() >> 1]


func _add_terrain() -> DestructibleTerrain2D:
	var terrain: DestructibleTerrain2D = DestructibleTerrain2D.new()
	terrain.texture = ImageTexture.create_from_image(_image)
	root.add_child(terrain)
	terrain.reset()
	return terrain


## Each is where a shell from straight above would land, after those before it.
func _choose_craters() -> Array[Vector2i]:
	var terrain: DestructibleTerrain2D = _add_terrain()
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	random.seed = 1
	var craters: Array[Vector2i] = []
	for shot: int in CRATERS:
		var at: Vector2i = Vector2i(random.randi_range(0, _image.get_width() - 1), 0)
		while at.y < _image.get_height() and not terrain.is_solid_at(at):
			at.y += 1
		if at.y < _image.get_height():
			terrain.carve_circle(at, RADIUS)
			craters.append(at)
	terrain.free()
	return craters


func _time_isohull(craters: Array[Vector2i], times: Array[int]) -> void:
	var terrain: DestructibleTerrain2D = _add_terrain()
	for at: Vector2i in craters:
		var start: int = Time.get_ticks_usec()
		terrain.carve_circle(at, RADIUS)
		times.append(Time.get_ticks_usec() - start)
		for piece: TerrainPiece2D in terrain.get_pieces():  # No time passes here for it to fall.
			piece.free()
	terrain.free()


func _time_godot(craters: Array[Vector2i], times: Array[int], clearing: Array[int]) -> void:
	var bitmaps: Dictionary[Vector2i, BitMap] = {}
	var bodies: Dictionary[Vector2i, StaticBody2D] = {}
	for y: int in range(0, _image.get_height(), TILE):
		for x: int in range(0, _image.get_width(), TILE):
			var corner: Vector2i = Vector2i(x, y)
			bitmaps[corner] = BitMap.new()
			var pixels: Image = _image.get_region(Rect2i(x, y, TILE, TILE))
			bitmaps[corner].create_from_image_alpha(pixels, 0.5)
			bodies[corner] = StaticBody2D.new()
			bodies[corner].position = corner
			root.add_child(bodies[corner])
			_set_colliders(bodies[corner], _trace(bitmaps[corner]))
	for at: Vector2i in craters:
		var reach: Rect2i = Rect2i(at, Vector2i.ZERO).grow(RADIUS)
		var near: Array[Vector2i] = bitmaps.keys().filter(
			func(corner: Vector2i) -> bool: return reach.intersects(Rect2i(corner, TILE_SIZE))
		)
		var start: int = Time.get_ticks_usec()
		var touched: Array[Vector2i] = []
		for corner: Vector2i in near:
			if _clear_bits(bitmaps[corner], at - corner):
				touched.append(corner)
		clearing.append(Time.get_ticks_usec() - start)
		start = Time.get_ticks_usec()
		for corner: Vector2i in touched:
			_set_colliders(bodies[corner], _trace(bitmaps[corner]))
		# As isohull does, this has the server take in the new shapes before the next step.
		PhysicsServer2D.body_apply_torque_impulse(bodies[Vector2i.ZERO].get_rid(), 0)
		times.append(Time.get_ticks_usec() - start)
	for body: StaticBody2D in bodies.values():
		body.free()


## Returns whether any was set.
static func _clear_bits(bitmap: BitMap, centre: Vector2i) -> bool:
	var has_changed: bool = false
	for y: int in range(maxi(centre.y - RADIUS, 0), mini(centre.y + RADIUS, TILE)):
		for x: int in range(maxi(centre.x - RADIUS, 0), mini(centre.x + RADIUS, TILE)):
			if bitmap.get_bit(x, y) and Vector2(x + 0.5, y + 0.5).distance_to(centre) < RADIUS:
				bitmap.set_bit(x, y, false)
				has_changed = true
	return has_changed


static func _trace(bitmap: BitMap) -> Array[PackedVector2Array]:
	return bitmap.opaque_to_polygons(Rect2i(0, 0, TILE, TILE), 1.0)


static func _set_colliders(body: StaticBody2D, outlines: Array[PackedVector2Array]) -> void:
	for old: Node in body.get_children():
		old.free()
	for outline: PackedVector2Array in outlines:
		var collider: CollisionPolygon2D = CollisionPolygon2D.new()
		collider.polygon = outline
		body.add_child(collider)
