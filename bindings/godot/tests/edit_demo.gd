@tool
extends SceneTree
## Run by the editor in the demo's project, it says what the terrain is like there.


func _initialize() -> void:
	while get_edited_scene_root() == null:
		await process_frame
	var terrain: DestructibleTerrain2D = get_edited_scene_root().get_node("Terrain")
	while terrain.find_children("*", "Sprite2D", true, false).is_empty():
		await process_frame
	var query: PhysicsPointQueryParameters2D = PhysicsPointQueryParameters2D.new()
	query.position = Vector2(420, 300)
	var hits: Array[Dictionary] = terrain.get_world_2d().direct_space_state.intersect_point(query)
	var saved: PackedScene = PackedScene.new()
	saved.pack(get_edited_scene_root())
	print("drawn, %d hit, %d nodes saved" % [hits.size(), saved.get_state().get_node_count()])
	quit()
