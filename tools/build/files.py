"""The files of a site. Each one under static/ is named after its content, so it can be cached for good."""

import base64
import gzip
import hashlib
import json
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path, PurePosixPath

import brotli

from tools.build import CACHE, BuildError

_LASTING_NAME = re.compile(r"-[0-9a-f]{12}\b")
_ALREADY_COMPRESSED = (".bundle", ".jpg", ".png")
_COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {
    ".gz": lambda content: gzip.compress(content, 9, mtime=0),
    ".br": lambda content: brotli.compress(content, quality=9, lgwin=24),
}


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def integrity(content: bytes) -> str:
    """The hash by which a browser checks a file."""
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def bundle(files: Mapping[str, bytes]) -> bytes:
    """A line of JSON with each file's path and size, then their contents. Gzipped as one, they beat a zip."""
    paths = sorted(files)
    sizes = json.dumps({path: len(files[path]) for path in paths})
    return _compressed(b"".join([sizes.encode(), b"\n", *(files[path] for path in paths)]), ".gz")


class Files(dict[str, bytes]):
    """Contents by path within the site."""

    def add(self, name: str, content: bytes) -> str:
        """Adds a lasting file, and returns its path."""
        plain = PurePosixPath(name)
        path = f"static/{plain.stem}-{digest(content)}{plain.suffix}"
        self[path] = content
        return path

    def add_file(self, file: Path) -> str:
        if not file.is_file():
            raise BuildError(f"the page refers to {file}, which does not exist.")
        return self.add(file.name, file.read_bytes())

    def add_folder(self, name: str, files: Mapping[str, bytes]) -> str:
        """Adds lasting files that know each other by name, and returns their folder's path."""
        folder = f"static/{name}-{Files(files).fingerprint()}/"
        self.update({folder + path: content for path, content in files.items()})
        return folder

    def fingerprint(self) -> str:
        return digest("".join(path + digest(self[path]) for path in sorted(self)).encode())

    def write(self, out: Path) -> None:
        """Makes `out` hold these files and their compressed twins, and none of an earlier build."""
        if any(not _LASTING_NAME.search(entry.name) for entry in out.glob("static/[!.]*")):
            raise BuildError(f"{out / 'static'} holds something other than an earlier build. Name another folder.")
        wanted = set()
        for path, content in self.items():
            forms = {"": content}
            if not path.endswith(_ALREADY_COMPRESSED):
                forms |= {suffix: _compressed(content, suffix) for suffix in _COMPRESSORS}
            for suffix, form in forms.items():
                wanted.add(file := out / (path + suffix))
                if not file.is_file() or file.read_bytes() != form:
                    _write_whole(file, form)
        for file in sorted((out / "static").rglob("*"), reverse=True):
            if file.is_file() and file not in wanted:
                file.unlink()
            elif file.is_dir() and not any(file.iterdir()):
                file.rmdir()


def cached(source: bytes, suffix: str, make: Callable[[], bytes]) -> bytes:
    """What `make` gives. It is called only the first time for a source."""
    kept = CACHE / "made" / (digest(source) + suffix)
    if not kept.exists():
        _write_whole(kept, make())
    return kept.read_bytes()


def _compressed(content: bytes, suffix: str) -> bytes:
    return cached(content, suffix, lambda: _COMPRESSORS[suffix](content))


def _write_whole(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    part = file.with_name(f"{file.name}.{os.getpid()}.part")
    part.write_bytes(content)
    part.replace(file)
