class_name Tank
extends CharacterBody2D

const RADIUS: float = 11.0
const SPEED: float = 70.0
const FULL_HEALTH: float = 100.0
const BARREL: float = 22.0
const STEEPEST_DEGREES: float = 65.0

var color: Color
var health: float = FULL_HEALTH
## From -1 for left to 1 for right.
var drive: float = 0.0
var aim: Vector2 = Vector2.UP


func _ready() -> void:
	var circle: CircleShape2D = CircleShape2D.new()
	circle.radius = RADIUS
	var collider: CollisionShape2D = CollisionShape2D.new()
	collider.shape = circle
	add_child(collider)
	floor_max_angle = deg_to_rad(STEEPEST_DEGREES)
	floor_snap_length = RADIUS


func _physics_process(delta: float) -> void:
	velocity = Vector2(drive * SPEED, velocity.y) + get_gravity() * delta
	move_and_slide()
	queue_redraw()


func _draw() -> void:
	const BAR: Rect2 = Rect2(-14, -30, 28, 4)
	const TRACK_WIDTH: float = 8.0
	const BARREL_WIDTH: float = 4.0
	var dark: Color = color.darkened(0.6)
	var tilt: float = Vector2.UP.angle_to(get_floor_normal()) if is_on_floor() else 0.0
	var track: Vector2 = Vector2(RADIUS, RADIUS - TRACK_WIDTH / 2)
	draw_line(Vector2.ZERO, aim * BARREL, dark, BARREL_WIDTH, true)
	draw_circle(Vector2.ZERO, RADIUS - 2, color, true, -1, true)
	draw_line((track * Vector2(-1, 1)).rotated(tilt), track.rotated(tilt), dark, TRACK_WIDTH, true)
	draw_rect(BAR, dark)
	draw_rect(Rect2(BAR.position, BAR.size * Vector2(maxf(health, 0) / FULL_HEALTH, 1)), color)


func muzzle() -> Vector2:
	return global_position + aim * BARREL
