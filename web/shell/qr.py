"""A link as a QR code."""

from qrcodegen import QrCode

MARGIN = 4  # The quiet zone that the standard asks for.


def qr_path(text: str) -> tuple[int, str]:
    """The side of the picture, and an SVG path of its dark squares."""
    code = QrCode.encode_text(text, QrCode.Ecc.LOW)
    cells = range(code.get_size())
    squares = (f"M{x + MARGIN} {y + MARGIN}h1v1h-1z" for y in cells for x in cells if code.get_module(x, y))
    return len(cells) + 2 * MARGIN, "".join(squares)
