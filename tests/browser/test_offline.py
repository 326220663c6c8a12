"""The service worker: playing with no network, and taking up a new release."""

import shutil

from tests.browser.harness import DESKTOP, PATIENCE_MS
from tests.web.hosting import Hosting
from web.files import write_folder
from web.game import browser_files

NEW_RELEASE = b"import platform; platform.window.release = 2\n"


def wait_until(tab, condition):
    """Playwright's own waiting cannot await inside its condition."""
    tab.page.evaluate(
        f"""async () => {{
            const deadline = Date.now() + {PATIENCE_MS};
            while (!({condition})) {{
                if (Date.now() > deadline) throw new Error("timed out");
                await new Promise((again) => setTimeout(again, 50));
            }}
        }}"""
    )


def test_a_new_release_replaces_the_kept_one_and_plays_with_the_server_stopped(profile, build, tmp_path):
    write_folder(tmp_path / "games" / "stow", build())
    with Hosting(tmp_path) as hosting:
        tab = profile(service_workers="allow", **DESKTOP).open(hosting.url + "games/stow/")
        tab.says(r"^Level 1\. Moves 0\.")
        tab.press("h")
        tab.says(r"^Level 1\. Moves 1\.")
        obstacles = tab.devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}
        wait_until(tab, "navigator.serviceWorker.controller")
        first_caches = tab.page.evaluate("caches.keys()")
        tab.page.evaluate("caches.open('of another site').then(() => {})")

        shutil.rmtree(tmp_path / "games")
        write_folder(
            tmp_path / "games" / "stow", build({"main.py": browser_files()["main.py"] + NEW_RELEASE})
        )
        hosting.requests.clear()
        assert tab.reload().page.evaluate("window.release") == 2
        wait_until(tab, f"!(await caches.has({first_caches[0]!r}))")
        assert {first_caches[1], "of another site"} < {*tab.page.evaluate("caches.keys()")}
        assert [path for path in hosting.requests if "runtime-" in path] == []

    tab.devtools.send("Network.clearBrowserCache")
    assert tab.reload().page.evaluate("window.release") == 2
    tab.says(r"^Level 1\. Moves 1\.")
    tab.press("u")
    tab.says(r"^Level 1\. Moves 0\.")


def test_the_plain_build_uses_the_hosted_runtime_and_keeps_it_too(profile, build, runtime_files, tmp_path):
    write_folder(tmp_path, build(self_hosted=False))
    visitor = profile(service_workers="allow", hosted_runtime=runtime_files, **DESKTOP)
    with Hosting(tmp_path) as hosting:
        tab = visitor.open(hosting.url + "index.html?utm_source=happy")
        wait_until(tab, "navigator.serviceWorker.controller && await caches.match(config.cdn + 'pythons.js')")
    visitor.hosted_runtime = {}
    tab.reload().says(r"^Level 1\. Moves 0\.")
