import pytest
from playwright.sync_api import sync_playwright

from stow.search.budgets import GAME_NODES
from tests import made_up
from tests.browser.harness import Profile, find_runtime, launch
from tests.browser.precompile import precompiled
from tests.web.hosting import Hosting
from web.assemble import assemble
from web.files import write_folder
from web.game import browser_files
from web.languages import installed_catalogues, site_languages
from web.pictures import draw_pictures


@pytest.fixture(scope="package")
def playwright():
    find_runtime()  # to skip at once if there is none
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="package")
def browser(playwright):
    # A test's tab is too short-lived to repay the CPU time of V8's second compilation of the runtime.
    with launch(playwright, "--js-flags=--liftoff-only") as running:
        yield running


@pytest.fixture(scope="package")
def runtime_files(browser, tmp_path_factory):
    return precompiled(find_runtime(), browser, tmp_path_factory.mktemp("runtime"))


@pytest.fixture(scope="package")
def build(runtime_files):
    """Builds the real site, with `changes` in place of some of the game's files.

    Like the headless game, it also offers the made-up language.
    """
    game, pictures = browser_files(), draw_pictures()

    def site(changes=None, base_url="", self_hosted=True, language=""):
        languages = site_languages(installed_catalogues() | {made_up.CODE: made_up.compiled()}, language)
        return assemble(
            game | (changes or {}), pictures, base_url, runtime_files if self_hosted else None, languages
        )

    return site


@pytest.fixture(scope="package")
def hosting(build, tmp_path_factory):
    """The self-hosted site, under /stow/ as on GitHub Pages."""
    with Hosting(tmp_path_factory.mktemp("served")) as served:
        write_folder(served.folder / "stow", build())
        yield served


@pytest.fixture(scope="package")
def site(hosting):
    return hosting.url + "stow/"


@pytest.fixture(scope="package")
def impatient_site(build, hosting):
    """The site with a tenth of the game's cap on nodes, so that a proof which must fail does so soon."""
    path, cap = "stow/search/budgets.py", f"GAME_NODES = {GAME_NODES}".encode()
    budgets = browser_files()[path]
    assert cap in budgets
    write_folder(hosting.folder / "impatient", build({path: budgets.replace(cap, cap[:-1])}))
    return hosting.url + "impatient/"


@pytest.fixture
def profile(browser):
    """Makes fresh profiles, and fails the test if any is left with a problem.

    Unless asked, they reduce motion, as animations take most of a test's time.
    """
    made = []

    def make(**options):
        made.append(Profile(browser, **{"service_workers": "block", "reduced_motion": "reduce", **options}))
        return made[-1]

    yield make
    problems = [problem for each in made for problem in each.problems]
    for each in made:
        each.context.close()
    assert problems == []
