extends SceneTree
## Runs the tests of every *_test.gd, or those whose names contain the argument after "--".


class ErrorLog:
	extends Logger

	var messages: PackedStringArray = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_notifies: bool,
		_type: int,
		_traces: Array[ScriptBacktrace]
	) -> void:
		messages.append(code + rationale)


var _errors: ErrorLog = ErrorLog.new()


func _initialize() -> void:
	OS.add_logger(_errors)
	var wanted: String = "".join(OS.get_cmdline_user_args())
	var passed: int = 0
	var failed: int = 0
	await physics_frame
	for file: String in DirAccess.get_files_at("res://"):
		if not file.ends_with("_test.gd"):
			continue
		var script: GDScript = load("res://" + file)
		if not script.can_instantiate():
			failed += 1
		for method: Dictionary in script.get_script_method_list():
			var test: String = method["name"]
			if not test.begins_with("test_") or not (wanted.is_empty() or wanted in test):
				continue
			if await _passes(script, test):
				passed += 1
			else:
				failed += 1
	print("%d passed, %d failed" % [passed, failed])
	OS.remove_logger(_errors)
	quit(0 if passed > 0 and failed == 0 else 1)


func _passes(script: GDScript, test: String) -> bool:
	_errors.messages.clear()
	var suite: Suite = script.new()
	root.add_child(suite)
	await suite.call(test)
	var failures: PackedStringArray = suite.failures
	var expected: PackedStringArray = suite.expected_errors
	if suite.checks == 0:
		failures.append("it checked nothing")
	suite.free()
	await physics_frame
	var has_its_errors: bool = expected.size() == _errors.messages.size()
	for index: int in expected.size() if has_its_errors else 0:
		has_its_errors = has_its_errors and expected[index] in _errors.messages[index]
	if not has_its_errors:
		failures.append("its errors were %s, not %s" % [_errors.messages, expected])
	for failure: String in failures:
		print("FAILED %s: %s" % [test, failure])
	return failures.is_empty()
