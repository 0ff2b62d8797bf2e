extends Suite
## Saves, other players, recipes and streaming. tests/godot_test.py writes the files in res://given.


func test_a_save_holds_the_ground_and_the_pieces() -> void:
	const PATH: String = "res://given/saved.ihw"
	var terrain: DestructibleTerrain2D = add_table()
	terrain.fill_circle(Vector2(700, 200), 30, Color.BLUE)
	cut_post(terrain)
	await frames(10)
	var piece: TerrainPiece2D = terrain.get_pieces()[0]
	var wanted: Array = [terrain.get_state_hash(), piece.id, piece.position, piece.linear_velocity]
	check(terrain.save_world(PATH), "the first save failed")
	check(terrain.save_world(PATH), "a save over it failed")
	terrain.free()
	var loaded: DestructibleTerrain2D = DestructibleTerrain2D.new()
	loaded.world_file = PATH
	add_child(loaded)
	piece = loaded.get_pieces()[0]
	var found: Array = [loaded.get_state_hash(), piece.id, piece.position, piece.linear_velocity]
	check_equal(str(found), str(wanted), "what was loaded")
	await frames(60)
	check_near(piece.position.y, 185, 2, "the piece's height")
	check_equal(drawn_at(loaded, Vector2(700, 180)), Color.BLUE, "the fill")
	loaded.carve_circle(Vector2(700, 200), 50)
	check(loaded.load_world(PATH), "loading again")
	check_equal(loaded.get_state_hash(), wanted[0], "the hash after that")


func test_players_stay_equal_by_edits_and_joins() -> void:
	var server: DestructibleTerrain2D = add_table()
	var client: DestructibleTerrain2D = add_table()
	client.position.x = 5000
	server.edited.connect(client.apply_edit)
	server.carve_line(Vector2(10.3, 210), Vector2(200, 260.7), 17.1)
	server.paint_circle(Vector2(500, 210), 40, Color(1, 0, 0, 0.5))
	cut_post(server)
	check_equal(client.get_state_hash(), server.get_state_hash(), "the client's hash")
	var piece: TerrainPiece2D = server.get_pieces()[0]
	piece.linear_velocity.x = 200
	await frames(10)
	var twin: TerrainPiece2D = client.get_piece(piece.id)
	client.set_piece_state(twin, server.get_piece_state(piece))
	await frames(10)
	check_near(twin.position.x - 5000, piece.position.x, 0.1, "the client's piece")
	for only_changes: bool in [false, true]:
		var joiner: DestructibleTerrain2D = add_table()
		joiner.position.x = -5000
		check(joiner.apply_join(server.encode_join(only_changes)), "joining")
		check_equal(joiner.get_state_hash(), server.get_state_hash(), "the joiner's hash")
		check_equal(joiner.get_pieces()[0].id, piece.id, "the joiner's piece")
		joiner.free()


func test_a_join_may_hold_only_the_changes() -> void:
	var server: DestructibleTerrain2D = add_terrain(preload("res://island.png"))
	server.carve_circle(Vector2(420, 250), 20)
	var sizes: Array[int] = [server.encode_join(true).size(), server.encode_join().size()]
	check(sizes[0] * 4 < sizes[1], "the sizes are %s" % [sizes])


func test_a_file_from_the_command_line_equals_its_recipe() -> void:
	var hashes: Array[int] = []
	for source: Array in [
		["world_file", "res://given/island.ihw"], ["recipe", "res://recipes/island.json"]
	]:
		var terrain: DestructibleTerrain2D = add_terrain(null)
		terrain.recipe_seed = 7
		terrain.recipe_bounds = Rect2i(0, 0, 1024, 1024)
		terrain.set(str(source[0]), source[1])
		hashes.append(terrain.get_state_hash())
		terrain.free()
	check(hashes[0] != 0 and hashes[0] == hashes[1], "the hashes are %s" % [hashes])


func test_a_file_needs_no_scale_and_no_polygons() -> void:
	var outcomes: Array[String] = []
	for file: String in ["island", "unscaled"]:
		var terrain: DestructibleTerrain2D = add_terrain(null)
		check(terrain.load_world("res://given/%s.ihw" % file), "loading " + file)
		terrain.fill_line(Vector2(0, 20), Vector2(200, 20), 10)
		terrain.carve_circle(Vector2(50, 20), 20)
		check(terrain.load_from_bytes(terrain.save_to_bytes()), "loading its save")
		await frames(2)
		check_equal(collider_at(Vector2(10, 20)), terrain, "the collider")
		outcomes.append(str([terrain.get_state_hash(), terrain.get_pieces()[0].mass]))
		terrain.free()
	check_equal(outcomes[1], outcomes[0], "the ground, and the mass of the piece")


func test_a_huge_world_streams_round_the_camera() -> void:
	var terrain: DestructibleTerrain2D = add_terrain(null)
	terrain.recipe = "res://given/flat.json"  # Its floor is at y = 300, and a picture stands on it.
	terrain.recipe_bounds = Rect2i(0, 0, 65536, 8192)
	var camera: Camera2D = Camera2D.new()
	add_child(camera)
	camera.position = Vector2(1000, 300)
	var ball: RigidBody2D = add_ball(Vector2(30000, 280))
	await frames(30)
	terrain.carve_circle(Vector2(1000, 400), 30)
	check_equal(collider_at(Vector2(1100, 400)), terrain, "the ground in view")
	check_equal(collider_at(Vector2(30000, 400)), null, "the ground far away")
	check_near(ball.position.y, 280, 5, "the height of a ball that waits")
	camera.position.x = 30000
	await frames(60)
	check_equal(collider_at(Vector2(1100, 400)), null, "the ground that was left")
	check_equal(drawn_at(terrain, Vector2(1100, 400)).a, 0.0, "its alpha")
	check_equal(drawn_at(terrain, Vector2(30000, 400)).a, 1.0, "the alpha in view")
	check_near(ball.position.y, 290, 1, "the ball's height")
	terrain.follow(ball)
	camera.position.x = 1000
	await frames(5)
	check_equal(collider_at(Vector2(30000, 400)), terrain, "the ground under a followed ball")
	check_equal(collider_at(Vector2(1000, 400)), null, "the crater")
	check_equal(drawn_at(terrain, Vector2(1000, 400)).a, 0.0, "the crater's alpha")
	check_equal(drawn_at(terrain, Vector2(1100, 400)).a, 1.0, "the alpha beside it")
	ball.free()
	await frames(2)
	check_equal(collider_at(Vector2(30000, 400)), null, "the ground once the ball is gone")
