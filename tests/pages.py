"""One address for each thing that a page can show."""

LESSONS = [
    "",
    *(f"?step=12&tab={tab}" for tab in ("calls", "code", "cost", "why")),
    "?step=21&order=levels",
    "?k=0",
    "?k=20&step=200000000017",
    "?k=20&step=200000000017&follow=1&tab=cost",
    "?step=3&present=1",
    *(f"proof?{query}" for query in ("step=0", "step=8&open=2", "mode=weak&step=5")),
    "proof?mode=big-ls&step=5",
    *(f"pieces?step=3&tab={tab}" for tab in ("rows", "calls", "code", "loop", "cost")),
    "lesson?step=3&pick=0",
    "lesson?part=try&taps=00011011",
    "lesson?part=complexity&step=8",
    "lesson?part=code&step=5&code=java",
    "trace?step=14&code=c",
    "trace?k=5&step=2600&code=java&slip=counter-by-value",
    "trace?find=1&guess=test0",
    "rectangle?rows=5&cols=8",
    "rectangle?rows=13&cols=16&row=2&col=3&step=66",
    "rectangle?rows=64&cols=61&row=20&col=11&step=900",
    "rectangle?rows=5&cols=5&row=0&col=1",
    "rectangle?rows=2&cols=8&row=0&col=2&step=2",
    "pieces?n=100&step=51",
    "pieces?mode=explore&n=8&step=2",
]
OTHERS = [
    "practice?guess=0,0,3",
    "practice?mode=hand&moves=003&note=hint",
    "practice?mode=hand&rows=3&cols=5&note=ways",
    "pieces?mode=play&moves=6&note=hint",
    "check",
    "worksheet",
    "lab",
    "slides?k=3&row=1&col=5",
    "?k=99",
    "nowhere",
]
PAGES = LESSONS + OTHERS


def with_query(page, query):
    return f"{page}{'&' if '?' in page else '?'}{query}"
