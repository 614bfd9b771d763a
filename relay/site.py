"""Serves the built site: precompressed, with lasting cache headers for the files that are named by their content."""

import html
import mimetypes
from functools import lru_cache
from pathlib import Path

from aiohttp import web

_PACKAGED = Path(__file__).with_name("dist")
SITE = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).resolve().parents[1] / "dist" / "site"
TYPES = mimetypes.MimeTypes()  # Python's own list, and not the system's, which on Windows may be wrong.
TYPES.add_type("text/javascript", ".js")


def add_site(app: web.Application, folder: Path = SITE, contact: str = "", backup_days: int = 0) -> None:
    """Answers each GET that no other route does from `folder`."""

    async def about(request: web.Request) -> web.Response:
        """For the page on what is stored, which may be on a static host elsewhere."""
        headers = {"Access-Control-Allow-Origin": "*", "Cache-Control": "no-cache"}
        return web.json_response({"contact": contact, "backup_days": backup_days}, headers=headers)

    async def serve(request: web.Request) -> web.StreamResponse:
        path = request.match_info["path"] or "index.html"
        file = site_files(folder).get(path)
        if file is None:
            unbuilt = path == "index.html"
            raise web.HTTPNotFound(text="The site is not built. Run `make build`." if unbuilt else "Not found.")
        kind = TYPES.guess_type(file.name)[0] or "application/octet-stream"
        headers = {
            "Content-Type": f"{kind}; charset=utf-8" if kind.startswith("text/") else kind,
            "Cache-Control": "public, max-age=31536000, immutable" if path.startswith("static/") else "no-cache",
            "Vary": "Accept-Encoding",
            "X-Content-Type-Options": "nosniff",
        }
        if path == "index.html" and "Sec-Fetch-Mode" not in request.headers:  # No browser, so maybe a messenger.
            return web.Response(body=_with_whole_picture_address(file.read_bytes(), request), headers=headers)
        # aiohttp sends the .br or .gz beside the file if the browser accepts it.
        return web.FileResponse(file, headers=headers)

    app.router.add_get("/about", about)
    app.router.add_get("/{path:.*}", serve)


def _with_whole_picture_address(page: bytes, request: web.Request) -> bytes:
    """A link's preview needs it, and the build cannot know the host."""
    scheme = "https" if request.headers.get("X-Forwarded-Proto") == "https" else request.scheme
    address = html.escape(f"{scheme}://{request.host}/preview.jpg")
    return page.replace(b'"preview.jpg"', f'"{address}"'.encode(errors="replace"))


def site_files(folder: Path) -> dict[str, Path]:
    """A request only ever looks into this list. Made into a path, `//host/share` would have Windows log in there."""
    page = folder / "index.html"
    return _list_files(folder, page.stat().st_mtime_ns) if page.exists() else {}


@lru_cache(maxsize=1)
def _list_files(folder: Path, built: int) -> dict[str, Path]:
    return {file.relative_to(folder).as_posix(): file for file in folder.rglob("*") if file.is_file()}
