"""The generator under wasm, where hashes are 32 bits wide, against the boards frozen on the desktop."""

from tests.browser.harness import PATIENCE_MS
from tests.levels.frozen import DAILY, ENDLESS
from web.files import write_folder

PROGRAM = f"""
import datetime, json, platform
from stow.formats.xsb import write_board
from stow.jobs import finish
from stow.levels.endless import daily, endless

jobs = [*map(endless, {list(ENDLESS)}), *map(daily, {list(DAILY)})]
platform.window.boards = json.dumps([write_board(finish(job).level.draft) for job in jobs])
"""


def test_a_number_and_a_date_give_the_same_board_as_on_the_desktop(build, hosting, profile):
    write_folder(hosting.folder / "generated", build({"main.py": PROGRAM.encode()}))
    page = profile().tab().page
    page.goto(hosting.url + "generated/", timeout=PATIENCE_MS)
    boards = page.wait_for_function("window.boards && JSON.parse(boards)", timeout=PATIENCE_MS).json_value()
    assert boards == [*ENDLESS.values(), *DAILY.values()]
