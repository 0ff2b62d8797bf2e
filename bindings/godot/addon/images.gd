@tool
extends RefCounted
## Gets the pixels of Godot's textures and files in the form that the library takes.


## All that the texture draws, in [constant Image.FORMAT_RGBA8], or null if it has no pixels.
static func of_texture(texture: Texture2D) -> Image:
	var drawn: Image = texture.get_image()
	if drawn == null or drawn.is_empty():
		return null
	var image: Image = _plain_copy(drawn)
	var atlas: AtlasTexture = texture as AtlasTexture
	if atlas == null or atlas.margin == Rect2():
		return image
	var whole: Image = Image.create_empty(
		atlas.get_width(), atlas.get_height(), false, Image.FORMAT_RGBA8
	)
	whole.blit_rect(image, Rect2i(Vector2i.ZERO, image.get_size()), Vector2i(atlas.margin.position))
	return whole


## The same for an imported picture or any other. An exported game has only the imported ones.
static func of_file(path: String) -> Image:
	if ResourceLoader.exists(path, "Texture2D"):
		var texture: Texture2D = load(path)
		return of_texture(texture)
	var image: Image = Image.load_from_file(path) if FileAccess.file_exists(path) else null
	return _plain_copy(image) if image != null else null


static func _plain_copy(image: Image) -> Image:
	var copy: Image = image.duplicate()
	if copy.is_compressed():
		copy.decompress()
	copy.clear_mipmaps()
	copy.convert(Image.FORMAT_RGBA8)
	return copy
