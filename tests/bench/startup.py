"""Time from navigation to the first playable frame, against an empty pygame page on the same runtime.

python -m tests.bench.startup [ROUNDS]
"""

import statistics
import sys
import tempfile
from pathlib import Path

from tests.browser.harness import DESKTOP, PATIENCE_MS, Profile, Unavailable, chromium, find_runtime
from tests.web.hosting import Hosting
from web.assemble import assemble
from web.files import write_folder
from web.game import browser_files
from web.pictures import draw_pictures

TARGET = 1.25
EMPTY_GAME = b"""
import asyncio, platform, pygame

async def main():
    pygame.display.init()
    pygame.display.set_mode((1280, 720)).fill("black")
    pygame.display.flip()
    platform.window.stow.call('["ready"]')

asyncio.run(main())
"""
# No frame follows the first, so that later work is not counted while the result is read.
STOPWATCH = """addEventListener("stowready", () => {
    window.readyAt = performance.now();
    window.requestAnimationFrame = () => {};
})"""


def first_frame(browser, url):
    """Seconds by the clock, and seconds of the page's main thread, in a fresh profile."""
    profile = Profile(browser, service_workers="block", **DESKTOP)
    profile.context.add_init_script(STOPWATCH)
    tab = profile.tab()
    tab.devtools.send("Performance.enable")
    tab.page.goto(url, timeout=PATIENCE_MS)
    clock = tab.page.wait_for_function("window.readyAt", polling=200, timeout=PATIENCE_MS).json_value() / 1000
    metrics = {
        metric["name"]: metric["value"] for metric in tab.devtools.send("Performance.getMetrics")["metrics"]
    }
    profile.context.close()
    return clock, metrics["ThreadTime"]


def main(rounds=5):
    games = {"empty": {"main.py": EMPTY_GAME}, "stow": browser_files()}
    runtime_files, pictures = find_runtime(), draw_pictures()
    times = {name: [] for name in games}
    with tempfile.TemporaryDirectory() as folder, Hosting(Path(folder)) as hosting, chromium() as browser:
        for name, game in games.items():
            write_folder(hosting.folder / name, assemble(game, pictures, own_runtime=runtime_files))
        first_frame(browser, f"{hosting.url}empty/")  # the browser's own start is not either page's
        for _ in range(rounds):
            for name in games:
                times[name].append(first_frame(browser, f"{hosting.url}{name}/"))
    print(f"Medians of {rounds} rounds; the aim is a ratio of at most {TARGET}")
    for column, measure in enumerate(("clock", "main-thread CPU")):
        empty, stow = (statistics.median(row[column] for row in times[name]) for name in games)
        print(f"{measure:16} empty page {empty:5.2f} s   Stow {stow:5.2f} s   ratio {stow / empty:.2f}")


if __name__ == "__main__":
    try:
        main(*map(int, sys.argv[1:]))
    except Unavailable as reason:
        sys.exit(str(reason))
