"""Renders the PNG icons and the picture that messengers show: `python -m tools.icons`, after changing their looks."""

from base64 import b64encode

from game.ui.shell.characters import CHARACTERS
from tools.browser import chromium
from tools.build import ROOT, pictures, styles
from tools.build.files import Files

ICONS = ROOT / "web/boot/icons"
# A launcher may crop a maskable icon to a circle, so that one has a margin of its background.
MASKABLE = "background: #2f6358; padding: 11vw"
RENDERINGS = (("icon-192.png", 192, ""), ("icon-512.png", 512, ""), ("icon-maskable-512.png", 512, MASKABLE))
# A messenger may crop this to the square in its middle.
PREVIEW = """<body data-board="inlaid" style="display: grid; place-content: center; height: 100vh; background: #1d3f38">
<div style="width: 590px; filter: drop-shadow(0 10px 24px #0009)"><span class="picture"><!-- board --></span></div>
<div style="display: flex; justify-content: space-evenly; margin-top: 16px">{faces}</div>
</body>"""
FACE = '<div data-face="{}"><span class="face" style="width: 88px"></span></div>'
SHEETS = ("web/shell/base.css", "web/board/board.css", "web/play/opponents.css")


def main() -> None:
    with chromium() as browser:
        page = browser.new_page()
        for name, size, style in RENDERINGS:
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(f'<body style="margin: 0; {style}">{(ICONS / "icon.svg").read_text()}</body>')
            page.screenshot(path=ICONS / name, omit_background=True)
        files = Files()
        css = styles.joined(files, [ROOT / sheet for sheet in SHEETS])
        for path in files:
            css = css.replace(path, f"data:image/svg+xml;base64,{b64encode(files[path]).decode()}")
        body = pictures.fill(PREVIEW.format(faces="".join(map(FACE.format, CHARACTERS))))
        page.set_viewport_size({"width": 1200, "height": 630})
        page.set_content(f"<!doctype html><style>{css}</style>{body}", wait_until="networkidle")
        page.screenshot(path=ICONS / "preview.jpg", quality=85)


if __name__ == "__main__":
    main()
