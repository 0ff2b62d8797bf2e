extends Suite
## The hashes of tests/portable, which every platform and language must give.

const CONTOURS: int = 1
const HULLS: int = 2
const POLYGONS: int = 4
const CHAINS: int = 8
const TRIANGLES: int = 16


func field() -> Image:
	var bytes: PackedByteArray = FileAccess.get_file_as_bytes("res://given/field.pgm")
	return Image.create_from_data(301, 203, false, Image.FORMAT_L8, bytes.slice(-301 * 203))


static func in_hex(digest: int) -> String:
	return String.num_uint64(digest, 16).lpad(16, "0")


func check_pin(pin: String, digest: int) -> void:
	var pins: PackedStringArray = FileAccess.get_file_as_string("res://given/pins.txt").split("\n")
	check(pins.has("%s %s" % [pin, in_hex(digest)]), "%s is %s" % [pin, in_hex(digest)])


func test_bakes_give_the_pinned_hashes() -> void:
	var cases: Dictionary[String, Dictionary] = {
		"whole": {"emit": CONTOURS | HULLS | POLYGONS | CHAINS, "pixels_per_meter": 32},
		"per_tile": {"per_tile": true, "tile": 64, "pixels_per_meter": 32},
		"styled": {"outline": "sharp", "emit": CONTOURS | POLYGONS | TRIANGLES},
	}
	for pin: String in cases:
		check_pin(pin, IsohullNative.new().bake(field(), cases[pin])["hash"])


func test_edits_give_the_pinned_hash() -> void:
	var terrain: DestructibleTerrain2D = add_terrain(null)
	terrain.max_piece_area = 0
	var native: IsohullNative = IsohullNative.new()
	native.open_picture(field(), null, {"tile": 64, "pixels_per_meter": 32})
	terrain.call("_start", native)  # No property sets the size of tiles.
	for line: String in FileAccess.get_file_as_string("res://given/edits.jsonl").split("\n", false):
		terrain.apply_edit(native.encode_edit(JSON.parse_string(line)))
	check_pin("replay", native.shapes_hash())


func test_recipes_give_the_pinned_hashes() -> void:
	var pins: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://given/pins.json"))
	for path: String in pins:
		var area: PackedInt32Array = pins[path]["area"]
		var terrain: DestructibleTerrain2D = add_terrain(null)
		terrain.recipe = path
		terrain.recipe_seed = 2026
		terrain.recipe_bounds = Rect2i(area[0], area[1], area[2], area[3])
		check_equal(in_hex(terrain.get_state_hash()), pins[path]["hash"], path)
		terrain.free()
