"""Renders the PNG icons from web/boot/icons/icon.svg: `python -m tools.icons`, after changing it."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

ICONS = Path(__file__).parent.parent / "web" / "icons"
# A launcher may crop a maskable icon to a circle, so that one has a margin of its background.
MASKABLE = "background: #2f6358; padding: 11vw"
RENDERINGS = (("icon-192.png", 192, ""), ("icon-512.png", 512, ""), ("icon-maskable-512.png", 512, MASKABLE))


def main() -> None:
    drawing = (ICONS / "icon.svg").read_text()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, size, style in RENDERINGS:
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(f'<body style="margin: 0; {style}">{drawing}</body>')
            page.screenshot(path=ICONS / name, omit_background=True)


if __name__ == "__main__":
    main()
