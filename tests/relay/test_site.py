"""The relay as a server of the built site."""

import gzip
import os
from pathlib import Path, PureWindowsPath

import brotli
import pytest
from aiohttp import web
from yarl import URL

from relay.site import add_site, site_files


@pytest.fixture
async def client(aiohttp_client, site):
    app = web.Application()
    add_site(app, site)
    return await aiohttp_client(app, auto_decompress=False)


@pytest.mark.parametrize(
    ("accepted", "sent", "decode"),
    [("gzip, br", "br", brotli.decompress), ("gzip", "gzip", gzip.decompress), ("identity", None, bytes)],
)
async def test_the_interpreter_comes_precompressed_and_may_be_kept_for_good(client, site, accepted, sent, decode):
    [wasm] = site.glob("static/pyodide-*/*.wasm")
    response = await client.get(f"/{wasm.relative_to(site)}", headers={"Accept-Encoding": accepted})
    assert response.headers.get("Content-Encoding") == sent
    assert response.content_type == "application/wasm"
    assert response.headers["Cache-Control"] == "public, max-age=31536000, immutable"
    assert decode(await response.read()) == wasm.read_bytes()


@pytest.mark.parametrize(("path", "kind"), [("/", "text/html"), ("/service-worker.js", "text/javascript")])
async def test_what_names_a_release_is_checked_on_every_visit(client, path, kind):
    browser = {"Sec-Fetch-Mode": "navigate"}
    response = await client.get(path, headers=browser)
    assert (response.content_type, response.headers["Cache-Control"]) == (kind, "no-cache")
    assert (await client.get(path, headers=browser | {"If-None-Match": response.headers["ETag"]})).status == 304


@pytest.mark.parametrize(
    "path", ["/static/", "/static/none.js", "/pyproject.toml", "/..%2F..%2Fpyproject.toml", "/a%00", "/" + "a" * 900]
)
async def test_nothing_but_the_files_of_the_site_is_served(client, path):
    response = await client.session.get(URL(f"{client.make_url('')}{path}", encoded=True))
    assert response.status == 404
    assert "immutable" not in response.headers.get("Cache-Control", "")


@pytest.mark.parametrize("path", ["//host.invalid/share/x", r"\\host.invalid\share\x", "C:/Windows/win.ini"])
def test_a_path_that_windows_would_follow_out_of_the_site_is_never_shown_to_the_system(tmp_path, monkeypatch, path):
    assert not (PureWindowsPath("D:/site") / path).is_relative_to("D:/site")
    (tmp_path / "index.html").touch()
    asked, stat = [], Path.stat
    monkeypatch.setattr(Path, "stat", lambda file, **how: asked.append(file) or stat(file, **how))
    assert site_files(tmp_path).get(path) is None
    assert set(asked) <= {tmp_path, tmp_path / "index.html"}


def test_the_list_of_files_follows_a_new_build(tmp_path):
    for built, name in enumerate(("old.js", "new.js")):
        (tmp_path / name).touch()
        (tmp_path / "index.html").touch()
        os.utime(tmp_path / "index.html", (built, built))
        assert site_files(tmp_path)[name] == tmp_path / name


async def test_a_messenger_is_given_the_whole_address_of_the_links_picture(aiohttp_client, tmp_path):
    (tmp_path / "index.html").write_text('<meta property="og:image" content="preview.jpg">')
    app = web.Application()
    add_site(app, tmp_path)
    asked = {"Host": 'games.example"', "X-Forwarded-Proto": "https"}
    page = await (await (await aiohttp_client(app)).get("/", headers=asked)).text()
    assert 'content="https://games.example&quot;/preview.jpg"' in page


async def test_an_unbuilt_site_says_how_to_build_it(aiohttp_client, tmp_path):
    app = web.Application()
    add_site(app, tmp_path / "site")
    assert "make build" in await (await (await aiohttp_client(app)).get("/")).text()
