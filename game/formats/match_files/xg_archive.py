"""The container of an .xg file: a header, a thumbnail, and an archive of members that zlib has packed."""

import struct
import zlib

from game.formats.errors import FormatError
from game.i18n import _

MOST_MEMBERS = 16
FILE_HEADER = struct.Struct("<8x I 8x I")  # Its own size, and the thumbnail's.
ARCHIVE_END = struct.Struct("<4x I 4x I 4x ? 15x")  # Members, the size of their list, whether that is compressed.
MEMBER = struct.Struct("<256p 256x 4x I I I ? 3x")  # Name, packed size, start, CRC, whether it is stored as it is.


def member(data: bytes, wanted: bytes, most: int) -> bytes:
    """Empty if there is none. Damage raises struct.error, zlib.error or LookupError."""
    archive = data[sum(FILE_HEADER.unpack_from(data)) :]
    count, list_size, is_compressed = ARCHIVE_END.unpack(archive[-ARCHIVE_END.size :])
    listing = archive[-ARCHIVE_END.size - list_size : -ARCHIVE_END.size]
    if is_compressed:
        listing = zlib.decompressobj().decompress(listing, MOST_MEMBERS * MEMBER.size)
    for name, size, start, crc, is_stored in MEMBER.iter_unpack(listing[: count * MEMBER.size]):
        if name == wanted:
            packed = archive[start : start + size]
            content = packed if is_stored else zlib.decompressobj().decompress(packed, most + 1)
            if len(content) > most:
                raise FormatError(_("the file unpacks to more than any match could fill"))
            if zlib.crc32(content) != crc:
                raise LookupError(wanted)
            return content
    return b""
