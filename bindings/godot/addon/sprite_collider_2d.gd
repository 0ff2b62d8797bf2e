@tool
class_name SpriteCollider2D
extends Node2D
## Gives its parent, a body or an area, the shape of a sprite, with its holes.
##
## It follows the sprite's frame, flips, offset and transform. Each frame is baked once.

const Images := preload("images.gd")

## The library's Emit::polygons.
const EMIT_POLYGONS: int = 4
## It follows the sprite after the game's own scripts have changed that.
const LATE_PRIORITY: int = 1000

## A Sprite2D or an AnimatedSprite2D. Unset, it is the first that the parent has.
@export var sprite: Node2D
## The most vertices of each outline or hole. 0 sets no limit.
@export_range(0, 64, 1, "or_greater") var max_points: int = 0:
	set(value):
		max_points = value
		rebake()
## Moves the outline out, or in if it is negative.
@export_range(-16, 16, 0.25, "or_less", "or_greater", "suffix:px") var grow: float = 0.0:
	set(value):
		grow = value
		rebake()
## How far the outline may be from the picture's edge.
@export_range(0, 8, 0.05, "suffix:px") var epsilon: float = 1.0:
	set(value):
		epsilon = value
		rebake()
## Pixels that are more opaque than this are solid.
@export_range(0, 1, 0.01) var alpha_threshold: float = 0.5:
	set(value):
		alpha_threshold = value
		rebake()
@export var disabled: bool = false

var _body: CollisionObject2D
var _shape_owner: int
## By [texture, region].
var _baked: Dictionary[Array, Array] = {}
var _frame: Array = []
var _shapes: Array = []
## From the frame's px to the body's coordinates.
var _placed: Transform2D


func _init() -> void:
	process_priority = LATE_PRIORITY
	process_physics_priority = LATE_PRIORITY


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_PARENTED:
			_body = get_parent() as CollisionObject2D
			if _body != null:
				_shape_owner = _body.create_shape_owner(self)
				_body.shape_owner_set_transform(_shape_owner, _placed)
		NOTIFICATION_UNPARENTED:
			if _body != null:
				_body.remove_shape_owner(_shape_owner)
			_body = null
			_frame = []
			_shapes = []
		NOTIFICATION_READY:
			set_process_internal(true)
			set_physics_process_internal(true)
			follow_sprite()
		NOTIFICATION_INTERNAL_PROCESS, NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
			follow_sprite()


func _get_configuration_warnings() -> PackedStringArray:
	if _body == null:
		return ["Its parent must be a body or an Area2D."]
	if _find_sprite() == null:
		return ["Give it a Sprite2D or an AnimatedSprite2D, or put one beside it."]
	return []


func _draw() -> void:
	if not (Engine.is_editor_hint() or get_tree().debug_collisions_hint):
		return
	var color: Color = ProjectSettings.get_setting("debug/shapes/collision/shape_color")
	draw_set_transform_matrix(transform.affine_inverse() * _placed)
	for shape: ConvexPolygonShape2D in _shapes:
		draw_colored_polygon(shape.points, color)


## Forgets the baked frames. Call it after drawing into the sprite's texture.
func rebake() -> void:
	_baked.clear()
	_frame = [null]


## Brings the shapes up to date now. It happens by itself in each frame.
func follow_sprite() -> void:
	if _body == null:
		return
	var shown: Node2D = _find_sprite()
	var frame: Array = _frame_of(shown) if shown != null and not disabled else []
	if frame != _frame:
		_frame = frame
		_shapes = _shapes_of(frame)
		_body.shape_owner_clear_shapes(_shape_owner)
		for shape: ConvexPolygonShape2D in _shapes:
			_body.shape_owner_add_shape(_shape_owner, shape)
		queue_redraw()
	if frame.is_empty():
		return
	var region: Rect2i = frame[1]
	var placed: Transform2D = _to_body(shown) * _to_sprite(shown, region.size)
	if not placed.is_equal_approx(_placed):
		_placed = placed
		_body.shape_owner_set_transform(_shape_owner, placed)
		queue_redraw()


func _find_sprite() -> Node2D:
	if is_instance_valid(sprite):
		return sprite
	for sibling: Node in _body.get_children():
		if sibling is Sprite2D or sibling is AnimatedSprite2D:
			return sibling
	return null


## [texture, region], or nothing if no picture is shown.
static func _frame_of(shown: Node2D) -> Array:
	var still: Sprite2D = shown as Sprite2D
	if still != null and still.texture != null:
		var sheet: Rect2 = Rect2(Vector2.ZERO, still.texture.get_size())
		if still.region_enabled:
			sheet = still.region_rect
		var size: Vector2 = sheet.size / Vector2(still.hframes, still.vframes)
		return [still.texture, Rect2i(sheet.position + size * Vector2(still.frame_coords), size)]
	var animated: AnimatedSprite2D = shown as AnimatedSprite2D
	var frames: SpriteFrames = animated.sprite_frames if animated != null else null
	if frames == null or not frames.has_animation(animated.animation):
		return []
	var texture: Texture2D = frames.get_frame_texture(animated.animation, animated.frame)
	return [texture, Rect2i(Vector2i.ZERO, texture.get_size())] if texture != null else []


func _shapes_of(frame: Array) -> Array:
	if frame.is_empty():
		return []
	if not _baked.has(frame):
		var texture: Texture2D = frame[0]
		var region: Rect2i = frame[1]
		_baked[frame] = _bake(Images.of_texture(texture), region)
	return _baked[frame]


func _bake(sheet: Image, region: Rect2i) -> Array[ConvexPolygonShape2D]:
	const OPAQUE: float = 255.0
	var shapes: Array[ConvexPolygonShape2D] = []
	if sheet == null or not region.has_area():
		return shapes
	var options: Dictionary = {
		"emit": EMIT_POLYGONS,
		"outline": "sharp",
		"level": alpha_threshold * OPAQUE,
		"epsilon": epsilon,
		"max_points": max_points,
		"grow": grow,
	}
	var baked: Dictionary = IsohullNative.new().bake(sheet.get_region(region), options)
	for points: PackedVector2Array in baked.get("polygons", []):
		var shape: ConvexPolygonShape2D = ConvexPolygonShape2D.new()
		shape.points = points
		shapes.append(shape)
	return shapes


## Global transforms would do, but far from the origin their rounding would move the shapes.
func _to_body(shown: Node2D) -> Transform2D:
	if _body.is_ancestor_of(shown):
		return shown.get_relative_transform_to_parent(_body)
	return _body.global_transform.affine_inverse() * shown.global_transform


## Both kinds of sprite have these four properties.
static func _to_sprite(shown: Node2D, size: Vector2) -> Transform2D:
	var corner: Vector2 = shown.get("offset")
	if shown.get("centered"):
		corner -= size / 2
	var flip: Vector2 = Vector2(-1 if shown.get("flip_h") else 1, -1 if shown.get("flip_v") else 1)
	return Transform2D.IDENTITY.translated(-size / 2).scaled(flip).translated(corner + size / 2)
