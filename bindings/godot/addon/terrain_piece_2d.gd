@tool
class_name TerrainPiece2D
extends RigidBody2D
## Ground that has come loose from a [DestructibleTerrain2D], which makes and frees these nodes.
##
## Push it as any rigid body. Freeing it takes it away for good.

## The game is freeing it.
signal freeing(piece: TerrainPiece2D)

const CellPicture := preload("cell_picture.gd")

## It is the same for all players who make the same edits, and saves keep it.
var id: int = 0

## From its px to its own coordinates. A rigid body cannot be scaled, so its shapes are.
var stretch: Transform2D = Transform2D.IDENTITY:
	set(value):
		stretch = value
		_bounds = Rect2()
		for shape_owner: int in get_shape_owners():
			shape_owner_set_transform(shape_owner, stretch)
		if _picture != null:
			_picture.transform = stretch.translated_local(-_pivot)

var _picture: CellPicture
var _pivot: Vector2
var _bounds: Rect2


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		freeing.emit(self)


## Gives the number of its shape owner.
func add_polygon(points: PackedVector2Array) -> int:
	var shape: ConvexPolygonShape2D = ConvexPolygonShape2D.new()
	shape.points = points
	var shape_owner: int = create_shape_owner(self)
	shape_owner_set_transform(shape_owner, stretch)
	shape_owner_add_shape(shape_owner, shape)
	_bounds = Rect2()
	return shape_owner


func remove_polygon(shape_owner: int) -> void:
	remove_shape_owner(shape_owner)
	_bounds = Rect2()


## A box round its shapes, in its own coordinates.
func get_bounds() -> Rect2:
	if not _bounds.has_area():
		for shape_owner: int in get_shape_owners():
			var box: Rect2 = stretch * shape_owner_get_shape(shape_owner, 0).get_rect()
			_bounds = _bounds.merge(box) if _bounds.has_area() else box
	return _bounds


## [param pivot] is the place in [param frame] at which its origin lies.
func start_drawing(native: IsohullNative, frame: Rect2i, pivot: Vector2) -> void:
	_pivot = pivot
	_picture = CellPicture.new(native, id, frame)
	_picture.transform = stretch.translated_local(-pivot)
	add_child(_picture, false, INTERNAL_MODE_FRONT)
	redraw(frame)


func redraw(area: Rect2i) -> void:
	_picture.mark(area)
	_picture.refresh()
