"""Plays as players write them: `bar/22 13/7*(2) 6/off`."""

from collections import Counter
from collections.abc import Iterable

from game.rules import BAR, OFF, Step


def point_name(point: int) -> str:
    return {BAR: "bar", OFF: "off"}.get(point, str(point))


def notation(steps: Iterable[Step]) -> str:
    """One entry for each checker, the rearmost first. A stop on the way is named only where it hits."""
    journeys: list[list[Step]] = []
    for step in sorted(steps, key=lambda step: (-step.start, step.end)):
        if journey := next((journey for journey in journeys if journey[-1].end == step.start), None):
            journey.append(step)
        else:
            journeys.append([step])
    hits = {step.end for journey in journeys for step in journey if step.hit}
    routes = Counter(
        (journey[0].start, *(step.end for step in journey[:-1] if step.hit), journey[-1].end) for journey in journeys
    )
    entries = []
    for (start, *stops), times in routes.items():
        names = [point_name(start), *(f"{stop}*" if stop in hits else point_name(stop) for stop in stops)]
        hits -= set(stops)
        entries.append("/".join(names) + (f"({times})" if times > 1 else ""))
    return " ".join(entries)
