"""The table's sounds, rendered to samples instead of a loudspeaker."""

from tests.browser.playing import choose, press, resume, tap
from tests.ui.session.tables import staged
from tools.browser import reach, run_python

# Each sound is recorded in a slot of four seconds, which the test chooses.
RECORDER = """window.slot = 0;
window.AudioContext = class extends OfflineAudioContext {
    constructor() { super(1, 8 * 4 * 22050, 22050); window.recording = this; }
    get state() { return "running"; }
    get currentTime() { return 4 * slot; }
}"""
PEAKS = """recording.startRendering().then((sound) => Array.from({length: 16}, (_, half) =>
    sound.getChannelData(0).slice(half * 44100, (half + 1) * 44100).reduce((a, b) => Math.max(a, Math.abs(b)), 0)))"""


def test_each_sound_is_short_audible_and_unclipped_and_the_switch_silences_it(visit):
    page = visit(before=lambda page: page.add_init_script(RECORDER))
    resume(page, staged({8: 2}, {19: 1, 18: 1, 1: 1}, then=[(4, 2)]), auto_roll=False)
    cube = "from web.board import sound; from game.ui.board.sounds import CUBE\nsound.play(CUBE)"
    win = "from web.board import sound; from game.ui.board.sounds import *\nsound.play(WON + MATCH_WON)"
    actions = [
        lambda: (press(page, "Roll"), reach(page, "move")),
        lambda: tap(page, 8, 4),
        lambda: tap(page, 8, 6),  # A hit.
        lambda: run_python(page, cube),
        lambda: run_python(page, win),
        lambda: (choose(page, sound=False), press(page, "Undo"), run_python(page, cube)),
    ]
    for slot, action in enumerate(actions):
        page.evaluate(f"slot = {slot}")
        action()
    peaks = page.evaluate(PEAKS)
    assert all(0.1 < peak < 1 for peak in peaks[:10:2]), peaks
    assert max(peaks[1::2] + peaks[10:]) < 0.002, peaks
