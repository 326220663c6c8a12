"""A static server on the loopback address, for previews and tests."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

HOST = "127.0.0.1"  # on "localhost", pygbag's runtime looks for its own development server


class Handler(SimpleHTTPRequestHandler):
    # The system's table can be wrong (Windows has called .js plain text), and browsers are strict on these.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
        ".webmanifest": "application/manifest+json",
    }

    def log_message(self, format: str, *args: object) -> None:
        pass


def make_server(folder: Path, port: int, handler: type[Handler] = Handler) -> ThreadingHTTPServer:
    """Port 0 picks a free one."""
    return ThreadingHTTPServer((HOST, port), partial(handler, directory=str(folder)))
