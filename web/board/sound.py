"""The sound of dice, synthesised: a few short clicks of filtered noise that die away."""

import math
from typing import Any

import js
from pyodide.ffi import create_proxy

# Each bounce: seconds after the throw, loudness, pitch in hertz.
BOUNCES = (
    (0, 0.9, 2100),
    (0.045, 0.7, 2900),
    (0.12, 0.6, 1800),
    (0.165, 0.45, 2600),
    (0.23, 0.3, 2200),
    (0.27, 0.15, 3100),
)
CLICK_SECONDS = 0.04


class _Speaker:
    """Browsers let a page make sound only after a gesture, so each tap or key wakes it."""

    def __init__(self) -> None:
        self._context: Any = None
        self._click: Any = None
        self._rattled_at = -1.0
        wake = create_proxy(self._wake)
        for gesture in ("click", "keydown"):
            js.document.addEventListener(gesture, wake, True)

    def rattle(self) -> None:
        self._wake()
        if self._context is None:
            return
        now = self._context.currentTime
        if now == self._rattled_at and self._context.state != "running":
            return  # A suspended context would save the rattles up, and play them all at once.
        self._rattled_at = now
        for delay, loudness, pitch in BOUNCES:
            source, ring, volume = (
                self._context.createBufferSource(),
                self._context.createBiquadFilter(),
                self._context.createGain(),
            )
            source.buffer = self._click
            ring.type, ring.Q.value = "bandpass", 4
            ring.frequency.value = pitch * (0.9 + 0.2 * js.Math.random())
            volume.gain.value = 2 * loudness
            source.connect(ring).connect(volume).connect(self._context.destination)
            source.start(now + delay * (0.85 + 0.3 * js.Math.random()))

    def _wake(self, _event: object = None) -> None:
        activation = getattr(js.navigator, "userActivation", None)
        if not hasattr(js, "AudioContext") or (activation and not activation.hasBeenActive):
            return
        if self._context is None:
            self._context = js.AudioContext.new()
            self._click = _noise_burst(self._context)
        elif self._context.state != "running":
            self._context.resume()


def _noise_burst(context: Any) -> Any:
    rate = 22050
    length = int(rate * CLICK_SECONDS)
    samples = [math.sin(index * index * 12.9898) * math.exp(-9 * index / length) for index in range(length)]
    buffer = context.createBuffer(1, length, rate)
    buffer.getChannelData(0).set(js.JSON.parse(str(samples)))
    return buffer


rattle = _Speaker().rattle
