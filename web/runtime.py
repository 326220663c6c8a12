"""pygbag's runtime: what it consists of, and getting a copy from a server or a folder."""

import http.client
import json
import re
import urllib.request
from collections.abc import Callable
from pathlib import Path

from tqdm import tqdm

from web.errors import BuildError
from web.files import Files, checksums, fingerprint, read_folder, write_folder

PUBLISHED = "https://pygame-web.github.io/cdn/"
VERSION = "0.9.3"
PYTHON = "3.12"
LOADER = f"{VERSION}/pythons.js"
INDEX = f"index-{VERSION}-cp312.json"
WHEEL_TAGS = {"<abi>": "cp312", "<api>": "wasm32_bi_emscripten"}
CHECKSUMS = "SHA256SUMS"
TIMEOUT_SECONDS = 10

# What the loader goes on to fetch. The rough sizes only weigh the page's progress bar.
PARTS = {
    f"{VERSION}/cpython312/main.js": 850_000,
    f"{VERSION}/cpython312/main.wasm": 10_000_000,
    f"{VERSION}/cpython312/main.data": 6_700_000,
    f"{VERSION}/cpythonrc.py": 50_000,
    INDEX: 1_000,
}
WHEEL_SIZE = 1_500_000


def obtain(source: str, cache: Path) -> Files:
    """The runtime at a URL or in a folder, laid out as on pygbag's server."""
    if source.startswith(("http://", "https://")):
        return _from_server(source.rstrip("/").removesuffix(f"/{VERSION}") + "/", cache)
    return _from_folder(Path(source).resolve())


def _from_folder(folder: Path) -> Files:
    if (folder / "cpythonrc.py").is_file():
        folder = folder.parent
    if (folder / "pythons.js").is_file():  # some other loader, whose needs are unknown: take everything
        return {f"{VERSION}/{name}": content for name, content in read_folder(folder).items()}
    if (folder / CHECKSUMS).is_file():  # the runtime of a site built earlier
        if files := _read_verified(folder):
            return files
        raise BuildError(f"The files in {folder} do not match its {CHECKSUMS}.")

    def read(name: str) -> bytes:
        if not (folder / name).is_file():
            raise BuildError(f"{folder} does not hold pygbag's runtime: there is no {name} in it.")
        return (folder / name).read_bytes()

    return _collect(read)


def _from_server(base: str, cache: Path) -> Files:
    folder = cache / fingerprint({base: b""})
    if files := _read_verified(folder):
        return files
    files = _collect(lambda name: _download(base + name))
    write_folder(folder, {**files, CHECKSUMS: checksums(files)})
    return files


def _read_verified(folder: Path) -> Files:
    """The files that the folder's checksums list, or none if any is missing or has changed."""
    found = read_folder(folder)
    recorded = found.get(CHECKSUMS, b"")
    listed = {line.partition("  ")[2] for line in recorded.decode(errors="replace").splitlines()}
    files = {name: content for name, content in found.items() if name in listed}
    return files if checksums(files) == recorded else {}


def _collect(read: Callable[[str], bytes]) -> Files:
    files = {name: read(name) for name in (LOADER, INDEX)}
    rest = [name for name in (*PARTS, _wheel_named_by(files[INDEX])) if name not in files]
    return files | {name: read(name) for name in rest}


def _wheel_named_by(index: bytes) -> str:
    try:
        name: str = json.loads(index)["pygame"]
        for tag, value in WHEEL_TAGS.items():
            name = name.replace(tag, value)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise BuildError(f"The runtime's {INDEX} does not name a pygame wheel.") from None
    if not re.fullmatch(r"(\w[\w.+-]*/)*\w[\w.+-]*\.whl", name, re.ASCII):
        raise BuildError(f"The runtime's {INDEX} names a wheel outside its own folder: {name!r}.")
    return name


def _download(url: str) -> bytes:
    content = bytearray()
    try:
        with urllib.request.urlopen(url, timeout=TIMEOUT_SECONDS) as response:
            size = response.length
            with tqdm(desc=url.rpartition("/")[2], total=size, unit="B", unit_scale=True) as progress:
                while chunk := response.read(1 << 16):
                    content += chunk
                    progress.update(len(chunk))
    except (OSError, ValueError, http.client.HTTPException) as error:
        reason = error if hasattr(error, "code") else getattr(error, "reason", error)
        raise BuildError(
            f"Could not download {url} ({reason}). Without a connection, give --self-host a folder."
        ) from None
    if size not in (None, len(content)):
        raise BuildError(f"The download of {url} was cut short. Try again.")
    return bytes(content)
