import numpy as np


def swipe(page, start, end):
    devtools = page.context.new_cdp_session(page)
    for step, (x, y) in enumerate(np.linspace(start, end, 8).tolist()):
        kind = "touchMove" if step else "touchStart"
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    # The finger rests before it lifts: Chromium spends the next tap on stopping a fling.
    page.wait_for_timeout(150)
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
