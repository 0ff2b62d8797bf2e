extends SceneTree
## Loads the scene that is named after "--", and writes its bodies' polygons beside it as JSON.


func _initialize() -> void:
	var path: String = OS.get_cmdline_user_args()[0]
	var packed: PackedScene = load(path)
	var scene: Node = packed.instantiate()
	var bodies: Dictionary[String, Array] = {}
	for body: StaticBody2D in [scene] if scene is StaticBody2D else scene.get_children():
		var shapes: Array[Dictionary] = []
		for shape_owner: int in body.get_shape_owners():
			var node: CollisionPolygon2D = body.shape_owner_get_owner(shape_owner)
			var points: Array[Array] = []
			for point: Vector2 in node.polygon:
				points.append([node.position.x + point.x, node.position.y + point.y])
			var parts: int = body.shape_owner_get_shape_count(shape_owner)
			shapes.append({"points": points, "parts": parts})
		bodies[body.get_meta("frame", "")] = shapes
	FileAccess.open(path + ".json", FileAccess.WRITE).store_string(JSON.stringify(bodies))
	scene.free()
	quit()
