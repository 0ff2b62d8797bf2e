class_name ArtilleryGame
extends Node2D
## Two players take turns to shoot. A picture's path after "--" takes the place of the island.

const HELP: String = "Click: fire    Right click: drop earth    Arrows: drive    R: start again"
const PLAYERS: Dictionary[String, Color] = {"Red": Color.CRIMSON, "Blue": Color.ROYAL_BLUE}
## Where the tanks start, as shares of the width.
const STARTS: Array[float] = [0.2, 0.93]
const BLAST_RADIUS: float = 34.0
const SCORCH: Color = Color(0.1, 0.05, 0.02, 0.5)
const SCORCH_WIDTH: float = 5.0
const EARTH: Color = Color(0.55, 0.38, 0.22)
const MOST_DAMAGE: float = 45.0
## The speed that a blast gives to loose pieces, in px a second.
const BLAST_PUSH: float = 160.0
## A shell's speed for each px between the tank and the pointer.
const SPEED_PER_PIXEL: float = 3.0

var tanks: Array[Tank] = []
var turn: int = 0
var _shell: Shell

@onready var terrain: DestructibleTerrain2D = $Terrain
@onready var _status: Label = $Overlay/Status


func _ready() -> void:
	for path: String in OS.get_cmdline_user_args():
		var picture: Image = Image.load_from_file(path)
		if picture != null:
			terrain.texture = ImageTexture.create_from_image(picture)
	# The ground fills the window's width, or most of its height, and stands on its bottom edge.
	const GROUND_SHARE: float = 0.85
	var window: Vector2 = get_viewport_rect().size
	var size: Vector2 = terrain.get_bounds().size
	terrain.scale = Vector2.ONE * minf(window.x / size.x, GROUND_SHARE * window.y / size.y)
	size *= terrain.scale
	terrain.position = Vector2((window.x - size.x) / 2, window.y - size.y)
	terrain.dust_made.connect(func(at: Vector2, _area: float) -> void: _spray(at, 4))
	for player: String in PLAYERS:
		var tank: Tank = Tank.new()
		tank.name = player
		tank.color = PLAYERS[player]
		tank.position = terrain.position + Vector2(size.x * STARTS[tanks.size()], -Tank.RADIUS)
		tank.position = _over_ground(tank.position)
		tanks.append(tank)
		add_child(tank)


func _physics_process(_delta: float) -> void:
	for tank: Tank in tanks:
		tank.drive = 0
		if tank.position.y > get_viewport_rect().end.y + Tank.RADIUS:
			tank.health = 0
	if _is_over():
		var winner: Tank = tanks[0] if tanks[0].health > tanks[1].health else tanks[1]
		_status.text = "%s wins.    R: start again" % winner.name
		return
	_status.text = "%s's turn.    %s" % [tanks[turn].name, HELP]
	tanks[turn].drive = Input.get_axis("ui_left", "ui_right")
	tanks[turn].aim = tanks[turn].global_position.direction_to(get_global_mouse_position())


func _unhandled_input(event: InputEvent) -> void:
	var click: InputEventMouseButton = event as InputEventMouseButton
	var key: InputEventKey = event as InputEventKey
	if click != null and click.pressed and click.button_index <= MOUSE_BUTTON_RIGHT:
		fire(get_global_mouse_position(), click.button_index == MOUSE_BUTTON_RIGHT)
	elif key != null and key.pressed and key.keycode == KEY_R:
		get_tree().reload_current_scene()


func fire(towards: Vector2, drops_earth: bool = false) -> void:
	if _shell != null or _is_over():
		return
	var tank: Tank = tanks[turn]
	tank.aim = tank.global_position.direction_to(towards)
	_shell = Shell.new()
	_shell.position = tank.muzzle()
	_shell.velocity = (towards - tank.global_position) * SPEED_PER_PIXEL
	_shell.lowest = get_viewport_rect().end.y
	_shell.landed.connect(_on_shell_landed.bind(drops_earth))
	add_child(_shell)


## The first place from there towards the middle that has ground below it.
func _over_ground(start: Vector2) -> Vector2:
	const STEP: int = 4
	var window: Vector2 = get_viewport_rect().size
	var middle: int = roundi(window.x / 2)
	for x: int in range(roundi(start.x), middle, STEP if start.x < middle else -STEP):
		for y: int in range(roundi(start.y), roundi(window.y), STEP):
			if terrain.is_solid_at(Vector2(x, y)):
				return Vector2(x, start.y)
	return start


func _is_over() -> bool:
	return tanks.any(func(tank: Tank) -> bool: return tank.health <= 0)


func _on_shell_landed(target: Object, drops_earth: bool) -> void:
	var at: Vector2 = _shell.global_position
	_shell = null
	turn = (turn + 1) % tanks.size()
	if target == null:
		return
	if drops_earth:
		terrain.fill_circle(at, BLAST_RADIUS, EARTH)
		return
	if target is TerrainPiece2D:
		terrain.shatter(target as TerrainPiece2D, at)
	terrain.carve_circle(at, BLAST_RADIUS)
	terrain.paint_circle(at, BLAST_RADIUS + SCORCH_WIDTH, SCORCH)
	_spray(at, 40)
	for piece: TerrainPiece2D in terrain.get_pieces():
		var push: Vector2 = at.direction_to(piece.global_position) * BLAST_PUSH
		piece.apply_central_impulse(push * piece.mass * _share_of_blast(at, piece))
	for tank: Tank in tanks:
		tank.health -= MOST_DAMAGE * _share_of_blast(at, tank)


## 1 at the centre, and 0 from three times the radius on.
func _share_of_blast(at: Vector2, body: Node2D) -> float:
	return maxf(1 - at.distance_to(body.global_position) / (3 * BLAST_RADIUS), 0)


func _spray(at: Vector2, grains: int) -> void:
	var spray: CPUParticles2D = CPUParticles2D.new()
	spray.position = at
	spray.amount = grains
	spray.one_shot = true
	spray.explosiveness = 1
	spray.direction = Vector2.UP
	spray.initial_velocity_min = BLAST_PUSH / 2
	spray.initial_velocity_max = BLAST_PUSH * 2
	spray.scale_amount_max = 4
	spray.color = EARTH
	spray.finished.connect(spray.queue_free)
	add_child(spray)
