"""Puts a release together: everything that is served, and the list of it that the page is given."""

import json
from pathlib import Path

import wasmtime

from game import __version__
from tools.build import ROOT, catalogues, markup, page, pictures, pyodide, styles
from tools.build.files import Files, bundle, digest, integrity
from tools.build.library import LATER, Library
from tools.build.notices import notices
from tools.build.program import Program, modules_under


def build(out: Path, relay: str = "", root: Path = ROOT, address: str = "") -> str:
    """Builds the sources under `root` into `out`, and returns the release's id."""
    relay = page.relay_address(relay)
    files = Files()
    scripts = {file.name: file.read_text("utf-8") for file in (root / "web/boot").glob("*.js")}
    waiting, service_worker = scripts.pop("waiting.js"), scripts.pop("service-worker.js")
    index, first_sheets = page.without_sheets((root / "index.html").read_text("utf-8"))
    index = page.with_address(index, address)
    index, first_styles = _markup(files, root, index), styles.joined(files, [root / sheet for sheet in first_sheets])
    paths = {
        **_add_python(files, root),
        "boot": files.add_folder("boot", {name: script.encode() for name, script in scripts.items()}),
        "pyodide": files.add_folder("pyodide", pyodide.pyodide_files()),
        "pyscript": files.add_folder("pyscript", pyodide.pyscript_files()),
        **_add_computer(files, root),
        **_add_features_and_languages(files, root, index, first_sheets),
    }
    files["manifest.webmanifest"] = _manifest(files, root)

    release_id = digest((files.fingerprint() + index + first_styles + waiting + service_worker + relay).encode())
    paths["snapshot"] = f"static/snapshot-{release_id}"  # Not a file: each browser makes and stores its own.
    needed = [path for path in files if path.startswith((paths["pyodide"], paths["pyscript"]))]
    needed += [paths["boot"] + "python.js", paths["boot"] + "internals.js", paths["first.bundle"]]
    size = sum(len(files[path]) for path in needed if not path.endswith(".js"))
    release = page.Release(id=release_id, relay=relay, paths=paths, bytes=size)

    # These come last, so that a server never names a file that it does not have yet.
    stored = {"id": release_id, "files": {path: integrity(files[path]) for path in sorted(files)}}
    files["preview.jpg"] = (root / "web/boot/icons/preview.jpg").read_bytes()
    files["index.html"] = page.with_loader(
        pictures.with_games(index), release, waiting, first_styles, sorted(needed)
    ).encode()
    files["service-worker.js"] = f"const RELEASE = {json.dumps(stored, indent=1)};\n\n{service_worker}".encode()
    files.write(out)
    return release_id


def _markup(files: Files, root: Path, source: str) -> str:
    source = source.replace("<!-- close -->", (root / "web/shell/close.html").read_text("utf-8").strip())
    source = source.replace("<!-- version -->", __version__)
    return page.with_lasting_names(files, root, pictures.fill(source))


def _add_python(files: Files, root: Path) -> dict[str, str]:
    """The first screen's code and standard library, and the rest, for the worker and the later features."""
    library = Library()
    first = Program(root, library, ["web.boot.start", "web.boot.snapshot"])
    whole = Program(root, library, modules_under(root, "web", "game/ai"))
    rest = library.trimmed_to(whole.standard | library.codecs)
    rest |= pyodide.compile_sources(whole.sources, library.compiled)
    early = [path for path in library.trimmed_to(first.standard) if not LATER.fullmatch(path)]
    early += [path + "c" for path in first.sources]
    for table in root.glob("game/rules/*.table"):
        early.append(path := table.relative_to(root).as_posix())
        rest[path] = table.read_bytes()
    files["licences.txt"] = notices(root, whole.packages)
    bundles = {"first.bundle": {path: rest.pop(path) for path in early}, "rest.bundle": rest}
    return {name: files.add(name, bundle(contents)) for name, contents in bundles.items()}


def _add_computer(files: Files, root: Path) -> dict[str, str]:
    data = {file.name: file.read_bytes() for file in sorted((root / "game/ai/data").glob("*.*"))}
    for source in (root / "game/ai").glob("*.wat"):
        data[f"{source.stem}.wasm"] = bytes(wasmtime.wat2wasm(source.read_text("utf-8")))
    return {name: files.add(name, content) for name, content in data.items()}


def _add_features_and_languages(files: Files, root: Path, index: str, first_sheets: list[str]) -> dict[str, str]:
    """Each feature's markup and styles, and for each language its catalogue and its version of all markup."""
    paths, sources = {}, {}
    for folder in sorted(main.parent for main in root.glob("web/*/main.py")):
        if fragments := sorted(folder.glob("*.html")):
            sources[folder.name] = _markup(files, root, "\n".join(file.read_text("utf-8") for file in fragments))
        if sheets := sorted(set(folder.glob("*.css")) - {root / sheet for sheet in first_sheets}):
            name = f"{folder.name}.css"
            paths[name] = files.add(name, styles.joined(files, sheets, "static/").encode())
    contents = {f"{name}.en.html": source.encode() for name, source in sources.items()}
    for language in catalogues.TRANSLATED:
        catalogue = catalogues.read(root, language)
        contents[f"{language}.mo"] = catalogues.compiled(catalogue)
        for name, source in {"index": index, **sources}.items():
            translated = markup.translated(source, catalogues.translator(catalogue))
            contents[f"{name}.{language}.html"] = pictures.with_games(translated, language, catalogue).encode()
    return paths | {name: files.add(name, content) for name, content in contents.items()}


def _manifest(files: Files, root: Path) -> bytes:
    manifest = json.loads((root / "web/boot/manifest.json").read_text("utf-8"))
    for icon in manifest["icons"]:
        icon["src"] = files.add_file(root / icon["src"])
    return json.dumps(manifest).encode()
