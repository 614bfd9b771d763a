"""A zip of match files. Nothing is inflated until it is asked for, and then only up to a file's limit."""

import io
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.formats.errors import FormatError
from game.formats.match_files.limits import LARGEST_FILE, check_file, check_size
from game.i18n import _

LARGEST_ZIP = 200_000_000  # Bytes.
LARGEST_UNPACKED = 500_000_000
MOST_MEMBERS = 5_000
MAGIC = (b"PK\3\4", b"PK\5\6")  # A member, or the end of an empty zip.
DIRECTORY_ENTRY = b"PK\1\2"
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # For the others, zipfile sets no bound on what a read inflates.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError)


class ZippedFile(NamedTuple):
    name: str
    read: Callable[[], bytes]  # Raises FormatError for this member alone.


def files_in(name: str, data: bytes) -> list[ZippedFile]:
    """The files in a zip, without folders and hidden files. Any other file is its own only member."""
    if not data.startswith(MAGIC):
        return [ZippedFile(name, lambda: data)]
    check_size(len(data), LARGEST_ZIP)
    too_many = FormatError(_("a zip may hold at most {most} files").format(most=MOST_MEMBERS))
    if data.count(DIRECTORY_ENTRY) > 4 * MOST_MEMBERS:  # Before zipfile lists them. A Mac adds a hidden file to each.
        raise too_many
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except DAMAGE:
        raise FormatError(_("the zip is damaged or cut off")) from None
    shown = [info for info in archive.infolist() if _is_shown(info.filename)]
    if not shown:
        raise FormatError(_("the zip is empty"))
    if len(shown) > MOST_MEMBERS:
        raise too_many
    if sum(info.file_size for info in shown) > LARGEST_UNPACKED:
        raise FormatError(_("a zip may unpack to at most {most} MB").format(most=LARGEST_UNPACKED // 1_000_000))
    return [ZippedFile(info.filename, partial(_inflate, archive, info)) for info in shown]


def _is_shown(path: str) -> bool:
    name = path.rpartition("/")[2]
    return bool(name) and not name.startswith(".") and name.lower() not in ("thumbs.db", "desktop.ini")


def _inflate(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    if info.flag_bits & 1:
        raise FormatError(_("it is locked with a password"))
    if info.compress_type not in METHODS:
        raise FormatError(_("it is packed in an unusual way: unpack it, or make an ordinary zip"))
    try:
        with archive.open(info) as member:
            data = member.read(LARGEST_FILE + 1)
    except DAMAGE:
        raise FormatError(_("the zip is damaged or cut off")) from None
    check_file(data)
    return data
