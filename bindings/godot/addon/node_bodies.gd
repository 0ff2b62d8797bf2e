@tool
extends RefCounted
## The half of the physics back end that deals with nodes. The library calls it.
##
## It converts between a terrain's px and global coordinates. A body is named by its instance id.

## The game is freeing a piece's node.
signal piece_freeing(piece: TerrainPiece2D)

## As BodyKind in the library.
enum Kind { DYNAMIC, KINEMATIC, FIXED }

## Godot finds no more shapes than this in one query.
const MOST_HITS: int = 2048
## A query takes time for each hit that it has room for.
const USUAL_HITS: int = 32

var _terrain: Node2D
var _space: RID
var _layer: int = 1
var _mask: int = 1
var _to_global: Transform2D
var _to_pixels: Transform2D
## The terrain's scale and skew, without its rotation and position.
var _stretch: Transform2D
## It is -1 if the terrain is mirrored, so that angles run the other way.
var _handedness: float = 1.0
var _query: PhysicsShapeQueryParameters2D = PhysicsShapeQueryParameters2D.new()
var _query_box: RectangleShape2D = RectangleShape2D.new()
## Godot has no list of the bodies or the joints in a space.
var _rigid_bodies: Dictionary[int, RigidBody2D] = {}
var _joints: Dictionary[int, Joint2D] = {}
var _pieces: Dictionary[int, TerrainPiece2D] = {}
var _retired: Array[int] = []


func _init(terrain: Node2D = null) -> void:
	_terrain = terrain
	_query.shape = _query_box


## Call it whenever one of these changes.
func place(space: RID, to_global: Transform2D, layer: int, mask: int) -> void:
	var stretch: Transform2D = Transform2D(to_global.x, to_global.y, Vector2.ZERO).rotated(
		-to_global.get_rotation()
	)
	var is_stretched: bool = not stretch.is_equal_approx(_stretch)
	_space = space
	_layer = layer
	_mask = mask
	_to_global = to_global
	_to_pixels = to_global.affine_inverse()
	_handedness = signf(to_global.determinant())
	if is_stretched:
		_stretch = stretch
	for piece: TerrainPiece2D in _pieces.values():
		piece.collision_layer = layer
		piece.collision_mask = mask
		if is_stretched:
			piece.stretch = stretch


## Starts to list the bodies and joints of a tree. Call [method leave_tree] before another.
func enter_tree(tree: SceneTree) -> void:
	tree.node_added.connect(_note)
	tree.node_removed.connect(_forget)
	for type: String in ["RigidBody2D", "Joint2D"]:
		for node: Node in tree.root.find_children("*", type, true, false):
			_note(node)


func leave_tree(tree: SceneTree) -> void:
	tree.node_added.disconnect(_note)
	tree.node_removed.disconnect(_forget)
	_rigid_bodies.clear()
	_joints.clear()


## The live pieces, oldest first.
func get_pieces() -> Array[TerrainPiece2D]:
	return _pieces.values()


## The pieces that have ended since the last call. Their nodes stay for the signals that name them.
func take_retired() -> Array[int]:
	var retired: Array[int] = _retired
	_retired = []
	return retired


static func free_pieces(ids: Array[int]) -> void:
	for id: int in ids:
		var piece: TerrainPiece2D = instance_from_id(id)
		if piece != null:
			piece.hide()
			piece.queue_free()


func create_piece(position: Vector2, angle: float, is_awake: bool) -> int:
	var piece: TerrainPiece2D = TerrainPiece2D.new()
	piece.top_level = true
	piece.transform = _to_global_pose(position, angle)
	piece.stretch = _stretch
	piece.collision_layer = _layer
	piece.collision_mask = _mask
	piece.center_of_mass_mode = RigidBody2D.CENTER_OF_MASS_MODE_CUSTOM
	piece.sleeping = not is_awake
	# Or a fast shard would pass through thin ground, or stick between two polygons.
	piece.continuous_cd = RigidBody2D.CCD_MODE_CAST_RAY
	# A node at the top level inherits nothing of how it is drawn.
	piece.material = _terrain.material
	piece.modulate = _terrain.modulate
	piece.texture_filter = _terrain.texture_filter
	piece.z_index = _terrain.z_index
	piece.freeing.connect(piece_freeing.emit)
	_pieces[piece.get_instance_id()] = piece
	_terrain.add_child(piece)
	return piece.get_instance_id()


func retire_piece(id: int) -> void:
	PhysicsServer2D.body_set_space(_pieces[id].get_rid(), RID())
	_pieces.erase(id)
	_retired.append(id)


## A piece has one friction and one bounce, which are those of its first polygon.
func add_polygon(id: int, points: PackedVector2Array, friction: float, bounce: float) -> int:
	var piece: TerrainPiece2D = _pieces[id]
	if piece.physics_material_override == null:
		var surface: PhysicsMaterial = PhysicsMaterial.new()
		surface.friction = friction
		surface.bounce = bounce
		piece.physics_material_override = surface
	return piece.add_polygon(points) + 1  # The library takes 0 for no shape.


func remove_polygon(id: int, shape: int) -> void:
	_pieces[id].remove_polygon(shape - 1)


func exists(id: int) -> bool:
	return instance_from_id(id) is PhysicsBody2D


## [position, velocity, spin, the way to its centre of mass, is awake, is enabled, kind]
func state_of(id: int) -> Array:
	var body: PhysicsBody2D = instance_from_id(id)
	var position: Vector2 = _to_pixels * body.global_position
	var is_enabled: bool = PhysicsServer2D.body_get_space(body.get_rid()).is_valid()
	var rigid: RigidBody2D = body as RigidBody2D
	if rigid == null or rigid.freeze:
		var is_kinematic: bool = body is CharacterBody2D or body is AnimatableBody2D
		var kind: Kind = Kind.KINEMATIC if is_kinematic else Kind.FIXED
		return [position, Vector2.ZERO, 0.0, Vector2.ZERO, true, is_enabled, kind]
	return [
		position,
		_to_pixels.basis_xform(rigid.linear_velocity),
		_handedness * rigid.angular_velocity,
		_to_pixels.basis_xform(rigid.global_transform.basis_xform(rigid.center_of_mass)),
		not rigid.sleeping,
		is_enabled,
		Kind.DYNAMIC
	]


func rotation_of(id: int) -> float:
	var body: PhysicsBody2D = instance_from_id(id)
	return _handedness * (body.global_rotation - _to_global.get_rotation())


func box_of(id: int) -> Rect2:
	var body: PhysicsBody2D = instance_from_id(id)
	var to_pixels: Transform2D = _to_pixels * body.global_transform
	if _pieces.has(id):
		return to_pixels * _pieces[id].get_bounds()
	var box: Rect2 = Rect2(to_pixels.origin, Vector2.ZERO)
	for shape_owner: int in body.get_shape_owners():
		var placed: Transform2D = to_pixels * body.shape_owner_get_transform(shape_owner)
		for index: int in body.shape_owner_get_shape_count(shape_owner):
			box = box.merge(placed * body.shape_owner_get_shape(shape_owner, index).get_rect())
	return box


## Each part is [points, radius]. A body that does not collide with the ground has none.
func parts_of(id: int) -> Array[Array]:
	var body: PhysicsBody2D = instance_from_id(id)
	var parts: Array[Array] = []
	if body.collision_mask & _layer == 0:
		return parts
	var to_pixels: Transform2D = _to_pixels * body.global_transform
	for shape_owner: int in body.get_shape_owners():
		if body.is_shape_owner_disabled(shape_owner):
			continue
		var placed: Transform2D = to_pixels * body.shape_owner_get_transform(shape_owner)
		for index: int in body.shape_owner_get_shape_count(shape_owner):
			_add_parts(parts, body.shape_owner_get_shape(shape_owner, index), placed)
	return parts


func set_place(id: int, position: Vector2, angle: float) -> void:
	var body: PhysicsBody2D = instance_from_id(id)
	var pose: Transform2D = _to_global_pose(position, angle)
	body.global_transform = pose.scaled_local(body.global_scale)
	body.force_update_transform()
	body.reset_physics_interpolation()


func set_motion(id: int, velocity: Vector2, spin: float) -> void:
	var rigid: RigidBody2D = instance_from_id(id) as RigidBody2D
	if rigid != null:
		rigid.linear_velocity = _to_global.basis_xform(velocity)
		rigid.angular_velocity = _handedness * spin


func set_mass(id: int, mass: float, centre: Vector2, inertia: float) -> void:
	var piece: TerrainPiece2D = _pieces[id]
	var area_scale: float = absf(_stretch.determinant())
	var moved: Vector2 = piece.transform.basis_xform(_stretch * centre - piece.center_of_mass)
	piece.mass = mass * area_scale
	piece.inertia = inertia * area_scale * area_scale
	piece.center_of_mass = _stretch * centre
	if piece.angular_velocity != 0:
		piece.linear_velocity -= piece.angular_velocity * moved.orthogonal()


func set_asleep(id: int, is_asleep: bool) -> void:
	var rigid: RigidBody2D = instance_from_id(id) as RigidBody2D
	if rigid != null:
		rigid.sleeping = is_asleep


func set_enabled(id: int, is_enabled: bool) -> void:
	var body: PhysicsBody2D = instance_from_id(id)
	if body.is_inside_tree():
		var space: RID = body.get_world_2d().space if is_enabled else RID()
		PhysicsServer2D.body_set_space(body.get_rid(), space)


## Queries then spend no time on these bodies, which are the ground's own.
func pass_over(bodies: Array) -> void:
	_query.exclude = Array(bodies, TYPE_RID, &"", null)


func bodies_in(low: Vector2, high: Vector2) -> PackedInt64Array:
	var found: PackedInt64Array = []
	if not _space.is_valid():
		return found
	var space: PhysicsDirectSpaceState2D = PhysicsServer2D.space_get_direct_state(_space)
	_query_box.size = high - low
	_query.transform = _to_global.translated_local((low + high) / 2)
	var hits: Array[Dictionary] = space.intersect_shape(_query, USUAL_HITS)
	if hits.size() == USUAL_HITS:
		hits = space.intersect_shape(_query, MOST_HITS)
	for hit: Dictionary in hits:
		if hit["collider"] is PhysicsBody2D:
			var id: int = hit["collider_id"]
			found.append(id)
	return found


func moving_bodies() -> PackedInt64Array:
	var moving: PackedInt64Array = []
	for id: int in _rigid_bodies:
		var body: RigidBody2D = _rigid_bodies[id]
		if body.sleeping or body.freeze:
			continue
		if PhysicsServer2D.body_get_space(body.get_rid()) == _space:
			moving.append(id)
	return moving


func bodies_jointed_to(id: int) -> PackedInt64Array:
	var others: PackedInt64Array = []
	for joint: Joint2D in _joints.values():
		var ends: Array[Node] = [
			joint.get_node_or_null(joint.node_a), joint.get_node_or_null(joint.node_b)
		]
		if not ends.has(instance_from_id(id)):
			continue
		for end: Node in ends:
			if end is RigidBody2D and end.get_instance_id() != id:
				others.append(end.get_instance_id())
	return others


func _note(node: Node) -> void:
	if node is RigidBody2D:
		_rigid_bodies[node.get_instance_id()] = node
	elif node is Joint2D:
		_joints[node.get_instance_id()] = node


func _forget(node: Node) -> void:
	_rigid_bodies.erase(node.get_instance_id())
	_joints.erase(node.get_instance_id())


func _to_global_pose(position: Vector2, angle: float) -> Transform2D:
	return Transform2D(_to_global.get_rotation() + _handedness * angle, _to_global * position)


## Rays and boundaries have no inside, and give no part.
static func _add_parts(parts: Array[Array], shape: Shape2D, placed: Transform2D) -> void:
	var points: PackedVector2Array = []
	var radius: float = 0.0
	var box: Rect2 = shape.get_rect()
	if shape is CircleShape2D or shape is CapsuleShape2D:
		radius = box.size.x / 2
		points.append(Vector2(0, box.position.y + radius))
		if box.size.y > box.size.x:
			points.append(Vector2(0, box.end.y - radius))
	elif shape is RectangleShape2D:
		points = [box.position, box.end * Vector2(1, -1), box.end, box.end * Vector2(-1, 1)]
	elif shape is ConvexPolygonShape2D:
		points = (shape as ConvexPolygonShape2D).points
	elif shape is SegmentShape2D:
		points = [(shape as SegmentShape2D).a, (shape as SegmentShape2D).b]
	elif shape is ConcavePolygonShape2D:
		var ends: PackedVector2Array = placed * (shape as ConcavePolygonShape2D).segments
		for first: int in range(0, ends.size(), 2):
			parts.append([ends.slice(first, first + 2), 0.0])
	if not points.is_empty():
		parts.append([placed * points, radius * sqrt(absf(placed.determinant()))])
