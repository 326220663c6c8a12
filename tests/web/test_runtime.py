import json
import socket

import pytest

from tests.web.hosting import Hosting
from web import runtime
from web.errors import BuildError
from web.files import checksums, write_folder

WHEEL = "cp312/pygame_ce-9.9-cp312-cp312-wasm32_bi_emscripten.whl"
FILES = {name: f"the bytes of {name}".encode() for name in (runtime.LOADER, *runtime.PARTS, WHEEL)}
FILES[runtime.INDEX] = json.dumps({"pygame": "cp312/pygame_ce-9.9-<abi>-<abi>-<api>.whl"}).encode()


@pytest.fixture
def mirror(tmp_path):
    write_folder(tmp_path / "served" / "cdn", {**FILES, "cp312/numpy.whl": b"not needed"})
    with Hosting(tmp_path / "served") as hosting:
        yield hosting


@pytest.mark.parametrize("path", ["cdn", "cdn/", "cdn/0.9.3/"])
def test_downloads_the_runtime_and_the_wheel_that_its_index_names(mirror, tmp_path, path, capsys):
    assert runtime.obtain(mirror.url + path, tmp_path / "cache") == FILES
    assert "main.wasm: 100%" in capsys.readouterr().err


def test_a_second_build_uses_the_cache_even_if_the_server_has_changed(mirror, tmp_path):
    runtime.obtain(mirror.url + "cdn", tmp_path / "cache")
    (mirror.folder / "cdn" / runtime.LOADER).write_bytes(b"changed in place")
    mirror.requests.clear()
    assert runtime.obtain(mirror.url + "cdn", tmp_path / "cache") == FILES
    assert mirror.requests == []


@pytest.mark.parametrize("damaged", ["main.wasm", runtime.CHECKSUMS])
def test_a_damaged_cache_is_downloaded_again(mirror, tmp_path, damaged):
    runtime.obtain(mirror.url + "cdn", tmp_path / "cache")
    next((tmp_path / "cache").rglob(damaged)).write_bytes(b"\xff")
    assert runtime.obtain(mirror.url + "cdn", tmp_path / "cache") == FILES


def test_offline_is_said_plainly(tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))  # ours, and not listening
        with pytest.raises(BuildError, match=r"Could not download .*pythons\.js.* give --self-host a folder"):
            runtime.obtain(f"http://127.0.0.1:{silent.getsockname()[1]}/", tmp_path)


def test_a_missing_file_is_named_and_nothing_is_cached(mirror, tmp_path):
    (mirror.folder / "cdn" / WHEEL).unlink()
    with pytest.raises(BuildError, match=r"pygame_ce-9\.9.*404"):
        runtime.obtain(mirror.url + "cdn", tmp_path / "cache")
    assert not (tmp_path / "cache").exists()


def test_a_download_that_is_cut_short_is_refused(mirror, tmp_path):
    mirror.cut_short = "main.data"
    with pytest.raises(BuildError, match=r"main\.data was cut short"):
        runtime.obtain(mirror.url + "cdn", tmp_path / "cache")


@pytest.mark.parametrize(
    "index", [b"<html>", b"{}", b"[]", b'{"pygame": 3}', b'{"pygame": "../x.whl"}', b'{"pygame": "/x.whl"}']
)
def test_an_index_without_a_usable_wheel_is_refused(mirror, tmp_path, index):
    (mirror.folder / "cdn" / runtime.INDEX).write_bytes(index)
    with pytest.raises(BuildError, match="wheel"):
        runtime.obtain(mirror.url + "cdn", tmp_path / "cache")


@pytest.mark.parametrize("inner", ["", runtime.VERSION])
def test_a_folder_laid_out_like_the_server(tmp_path, inner):
    write_folder(tmp_path, {**FILES, "unrelated.txt": b""})
    assert runtime.obtain(str(tmp_path / inner), tmp_path / "cache") == FILES


def test_the_folder_of_another_loader_is_taken_whole(tmp_path):
    write_folder(tmp_path, {"pythons.js": b"a", "deep/other.wasm": b"b"})
    assert runtime.obtain(str(tmp_path), tmp_path) == {runtime.LOADER: b"a", "0.9.3/deep/other.wasm": b"b"}


def test_the_runtime_of_an_earlier_site_is_checked_against_its_checksums(tmp_path):
    write_folder(tmp_path, {**FILES, runtime.CHECKSUMS: checksums(FILES)})
    assert runtime.obtain(str(tmp_path), tmp_path) == FILES
    (tmp_path / WHEEL).write_bytes(b"another wheel")
    with pytest.raises(BuildError, match="do not match"):
        runtime.obtain(str(tmp_path), tmp_path)


def test_a_folder_without_a_runtime_is_refused(tmp_path):
    with pytest.raises(BuildError, match=r"no 0\.9\.3/pythons\.js"):
        runtime.obtain(str(tmp_path / "nowhere"), tmp_path)
