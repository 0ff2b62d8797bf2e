extends Suite
## Ground that comes loose.


func test_a_piece_falls_with_its_picture_and_settles() -> void:
	for place: Transform2D in [
		Transform2D.IDENTITY, Transform2D(0, Vector2(-2, 2), 0, Vector2(900, -50))
	]:
		var terrain: DestructibleTerrain2D = add_table()
		terrain.transform = place
		var made: Array[TerrainPiece2D] = []
		var endings: Array[int] = []
		terrain.piece_made.connect(made.append)
		terrain.piece_ended.connect(func(_piece: Node, how: int) -> void: endings.append(how))
		cut_post(terrain)
		await frames(90)
		check_equal(made.size(), 1, "the count of pieces")
		var piece: TerrainPiece2D = made[0]
		var resting: Vector2 = piece.global_position
		check_near(terrain.to_local(resting).y, 185, 1, "its height")
		check_near(piece.mass / absf(place.determinant()), 3000.0 / 1024, 0.15, "its mass")
		var end: Vector2 = resting + place.basis_xform(Vector2(48, -13))
		check_equal(collider_at(end), piece, "the collider at its end")
		check_equal(drawn_at(piece, end).a, 1.0, "the alpha at its end")
		check_equal(drawn_at(piece, end + Vector2(0, -8)).a, 0.0, "the alpha above it")
		await frames(150)
		check_equal(endings, [DestructibleTerrain2D.Ending.SETTLED], "how it ended")
		check(not is_instance_valid(piece), "its node is left")
		check_equal(collider_at(resting), terrain, "the collider where it lay")
		terrain.free()


func test_a_turned_piece_is_carved_where_it_is() -> void:
	var terrain: DestructibleTerrain2D = add_table()
	terrain.transform = Transform2D(0.4, Vector2(-1.5, 1.5), 0, Vector2(50, 50))
	cut_post(terrain)
	var piece: TerrainPiece2D = terrain.get_pieces()[0]
	piece.gravity_scale = 0
	piece.angular_velocity = 2
	await frames(20)
	piece.angular_velocity = 0
	await frames(2)
	var end: Vector2 = piece.to_global(Vector2(50, 0))
	terrain.carve_circle(end, 10)
	await frames(2)
	check_equal(collider_at(end), null, "the hole")
	check_equal(collider_at(piece.to_global(Vector2(-50, 0))), piece, "its other end")


func test_shattering_and_slicing_make_more_pieces() -> void:
	var terrain: DestructibleTerrain2D = add_table()
	cut_post(terrain)
	check(terrain.slice(terrain.get_pieces()[0], Vector2(300, 0), Vector2(300, 150)), "slicing")
	check_equal(terrain.get_pieces().size(), 2, "the count of halves")
	await frames(2)
	var half: TerrainPiece2D = terrain.get_pieces()[0]
	check(terrain.shatter(half, half.global_position, 6), "shattering")
	check(terrain.get_pieces().size() > 4, "there are few shards")
	await frames(90)
	for piece: TerrainPiece2D in terrain.get_pieces():
		check_near(piece.global_position.y, 180, 20, "a shard's height")


func test_a_fast_piece_does_not_pass_through_thin_ground() -> void:
	var solids: Array[Rect2i] = [Rect2i(0, 900, 512, 6), Rect2i(0, 20, 240, 8)]
	var terrain: DestructibleTerrain2D = add_terrain(picture(Vector2i(512, 1024), solids))
	terrain.settles = false
	for x: int in range(220, 20, -25):
		terrain.carve_circle(Vector2(x, 24), 7)
		await frames(1)
	await frames(150)
	check_equal(terrain.get_pieces().size(), 8, "the count of pieces")
	for piece: TerrainPiece2D in terrain.get_pieces():
		check_near(piece.position.y, 895, 5, "a piece's height")


func test_the_game_may_free_a_piece_at_any_time() -> void:
	for wait: int in [0, 5]:
		var terrain: DestructibleTerrain2D = add_table()
		cut_post(terrain)
		await frames(wait)
		terrain.get_pieces()[0].free()
		await frames(2)
		check_equal(terrain.get_pieces().size(), 0, "the count of pieces")
		check(terrain.load_from_bytes(terrain.save_to_bytes()), "loading")
		check_equal(terrain.get_pieces().size(), 0, "the count of saved pieces")
		terrain.free()


func test_past_the_budget_pieces_are_dust() -> void:
	var terrain: DestructibleTerrain2D = add_table()
	terrain.max_pieces = 0
	terrain.position = Vector2(1000, 0)
	var dust: Array[Vector3] = []
	terrain.dust_made.connect(
		func(at: Vector2, area: float) -> void: dust.append(Vector3(at.x, at.y, area))
	)
	cut_post(terrain)
	await frames(2)
	check_near(dust[0].distance_to(Vector3(1300, 85, dust[0].z)), 0, 1, "the dust's place")
	check_near(dust[0].z, 3000, 150, "its area")
