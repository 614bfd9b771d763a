"""What a return visit finds already done: its language installed, and all imported that does not touch the page."""

import importlib
import os

from game import i18n

FROM_THE_LIBRARY = ("json", "pickle", "random")


def prepare() -> None:
    with open("catalogue.mo", "rb") as catalogue:
        i18n.install(catalogue.read())
    root = os.path.dirname(i18n.__file__)
    paths = sorted(f"{folder.removeprefix(root)}/{file}" for folder, _, files in os.walk(root) for file in files)
    ours = ("game" + path.removesuffix(".pyc").replace("/", ".") for path in paths if path.endswith(".pyc"))
    for module in (*FROM_THE_LIBRARY, *ours):
        importlib.import_module(module.removesuffix(".__init__"))
    from game.rules import STANDARD  # Only now, because modules word their constants as they load.
    from game.ui.board import drawing, scene

    drawing.still(scene.start_scene(STANDARD))  # Its shapes are remembered.
