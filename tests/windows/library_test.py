"""Programs that use the libraries, built as docs/platforms.md says."""

import re

from wine import BUILD, PACKAGE, ROOT, WINE, WINE_WITH_DLLS, WineTest

FOLDERS = [f"-I{PACKAGE}/include", f"-L{PACKAGE}/lib"]


class Libraries(WineTest):
    def test_the_tests_of_the_c_api_pass_on_the_dll(self):
        sources = ROOT / "tests/capi"
        groups = {path.name.removesuffix("_test.c") for path in sources.glob("*_test.c")} - {"c"}  # That has a main.
        self.assertIn("pins", groups)
        files = [sources / "main.c", *(sources / f"{group}_test.c" for group in groups)]
        files.append(ROOT / "examples/c_game/toy_physics.c")
        flags = [f'-DISOHULL_SOURCE_DIR="{ROOT}"', "-DISOHULL_HAS_IO=1", *FOLDERS, "-lisohull_c"]
        self.execute(["x86_64-w64-mingw32-gcc-posix", *files, *flags])
        for group in sorted(groups - {"art", "images"}):  # These two read .tmx and .bmp files.
            with self.subTest(group):
                self.execute([*WINE_WITH_DLLS, "a.exe", group])

    def test_the_readmes_program_links_the_static_library(self):
        self.put("main.cpp", re.search(r"```cpp\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1])
        self.execute(["x86_64-w64-mingw32-g++-posix", "-std=c++20", "main.cpp", *FOLDERS, "-lisohull", "-static"])
        self.assertIn(b"vertices", self.execute([*WINE, "a.exe"]).stdout)

    def test_open_files_are_locked_compacted_and_moved(self):
        self.execute([*WINE_WITH_DLLS, BUILD / "open_files.exe", "check"])
        self.assertEqual(self.names(), ["map.png", "moved.ihw", "мир 🌋.ihw"])

    def test_the_folder_holds_every_dll_that_windows_lacks(self):
        """Wine has its own of some, such as vcruntime140.dll, so running does not show this."""
        files = list((PACKAGE / "bin").iterdir())
        headers = self.execute(["x86_64-w64-mingw32-objdump", "--private-headers", *files]).stdout.decode()
        needed = {name.lower() for name in re.findall(r"DLL Name: (?!api-ms-win-)(.+)", headers)}
        self.assertIn("libpng16.dll", needed)
        self.assertLessEqual(needed - {path.name for path in files}, {"kernel32.dll", "msvcrt.dll", "user32.dll"})
