"""Serves a built site on loopback as docs/hosting.md advises: compressed, cached, with CORS."""

import argparse
import contextlib
import errno
import sys
import threading
from collections.abc import Iterator, Mapping
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, BinaryIO

ENCODINGS = {"br": ".br", "gzip": ".gz"}


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript"}  # noqa: RUF012

    def __init__(self, *args: Any, extra_headers: Mapping[str, str], **kwargs: Any) -> None:
        self._extra_headers = extra_headers
        super().__init__(*args, **kwargs)

    def send_head(self) -> BinaryIO | None:
        path = Path(self.translate_path(self.path))
        accepted = [name.strip() for name in self.headers.get("Accept-Encoding", "").split(",")]
        for encoding, suffix in ENCODINGS.items():
            packed = Path(f"{path}{suffix}")
            if encoding in accepted and packed.is_file():
                self.send_response(200)
                self.send_header("Content-Type", self.guess_type(path))
                self.send_header("Content-Encoding", encoding)
                self.send_header("Content-Length", str(packed.stat().st_size))
                self.end_headers()
                return packed.open("rb")
        return super().send_head()

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        lasting = code == 200 and "/assets/" in self.path
        headers = {
            "Access-Control-Allow-Origin": "*",
            "Cache-Control": "max-age=31536000, immutable" if lasting else "no-cache",
            "Vary": "Accept-Encoding",
            **self._extra_headers,
        }
        for name, value in headers.items():
            self.send_header(name, value)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request: Any, client_address: Any) -> None:
        # Browsers hang up whenever they like.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


@contextlib.contextmanager
def serve(
    directory: Path,
    headers: Mapping[str, str] | None = None,
    port: int = 0,
    handler: type[Handler] = Handler,
) -> Iterator[str]:
    """Yields the URL of `directory`, which ends in a slash. `headers` go on every response."""
    answer = partial(handler, directory=str(directory), extra_headers=headers or {})
    with _Server(("127.0.0.1", port), answer) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes a free one")
    options = parser.parse_args()
    try:
        with serve(options.directory, port=options.port) as url:
            print(f"Serving {options.directory} at {url}", flush=True)
            threading.Event().wait()
    except KeyboardInterrupt:
        pass
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        sys.exit(f"port {options.port} is in use: choose another, as in `make demo PORT=8001`")


if __name__ == "__main__":
    main()
