@tool
extends RefCounted
## Finds and writes files. A call that fails prints why.


static func exists(path: String) -> bool:
	if not FileAccess.file_exists(path):
		push_error("isohull: there is no file " + path)
		return false
	return true


## An earlier file is replaced only once the new one is whole.
static func write(path: String, bytes: PackedByteArray) -> bool:
	var error: Error = _replace_file(path, bytes)
	if error != OK:
		push_error("isohull: %s could not be written: %s" % [path, error_string(error)])
	return error == OK


static func _replace_file(path: String, bytes: PackedByteArray) -> Error:
	var partial: String = path + ".partial"
	var file: FileAccess = FileAccess.open(partial, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	file.store_buffer(bytes)
	file.close()
	if FileAccess.get_size(partial) != bytes.size():
		DirAccess.remove_absolute(partial)
		return ERR_FILE_CANT_WRITE
	return DirAccess.rename_absolute(partial, path)
