extends SceneTree
## Run in the demo's project, it fires a few shots, and says what became of them.

const SHOTS: Array[Vector2] = [
	Vector2(-110, -85), Vector2(-150, -135), Vector2(150, -185), Vector2(-190, -215)
]
const FRAMES_FOR_A_SHOT: int = 120


func _initialize() -> void:
	var scene: PackedScene = load("res://game.tscn")
	var game: Node = scene.instantiate()
	root.add_child(game)
	await physics_frame
	var terrain: DestructibleTerrain2D = game.get("terrain")
	var tanks: Array = game.get("tanks")
	var messages: Array[PackedByteArray] = []
	terrain.edited.connect(messages.append)
	await _wait()
	for shot: Vector2 in SHOTS:
		var tank: Node2D = tanks[game.get("turn")]
		game.call("fire", tank.position + shot)
		await _wait()
	var stands: Callable = func(tank: CharacterBody2D) -> bool: return tank.is_on_floor()
	print("%d edits, %d tanks stand" % [messages.size(), tanks.filter(stands).size()])
	quit()


func _wait() -> void:
	for frame: int in FRAMES_FOR_A_SHOT:
		await physics_frame
