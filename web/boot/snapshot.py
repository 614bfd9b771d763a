"""What a return visit finds already done: its language installed, and all imported that does not touch the page."""

import importlib
from pathlib import Path

from game import i18n

STANDARD = ("base64", "html", "json", "pickle", "random")


def prepare() -> None:
    i18n.install(Path("catalogue.mo").read_bytes())
    game = Path(i18n.__file__).parent
    paths = (file.relative_to(game.parent).with_suffix("") for file in sorted(game.rglob("*.pyc")))
    for module in (*STANDARD, *(".".join(path.parts).removesuffix(".__init__") for path in paths)):
        importlib.import_module(module)
