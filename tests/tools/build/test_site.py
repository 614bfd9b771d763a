"""What a build leaves in its folder."""

import gzip
import json
import re

import pytest

from tools.build import BuildError, styles
from tools.build.files import Files
from tools.build.page import relay_address
from tools.build.site import build


def policy(site):
    content = re.search(r'Content-Security-Policy" content="([^"]+)', (site / "index.html").read_text())[1]
    return dict(rule.split(" ", 1) for rule in content.split("; "))


def test_the_page_is_kept_to_its_own_origin_with_no_eval(site):
    assert policy(site)["default-src"] == "'none'"
    assert policy(site)["connect-src"] == "'self'"
    assert not re.search("'unsafe-|http|[*]", " ".join(policy(site).values()))


def test_one_setting_names_a_relay_elsewhere_and_one_the_address_for_link_previews(tmp_path):
    build(tmp_path, "https://relay.example.org:8443/tables/", address="https://example.org/play")
    preview = dict(re.findall(r'property="og:(\w+)" content="([^"]+)', (tmp_path / "index.html").read_text()))
    assert preview["title"].startswith("Sheshbesh")
    assert preview["image"] == "https://example.org/play/preview.jpg"
    assert 10_000 < (tmp_path / "preview.jpg").stat().st_size < 300_000  # WhatsApp leaves out a larger one.
    assert policy(tmp_path)["connect-src"] == "'self' wss://relay.example.org:8443 https://relay.example.org:8443"
    assert '"relay": "wss://relay.example.org:8443/tables"' in (tmp_path / "index.html").read_text()


@pytest.mark.parametrize("setting", ["relay.example.org", "ftp://a.org", "wss://", "wss://a.org; script-src *"])
def test_a_relay_setting_that_is_no_address_is_refused(setting):
    with pytest.raises(BuildError, match="should look like wss://"):
        relay_address(setting)


def test_the_same_source_gives_the_same_release(site, tmp_path):
    build(tmp_path)
    assert (tmp_path / "service-worker.js").read_bytes() == (site / "service-worker.js").read_bytes()


def test_the_first_screen_carries_neither_the_computer_nor_the_later_features(site):
    bundles = (gzip.decompress(file.read_bytes()) for file in sorted(site.glob("static/*.bundle")))
    first, rest = (json.loads(bundle.partition(b"\n")[0]) for bundle in bundles)
    later = re.compile(r"game/ai/(computer|search)|game/history/|web/(friend|learn|study)/|encodings/cp125|charset_")
    assert [path for path in first if later.match(path)] == []
    assert {"game/ai/computer.pyc", "encodings/cp1253.pyc", "encodings/koi8_r.pyc"} <= set(rest)


def test_the_site_carries_the_licences_of_what_it_serves(site):
    notices = (site / "licences.txt").read_text()
    for part in ("@pyscript/core", "Apache License", "Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "Nayuki"):
        assert part in notices


def test_no_nested_css_is_served(site, tmp_path):
    (tmp_path / "a.css").write_text(".a { color: red; & > b { color: tan } @media (width < 9px) { top: 0 } }")
    flat = ".a{color:red}.a>b{color:tan}@media (width<9px){.a{top:0}}"
    assert styles.joined(Files(), [tmp_path / "a.css"]) == flat
    inline = re.search("<style>(.*)</style>", (site / "index.html").read_text())[1]
    for css in (inline, *(file.read_text() for file in site.glob("static/*.css"))):
        assert "&" not in re.sub('".*?"', "", css)


def test_a_build_clears_away_an_earlier_one(tmp_path):
    for content in (b"old", b"new"):
        files = Files()
        path = files.add("a.png", content)
        files.write(tmp_path)
    assert list(tmp_path.glob("static/*")) == [tmp_path / path]


def test_a_build_leaves_a_folder_of_other_files_alone(tmp_path):
    (tmp_path / "static").mkdir()
    (tmp_path / "static" / "photo.jpg").write_text("precious")
    with pytest.raises(BuildError, match="something other than an earlier build"):
        Files({"index.html": b""}).write(tmp_path)
