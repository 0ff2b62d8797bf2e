@tool
extends RefCounted
## The operations and brushes of edits, in the form that the library takes. A brush is given in
## global coordinates, with the global transform of its terrain.

## Where the node is stretched, a circle is a polygon of this many corners in its px.
const ROUND_CORNERS: int = 64


static func carve(power: int) -> Dictionary:
	return {"op": "carve", "power": power}


static func fill(color: Color, material_id: int) -> Dictionary:
	return {"op": "fill", "colour": color.clamp().to_rgba32(), "material": material_id}


static func paint(color: Color) -> Dictionary:
	return {"op": "paint", "colour": color.clamp().to_rgba32()}


static func polygon_brush(placed: Transform2D, points: PackedVector2Array) -> Dictionary:
	return {"shape": "polygon", "points": placed.affine_inverse() * points}


static func round_brush(
	placed: Transform2D, from: Vector2, to: Vector2, radius: float
) -> Dictionary:
	if not placed.is_conformal() and radius > 0:
		var points: PackedVector2Array = []
		for corner: int in ROUND_CORNERS:
			var way: Vector2 = Vector2.from_angle(TAU * corner / ROUND_CORNERS)
			points.append((to if way.dot(to - from) > 0 else from) + way * radius)
		return polygon_brush(placed, points)
	var start: Vector2 = placed.affine_inverse() * from
	var brush: Dictionary = {
		"shape": "circle", "x": start.x, "y": start.y, "radius": radius / placed.x.length()
	}
	if to != from:
		var end: Vector2 = placed.affine_inverse() * to
		brush.merge({"shape": "capsule", "x2": end.x, "y2": end.y}, true)
	return brush
