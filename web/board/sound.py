"""Synthesises the table's sounds: a knock is a click of filtered noise, and a note is a tone that dies away."""

import asyncio
import math
from typing import Any

import js

from game.ui.board.sounds import Beat, Sound
from web.shell.dom import listen

CLICK_SECONDS = 0.04
OPENING_DELAY = 0.25  # Seconds. Safari counts a timer of up to one as part of the gesture.


class _Speaker:
    """Browsers let a page make sound only after a gesture, so each tap or key wakes it."""

    def __init__(self) -> None:
        self._context: Any = None
        self._click: Any = None
        self._played_at = -1.0
        for gesture in ("click", "keydown"):
            listen(js.document, gesture, self._heed_gesture, capture=True)

    def play(self, sound: Sound, delay: float = 0) -> None:
        """Unless the Sound switch is off."""
        if not sound or not js.document.getElementById("sound").checked:
            return
        self._wake()
        if self._context is None:
            return
        now = self._context.currentTime
        if now == self._played_at and self._context.state != "running":
            return  # A suspended context would save the sounds up, and play them all at once.
        self._played_at = now
        for beat in sound:
            volume = self._context.createGain()
            volume.gain.value = beat.loudness
            volume.connect(self._context.destination)
            (self._note if beat.ring else self._knock)(beat, now + delay + beat.delay, volume)

    def _knock(self, beat: Beat, start: float, volume: Any) -> None:
        source, wood = self._context.createBufferSource(), self._context.createBiquadFilter()
        source.buffer = self._click
        wood.type, wood.Q.value = "bandpass", 4
        wood.frequency.value = beat.pitch * (0.9 + 0.2 * js.Math.random())  # No two are quite alike.
        source.connect(wood).connect(volume)
        source.start(start)

    def _note(self, beat: Beat, start: float, volume: Any) -> None:
        tone = self._context.createOscillator()
        tone.type, tone.frequency.value = "triangle", beat.pitch
        volume.gain.setTargetAtTime(0, start, beat.ring / 6)
        tone.connect(volume)
        tone.start(start)
        tone.stop(start + beat.ring)

    def _heed_gesture(self, _event: object) -> None:
        """Opening the sound device takes longer than starting a match, so the first tap is answered before that."""
        self._wake() if self._context else asyncio.get_event_loop().call_later(OPENING_DELAY, self._wake)

    def _wake(self) -> None:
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


play = _Speaker().play
