@tool
extends RefCounted
## Turns the events of one scene into new pictures and signals.

signal ground_changed(area: Rect2i)
signal piece_made(piece: TerrainPiece2D)
## [param how] is a [enum DestructibleTerrain2D.Ending].
signal piece_ended(piece: TerrainPiece2D, how: int)
signal dust_made(at: Vector2, area: float)
signal body_buried(body: PhysicsBody2D)

## As SceneEvent::Kind in the library.
enum EventKind { GROUND, MADE, CHANGED, BROKEN, SETTLED, REMOVED, DUST, BURIED }

const CellPicture := preload("cell_picture.gd")

var _native: IsohullNative
var _picture: CellPicture
var _pieces: Dictionary[int, TerrainPiece2D] = {}


## [param picture] is that of the ground.
func _init(native: IsohullNative, picture: CellPicture) -> void:
	_native = native
	_picture = picture


## A piece that the game has freed gets no more signals.
func forget(piece: TerrainPiece2D) -> void:
	if _pieces.get(piece.id) == piece:
		_pieces.erase(piece.id)


func take(event: Dictionary) -> void:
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
			dust_made.emit(_picture.to_global(at), event["size"])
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
