"""The dice, rendered to samples instead of a loudspeaker."""

from tests.browser.playing import press, resume
from tests.ui.session.tables import staged
from tools.browser import reach

RECORDER = """window.AudioContext = class extends OfflineAudioContext {
    constructor() { super(1, 44100, 44100); window.recording = this; }
    resume() {}
}"""
PEAKS = """recording.startRendering().then((sound) => [0, 22050].map((start) =>
    Math.max(...sound.getChannelData(0).slice(start, start + 22050).map(Math.abs))))"""


def test_a_roll_is_a_short_rattle_that_is_audible_and_does_not_clip(visit):
    page = visit(before=lambda page: page.add_init_script(RECORDER))
    resume(page, staged(), auto_roll=False)
    press(page, "Roll")
    reach(page, "move")
    first_half_second, afterwards = page.evaluate(PEAKS)
    assert 0.1 < first_half_second < 1
    assert afterwards < 0.001
