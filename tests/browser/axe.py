"""Runs axe-core on whatever a page shows."""

from tools.build import ROOT

VIOLATIONS = """axe.run({resultTypes: ["violations"], preload: false}).then(({violations}) =>
    violations.flatMap((rule) => rule.nodes.map((node) => `${rule.id} at ${node.target}: ${node.failureSummary}`)))"""


def assert_accessible(page):
    """In both themes."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        violations = page.evaluate(VIOLATIONS)
        assert not violations, f"in the {theme} theme:\n" + "\n".join(violations)
