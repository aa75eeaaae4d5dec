"""Hearing what a page plays."""

from playwright.sync_api import expect

# Whatever the page plays from now on also goes through an analyser.
AUDIO_PROBE = """() => {
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (destination) {
        connect.call(this, (window.analyser ??= new AnalyserNode(this.context, { fftSize: 32768 })));
        window.played = (window.played ?? 0) + 1;
        window.playing = (window.playing ?? 0) + 1;
        this.addEventListener("ended", () => window.playing--);
        return connect.call(this, destination);
    };
}"""
LOUDNESS = """() => {
    const samples = new Float32Array(32768);
    window.analyser?.getFloatTimeDomainData(samples);
    return samples.reduce((loudest, sample) => Math.max(loudest, sample));
}"""


def enable_sound(page):
    """Touch the page, as GameOps must before a browser will make a sound."""
    page.get_by_role("heading", name="GameOps", exact=True).click()
    expect(page.locator(".sound")).to_have_text("Test sound")
    page.evaluate(AUDIO_PROBE)
    return page
