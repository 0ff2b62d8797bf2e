class_name Shell
extends CharacterBody2D

## [param target] is null if it fell off the map.
signal landed(target: Object)

const RADIUS: float = 3.0

## It is lost below this.
var lowest: float


func _ready() -> void:
	var circle: CircleShape2D = CircleShape2D.new()
	circle.radius = RADIUS
	var collider: CollisionShape2D = CollisionShape2D.new()
	collider.shape = circle
	add_child(collider)
	collision_layer = 0


func _physics_process(delta: float) -> void:
	velocity += get_gravity() * delta
	var hit: KinematicCollision2D = move_and_collide(velocity * delta)
	if hit != null or position.y > lowest:
		landed.emit(hit.get_collider() if hit != null else null)
		queue_free()


func _draw() -> void:
	draw_circle(Vector2.ZERO, RADIUS, Color.BLACK, true, -1, true)
