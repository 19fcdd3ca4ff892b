from pathlib import Path

AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"


def serious_findings(page):
    """What axe-core finds serious or critical on the page as it is now."""
    page.evaluate(AXE.read_text())
    # Contrast is wrong while something fades in.
    page.evaluate(
        """Promise.allSettled(document.getAnimations()
            .filter(a => a.effect.getTiming().iterations === 1).map(a => a.finished))"""
    )
    return [
        (violation["id"], [node["html"] for node in violation["nodes"]])
        for violation in page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        if violation["impact"] in ("serious", "critical")
    ]
