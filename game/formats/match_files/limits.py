"""What is refused before any reader sees it."""

from game.formats.errors import FormatError
from game.i18n import _

LARGEST_FILE = 5_000_000  # Bytes. A long match with GNU Backgammon's analysis in it has about 2 MB.
ARCHIVES = (b"PK\3\4", b"PK\5\6", b"Rar!\x1a", b"7z\xbc\xaf", b"\x1f\x8b")


def check_file(data: bytes) -> None:
    if data.startswith(ARCHIVES):
        raise FormatError(_("this is an archive: unpack it, and open the files in it"))
    check_size(len(data))


def check_size(size: int, most: int = LARGEST_FILE) -> None:
    if size > most:
        raise FormatError(_("a file may have at most {most} MB").format(most=most // 1_000_000))
