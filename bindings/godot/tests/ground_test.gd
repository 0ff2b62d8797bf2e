extends Suite
## The ground as Godot's physics meets it.


## Gives the least way that it made in one frame, and how many frames it met a wall.
func walk(shape: Shape2D, from: Vector2, speed: float, steps: int) -> Vector2:
	var walker: CharacterBody2D = CharacterBody2D.new()
	add_body(walker, shape, from)
	walker.floor_snap_length = 8
	var least: float = INF
	var walls: int = 0
	for falling: int in 30:
		await frames(1)
		walker.velocity = Vector2(0, 300)
		walker.move_and_slide()
	check(walker.is_on_floor(), "it did not land")
	for step: int in steps:
		await frames(1)
		var before: float = walker.position.x
		walker.velocity = Vector2(speed, walker.velocity.y + 980.0 / 60)
		walker.move_and_slide()
		least = minf(least, (walker.position.x - before) * signf(speed))
		walls += 1 if walker.is_on_wall() else 0
	walker.free()
	return Vector2(least, walls)


func test_characters_walk_over_seams_without_a_snag() -> void:
	const SIZE: Vector2i = Vector2i(1024, 400)
	var hills: Image = Image.create_empty(SIZE.x, SIZE.y, false, Image.FORMAT_RGBA8)
	for x: int in SIZE.x:
		var top: float = 256 + 24 * sin(x / 70.0)  # It crosses the seam at y = 256 too.
		hills.fill_rect(Rect2i(x, ceili(top), 1, SIZE.y), EARTH)
		hills.set_pixel(x, ceili(top) - 1, Color(EARTH, ceilf(top) - top))
	var flat: Texture2D = picture(SIZE, [Rect2i(0, 200, 1024, 200)])
	for texture: Texture2D in [flat, ImageTexture.create_from_image(hills)]:
		var terrain: DestructibleTerrain2D = add_terrain(texture)
		for x: int in range(40, SIZE.x, 57):  # Caves split the ground into many polygons.
			terrain.carve_circle(Vector2(x, 220 if texture == flat else 300), 9)
		for shape: Shape2D in [RectangleShape2D.new(), CapsuleShape2D.new(), CircleShape2D.new()]:
			for start: Vector2 in [Vector2(30, 240), Vector2(994, -240)]:
				var walked: Vector2 = await walk(shape, Vector2(start.x, 170), start.y, 235)
				check(walked.x > 3, "%s made only %s of 4 px in a frame" % [shape, walked.x])
				check_equal(walked.y, 0.0, "the count of walls that %s met" % shape)
		terrain.free()


func test_a_wall_stops_the_same_walk() -> void:
	add_plain().fill_circle(Vector2(100, 190), 30)
	var walked: Vector2 = await walk(RectangleShape2D.new(), Vector2(30, 170), 240, 30)
	check(walked.x < 1 and walked.y > 0, "it walked through the wall")


func test_a_sleeping_body_falls_into_a_crater() -> void:
	var terrain: DestructibleTerrain2D = add_plain()
	var ball: RigidBody2D = add_ball(Vector2(256, 150))
	await frames(150)
	check_near(ball.position.y, 190, 1, "its height on the floor")
	check(ball.sleeping, "it sleeps")
	var report: Dictionary = terrain.carve_circle(Vector2(256, 200), 40)
	check_near(report["removed"][0], PI * 40 * 40 / 2, 20, "the area of the crater")
	await frames(120)
	check_near(ball.position.y, 230, 2, "its height in the crater")


func test_colliders_match_the_ground_straight_after_each_edit() -> void:
	var terrain: DestructibleTerrain2D = add_terrain(preload("res://island.png"))
	terrain.max_piece_area = 0
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	random.seed = 1
	var solid_probes: int = 0
	for edit: int in 150:
		var at: Vector2 = Vector2(random.randf_range(0, 1024), random.randf_range(100, 448))
		if edit % 3 == 0:
			terrain.fill_line(at, at + Vector2(50, 20), 12)
		else:
			terrain.carve_circle(at, random.randf_range(5, 40))
		for probe: int in 20:
			var point: Vector2 = at + Vector2(random.randfn(0, 60), random.randfn(0, 60))
			var is_solid: bool = terrain.is_solid_at(point)
			var is_clear_case: bool = true
			for way: int in 12:
				var near: Vector2 = point + Vector2.from_angle(way * TAU / 12) * 2
				is_clear_case = is_clear_case and terrain.is_solid_at(near) == is_solid
			if is_clear_case:
				check_equal(collider_at(point) == terrain, is_solid, "collision at %s" % point)
				solid_probes += 1 if is_solid else 0
	check(solid_probes > 500, "few probes were in the ground")


func test_a_contact_signal_may_carve() -> void:
	var terrain: DestructibleTerrain2D = add_table()
	var ball: RigidBody2D = add_ball(Vector2(600, 100))
	ball.contact_monitor = true
	ball.max_contacts_reported = 1
	var hits: Array[Node] = []
	var explode: Callable = func(body: Node) -> void:
		hits.append(body)
		cut_post(terrain)
		terrain.carve_circle(ball.position, 40)
		terrain.fill_circle(Vector2(900, 40), 20)
	ball.body_entered.connect(explode, CONNECT_ONE_SHOT)
	await frames(100)
	check_equal(hits, [terrain], "what it hit")
	check(ball.position.y > 210, "it is not in its crater")
	check_equal(terrain.get_pieces().size(), 1, "the count of pieces")


func test_new_ground_lifts_bodies_out() -> void:
	var terrain: DestructibleTerrain2D = add_plain()
	var ball: RigidBody2D = add_ball(Vector2(200, 190))
	var walker: CharacterBody2D = CharacterBody2D.new()
	add_body(walker, CapsuleShape2D.new(), Vector2(600, 185))
	await frames(3)
	terrain.fill_line(Vector2(100, 190), Vector2(700, 190), 30)
	await frames(60)
	check_near(ball.position.y, 150, 1.5, "the ball's height")
	check_near(walker.position.y, 143, 4, "the walker's height")


func test_a_body_with_no_room_is_reported_and_waits() -> void:
	var terrain: DestructibleTerrain2D = add_terrain(picture(Vector2i(1024, 1024), []))
	var ball: RigidBody2D = add_ball(Vector2(512, 512))
	var buried: Array[Node] = []
	terrain.body_buried.connect(buried.append)
	terrain.fill_circle(ball.position, 400)
	await frames(30)
	check_equal(buried, [ball], "what was buried")
	check_near(ball.position.y, 512, 1, "its height in the rock")
	terrain.carve_circle(ball.position, 50)
	await frames(90)
	check_near(ball.position.y, 552, 2, "its height in the cave")


func test_freeing_the_terrain_lets_go_of_a_buried_body() -> void:
	var terrain: DestructibleTerrain2D = add_terrain(picture(Vector2i(1024, 1024), []))
	var ball: RigidBody2D = add_ball(Vector2(512, 512))
	terrain.fill_circle(ball.position, 400)
	remove_child(terrain)
	terrain.free()
	await frames(30)
	check(ball.position.y > 600, "it still waits")


func test_it_is_drawn_while_the_game_is_paused() -> void:
	get_tree().paused = true
	var terrain: DestructibleTerrain2D = add_plain()
	await frames(1)
	get_tree().paused = false
	check_equal(drawn_at(terrain, Vector2(700, 300)).a, 1.0, "the ground's alpha")


func test_it_can_be_moved_rotated_scaled_and_mirrored() -> void:
	var terrain: DestructibleTerrain2D = add_plain()
	await frames(1)
	var x: float = 150
	for stretch: Vector2 in [Vector2(2, 2), Vector2(-0.5, 0.5), Vector2(3, 1.5)]:
		terrain.transform = Transform2D(0.6, stretch, 0, Vector2(-700, 300))
		var centre: Vector2 = terrain.to_global(Vector2(x, 300))
		terrain.carve_circle(centre, 30)
		for way: int in 8:
			var direction: Vector2 = Vector2.from_angle(way * TAU / 8)
			check_equal(collider_at(centre + direction * 26), null, "the crater's inside")
			check_equal(collider_at(centre + direction * 34), terrain, "the crater's rim")
		var ball: RigidBody2D = add_ball(centre)
		await frames(90)
		check_near(ball.position.y, centre.y + 20, 3, "the ball's height at %s" % stretch)
		ball.free()
		x += 250


func test_materials_have_their_own_friction_and_strength() -> void:
	var terrain: DestructibleTerrain2D = add_plain()
	terrain.material_map = picture(
		Vector2i(1024, 400), [Rect2i(450, 0, 574, 400)], Color.from_rgba8(7, 7, 7)
	)
	var ice: TerrainMaterial = TerrainMaterial.new()
	ice.id = 7
	ice.friction = 0
	ice.strength = 3
	terrain.materials = [ice]
	var crates: Array[RigidBody2D] = [RigidBody2D.new(), RigidBody2D.new()]
	add_body(crates[0], RectangleShape2D.new(), Vector2(400, 190))
	add_body(crates[1], RectangleShape2D.new(), Vector2(470, 190))
	for crate: RigidBody2D in crates:
		crate.lock_rotation = true
		crate.linear_velocity = Vector2(60, 0)
	await frames(20)
	check_near(crates[0].linear_velocity.x, 0, 1, "the speed on earth")
	check_near(crates[1].linear_velocity.x, 58, 3, "the speed on ice")
	terrain.carve_circle(Vector2(800, 300), 20, 2)
	check_equal(terrain.get_material_at(Vector2(800, 300)), 7, "the material after a weak hit")
	terrain.carve_circle(Vector2(800, 300), 20)
	check_equal(terrain.get_material_at(Vector2(800, 300)), -1, "the material after another")


func test_only_changed_cells_are_uploaded() -> void:
	var terrain: DestructibleTerrain2D = add_plain()
	await frames(2)
	check(drawn_at(terrain, Vector2(700, 300)).is_equal_approx(EARTH), "the ground is drawn")
	check_equal(drawn_at(terrain, Vector2(700, 150)).a, 0.0, "the sky's alpha")
	var cells: Node = terrain.get_child(0, true)
	var before: int = cells.get("uploads")
	var areas: Array[Rect2i] = []
	terrain.ground_changed.connect(areas.append)
	terrain.carve_circle(Vector2(320, 320), 20)
	terrain.paint_circle(Vector2(330, 320), 20, Color.RED)
	terrain.paint_circle(Vector2(700, 320), 20, Color.BLUE)
	await frames(5)
	check_equal(cells.get("uploads") - before, 2, "the count of uploads")
	check_equal(areas.size(), 3, "the count of areas")
	check_equal(areas[0], Rect2i(299, 299, 42, 42), "the crater's area")
	# Without a display, Godot keeps only the first pixels of a texture, so this is in a new one.
	terrain.fill_circle(Vector2(64, 64), 20, Color.BLUE)
	await frames(2)
	check_equal(drawn_at(terrain, Vector2(64, 64)), Color.BLUE, "the new ground")


func test_it_leaves_the_tree_and_comes_back_with_its_edits() -> void:
	var terrain: DestructibleTerrain2D = add_plain()
	terrain.carve_circle(Vector2(100, 300), 20)
	remove_child(terrain)
	check_equal(collider_at(Vector2(200, 300)), null, "the collider while it is away")
	terrain.carve_circle(Vector2(300, 300), 20)
	add_child(terrain)
	await frames(2)
	check_equal(collider_at(Vector2(200, 300)), terrain, "the collider once it is back")
	check_equal(collider_at(Vector2(100, 300)), null, "the first crater")
	check_equal(collider_at(Vector2(300, 300)), null, "the second crater")
	terrain.reset()
	check_equal(collider_at(Vector2(100, 300)), terrain, "the crater after a reset")


func test_bad_arguments_name_their_cause_and_change_nothing() -> void:
	var terrain: DestructibleTerrain2D = add_plain()
	var before: int = terrain.get_state_hash()
	expected_errors = ["radius", "isohull", "power", "points", "isohull", "isohull", "no file"]
	expected_errors.append("could not be written")
	check_equal(terrain.carve_circle(Vector2(9, 300), -1), {}, "a negative radius's report")
	terrain.carve_circle(Vector2(NAN, 300), 5)
	terrain.carve_circle(Vector2(9, 300), 5, 0)
	terrain.carve_polygon([Vector2.ZERO])
	terrain.apply_edit([1, 2, 3])
	check(not terrain.load_from_bytes([1, 2, 3]), "it loaded three bytes")
	check(not terrain.load_world("user://missing.ihw"), "it loaded a missing file")
	check(not terrain.save_world("user://missing/saved.ihw"), "it saved to a missing folder")
	check_equal(terrain.get_state_hash(), before, "the hash")
	check_equal(collider_at(Vector2(9, 300)), terrain, "the collider")
