class_name Suite
extends Node2D
## Each method whose name starts with "test_" is a test, and gets a fresh suite in the tree.

const EARTH: Color = Color(0.6, 0.4, 0.2)

var checks: int = 0
var failures: PackedStringArray = []
## Parts of the errors that the test means to cause, in their order. Any other fails it.
var expected_errors: PackedStringArray = []


func check(holds: bool, what: String) -> void:
	checks += 1
	if not holds:
		failures.append(what)


func check_equal(found: Variant, wanted: Variant, what: String) -> void:
	check(found == wanted, "%s is %s, not %s" % [what, found, wanted])


func check_near(found: float, wanted: float, margin: float, what: String) -> void:
	check(absf(found - wanted) <= margin, "%s is %s, not about %s" % [what, found, wanted])


func frames(count: int) -> void:
	for frame: int in count:
		await get_tree().physics_frame


static func picture(size: Vector2i, solids: Array[Rect2i], color: Color = EARTH) -> ImageTexture:
	var image: Image = Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	for solid: Rect2i in solids:
		image.fill_rect(solid, color)
	return ImageTexture.create_from_image(image)


func add_terrain(texture: Texture2D) -> DestructibleTerrain2D:
	var terrain: DestructibleTerrain2D = DestructibleTerrain2D.new()
	terrain.texture = texture
	add_child(terrain)
	return terrain


## A floor at y = 200.
func add_plain() -> DestructibleTerrain2D:
	return add_terrain(picture(Vector2i(1024, 400), [Rect2i(0, 200, 1024, 200)]))


## The same, with a slab of 100 x 30 px round (300, 85) on a post. [method cut_post] frees it.
func add_table() -> DestructibleTerrain2D:
	var solids: Array[Rect2i] = [
		Rect2i(0, 200, 1024, 200), Rect2i(250, 70, 100, 30), Rect2i(295, 100, 10, 100)
	]
	return add_terrain(picture(Vector2i(1024, 400), solids))


func cut_post(terrain: DestructibleTerrain2D) -> void:
	var post: PackedVector2Array = [
		Vector2(290, 100), Vector2(310, 100), Vector2(310, 200), Vector2(290, 200)
	]
	terrain.carve_polygon(terrain.global_transform * post)


func add_body(body: CollisionObject2D, shape: Shape2D, at: Vector2) -> void:
	var collider: CollisionShape2D = CollisionShape2D.new()
	collider.shape = shape
	body.add_child(collider)
	body.position = at
	add_child(body)


func add_ball(at: Vector2) -> RigidBody2D:
	var ball: RigidBody2D = RigidBody2D.new()
	add_body(ball, CircleShape2D.new(), at)  # Its radius is 10.
	return ball


## What Godot's physics has at the point, or null.
func collider_at(at: Vector2) -> Object:
	var query: PhysicsPointQueryParameters2D = PhysicsPointQueryParameters2D.new()
	query.position = at
	query.collide_with_areas = true
	var hits: Array[Dictionary] = get_world_2d().direct_space_state.intersect_point(query)
	return null if hits.is_empty() else hits[0]["collider"]


## The colour that the sprites under the node draw at the point.
static func drawn_at(node: Node, at: Vector2) -> Color:
	for sprite: Sprite2D in node.find_children("*", "Sprite2D", true, false):
		var local: Vector2 = sprite.to_local(at)
		if sprite.is_visible_in_tree() and sprite.get_rect().has_point(local):
			return sprite.texture.get_image().get_pixelv(local + sprite.region_rect.position)
	return Color.TRANSPARENT
