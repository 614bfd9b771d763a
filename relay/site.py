"""Serves the built site: precompressed, with lasting cache headers for the files that are named by their content."""

from pathlib import Path

from aiohttp import web

_PACKAGED = Path(__file__).with_name("dist")
SITE = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).resolve().parents[1] / "dist" / "site"

CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".zip": "application/zip",
}


def add_site(app: web.Application, folder: Path = SITE) -> None:
    """Answers each GET that no other route does from `folder`."""
    folder = folder.resolve()

    async def serve(request: web.Request) -> web.StreamResponse:
        path = request.match_info["path"] or "index.html"
        file = _file_within(folder, path)
        if file is None:
            unbuilt = path == "index.html"
            raise web.HTTPNotFound(text="The site is not built. Run `make build`." if unbuilt else "Not found.")
        headers = {
            "Content-Type": CONTENT_TYPES.get(file.suffix, "application/octet-stream"),
            "Cache-Control": "public, max-age=31536000, immutable" if path.startswith("static/") else "no-cache",
            "Vary": "Accept-Encoding",
            "X-Content-Type-Options": "nosniff",
        }
        # aiohttp sends the .br or .gz beside the file if the browser accepts it.
        return web.FileResponse(file, headers=headers)

    app.router.add_get("/{path:.*}", serve)


def _file_within(folder: Path, path: str) -> Path | None:
    try:
        file = (folder / path).resolve()
        return file if file.is_relative_to(folder) and file.is_file() else None
    except (OSError, ValueError):  # Too long a name, or a null byte in it.
        return None
