"""How values travel between the page and its worker. Both run the same release, so they can be pickled."""

import copyreg
import pickle
from typing import Any

from game.rules import VARIANTS, Variant


def pack(value: object) -> bytes:
    return pickle.dumps(value)


def unpack(packed: bytes) -> Any:
    return pickle.loads(packed)


def _variant(variant_id: str) -> Variant:
    return VARIANTS[variant_id]


# A variant holds functions, so it goes by its id.
copyreg.pickle(Variant, lambda variant: (_variant, (variant.id,)))  # type: ignore[arg-type,return-value,unused-ignore]
