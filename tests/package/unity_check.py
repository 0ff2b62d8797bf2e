"""Check a folder against the rules for a Unity package, as far as that can be done without Unity."""

import json
import re
import sys
from pathlib import Path

package = Path(sys.argv[1])
metas = set(package.rglob("*.meta"))
assets = set(package.rglob("*")) - metas
assert {Path(f"{asset}.meta") for asset in assets} == metas, "each file and folder needs a .meta, and no more"
ids = {re.search(r"^guid: ([0-9a-f]{32})$", meta.read_text(), re.MULTILINE)[1] for meta in metas}
assert len(ids) == len(metas), "two assets have one id"

manifest = json.loads((package / "package.json").read_text())
assert re.fullmatch(r"com(\.[a-z0-9_-]+){2}", manifest["name"])
assert f"\n## {manifest['version']}\n" in (package / "CHANGELOG.md").read_text()
assert (package / "LICENSE.md").read_text().startswith(manifest["license"])
assert json.loads((package / "Runtime/Isohull.asmdef").read_text())["allowUnsafeCode"]

for library, editor, player in [("libisohull_c.so", "Linux", "Linux64"), ("isohull_c.dll", "Windows", "Win64")]:
    (plugin,) = package.rglob(library)
    for file in set(plugin.parent.iterdir()) & assets:
        enabled = re.findall(r"\w+: (\w+)\n +second:\n +enabled: 1", settings := Path(f"{file}.meta").read_text())
        assert enabled == ["Editor", player] and f"OS: {editor}\n" in settings, file
