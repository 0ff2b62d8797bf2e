extends Suite
## SpriteCollider2D. The first frame is a ring, and the second a block in the top left corner.

const FRAME: Vector2i = Vector2i(40, 40)

var collider: SpriteCollider2D = SpriteCollider2D.new()


func sheet() -> Texture2D:
	var solids: Array[Rect2i] = [
		Rect2i(0, 0, 40, 10),
		Rect2i(0, 30, 40, 10),
		Rect2i(0, 0, 10, 40),
		Rect2i(30, 0, 10, 40),
		Rect2i(40, 0, 10, 20),
	]
	return picture(Vector2i(80, 40), solids)


func give_body(sprite: Node2D, body: CollisionObject2D) -> void:
	body.add_child(sprite)
	body.add_child(collider)
	add_child(body)


func check_solid(points: Array[Vector2], is_solid: bool) -> void:
	await frames(2)
	for point: Vector2 in points:
		check_equal(collider_at(point) != null, is_solid, "collision at %s" % point)


func test_it_follows_a_sprite() -> void:
	var sprite: Sprite2D = Sprite2D.new()
	sprite.texture = sheet()
	sprite.hframes = 2
	give_body(sprite, StaticBody2D.new())
	await check_solid([Vector2(-19, -19), Vector2(15, 0)], true)
	await check_solid([Vector2.ZERO, Vector2(21, 0)], false)
	sprite.frame = 1
	await check_solid([Vector2(-15, -5)], true)
	await check_solid([Vector2(15, -5), Vector2(-15, 5)], false)
	sprite.flip_h = true
	sprite.offset = Vector2(100, 0)
	await check_solid([Vector2(115, -5)], true)
	sprite.flip_v = true
	sprite.centered = false
	sprite.scale = Vector2(2, 2)
	await check_solid([Vector2(261, 41), Vector2(279, 79)], true)
	await check_solid([Vector2(258, 60), Vector2(270, 38)], false)
	collider.grow = 2
	await check_solid([Vector2(258, 60), Vector2(283, 83)], true)
	collider.disabled = true
	await check_solid([Vector2(270, 60)], false)


func test_it_follows_an_animation_of_trimmed_frames() -> void:
	var sprite: AnimatedSprite2D = AnimatedSprite2D.new()
	sprite.sprite_frames = SpriteFrames.new()
	for region: Rect2 in [Rect2(0, 0, 40, 40), Rect2(40, 0, 10, 20)]:
		var frame: AtlasTexture = AtlasTexture.new()
		frame.atlas = sheet()
		frame.region = region
		frame.margin = Rect2(Vector2(FRAME) - region.size, Vector2(FRAME) - region.size)
		sprite.sprite_frames.add_frame("default", frame)
	give_body(sprite, Area2D.new())
	await check_solid([Vector2(-15, -15)], true)
	sprite.frame = 1
	await check_solid([Vector2(11, 1), Vector2(19, 19)], true)
	await check_solid([Vector2(-15, -15), Vector2(9, 10)], false)
	collider.free()
	await check_solid([Vector2(15, 15)], false)


func test_a_flipped_rigid_body_keeps_to_its_budget_and_rests() -> void:
	var disc: Image = Image.create_empty(64, 64, false, Image.FORMAT_RGBA8)
	for y: int in 64:
		var half: int = roundi(sqrt(32 * 32 - (y - 31.5) ** 2))
		disc.fill_rect(Rect2i(32 - half, y, 2 * half, 1), EARTH)
	var sprite: Sprite2D = Sprite2D.new()
	sprite.texture = ImageTexture.create_from_image(disc)
	sprite.flip_h = true
	var body: RigidBody2D = RigidBody2D.new()
	body.position = Vector2(300, 100)
	collider.max_points = 6
	add_plain()
	give_body(sprite, body)
	await frames(120)
	var shape: ConvexPolygonShape2D = body.shape_owner_get_shape(0, 0)
	check_equal(body.shape_owner_get_shape_count(0), 1, "the count of shapes")
	check(shape.points.size() <= 6, "it has %d points" % shape.points.size())
	check_near(body.position.y, 174, 6, "its height")
