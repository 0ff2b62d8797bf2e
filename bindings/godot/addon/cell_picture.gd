@tool
extends Node2D
## Draws the ground or a piece. Godot uploads only whole textures, so each square cell has its own.

const CELL: int = 128
## Each texture has this much of its neighbours, so that filtering shows no seam.
const BORDER: int = 1

## How many textures have been uploaded.
var uploads: int = 0

var _native: IsohullNative
var _piece_id: int
var _bounds: Rect2i
var _sprites: Dictionary[Vector2i, Sprite2D] = {}
var _stale: Dictionary[Vector2i, bool] = {}


## [param piece_id] is 0 for the ground.
func _init(native: IsohullNative = null, piece_id: int = 0, bounds: Rect2i = Rect2i()) -> void:
	_native = native
	_piece_id = piece_id
	_bounds = bounds
	use_parent_material = true


## Notes that these px have changed.
func mark(area: Rect2i) -> void:
	var seen: Rect2i = area.grow(BORDER).intersection(_bounds)
	if not seen.has_area():
		return
	var first: Vector2i = _cell_at(seen.position)
	var last: Vector2i = _cell_at(seen.end - Vector2i.ONE)
	for row: int in range(first.y, last.y + 1):
		for column: int in range(first.x, last.x + 1):
			_stale[Vector2i(column, row)] = true


## Uploads the cells that were marked.
func refresh() -> void:
	for cell: Vector2i in _stale:
		_upload(cell)
	_stale.clear()


## Frees the textures of ground that is no longer in memory.
func drop_unloaded() -> void:
	for cell: Vector2i in _sprites.keys():
		if not _native.is_loaded(Rect2(_area_of(cell)).get_center()):
			_drop(cell)


func _cell_at(pixel: Vector2i) -> Vector2i:
	return Vector2i((Vector2(pixel) / CELL).floor())


func _area_of(cell: Vector2i) -> Rect2i:
	return Rect2i(cell * CELL, Vector2i(CELL, CELL)).intersection(_bounds)


func _upload(cell: Vector2i) -> void:
	var area: Rect2i = _area_of(cell)
	var read: Rect2i = area.grow(BORDER).intersection(_bounds)
	var texels: PackedByteArray = _native.read_texels(_piece_id, read)
	if texels.is_empty():
		_drop(cell)
		return
	uploads += 1
	var image: Image = Image.create_from_data(
		read.size.x, read.size.y, false, Image.FORMAT_RGBA8, texels
	)
	if _sprites.has(cell):
		var texture: ImageTexture = _sprites[cell].texture
		texture.update(image)
		return
	var sprite: Sprite2D = Sprite2D.new()
	sprite.texture = ImageTexture.create_from_image(image)
	sprite.centered = false
	sprite.position = area.position
	sprite.region_enabled = true
	sprite.region_rect = Rect2(area.position - read.position, area.size)
	sprite.use_parent_material = true
	_sprites[cell] = sprite
	add_child(sprite)


func _drop(cell: Vector2i) -> void:
	if _sprites.has(cell):
		_sprites[cell].free()
		_sprites.erase(cell)
