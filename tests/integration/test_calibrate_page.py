"""The calibration page in a real browser."""

import json

import pytest

from tests.support.sandbox import GOOD

MARKUP = "<img src=x> & </style><b>bold</b>"


@pytest.mark.parametrize("width", [1200, 380])
def test_bars_are_as_tall_as_their_rates_and_text_stays_text(box, browser, width):
    titles = {"2025-03-03": ["Bad", "Bad"], "2025-03-18": ["Bad", "fix: a", "fix: b", "fix: c"]}
    rows = [
        {"id": MARKUP, "repo": MARKUP if title == "Bad" else "org/cli", "date": day, "title": title, "body": GOOD}
        for day, some in titles.items()
        for title in some
    ]
    policy = '[[require]]\nkind = "title"\nformat = "conventional"\n'
    box.write({"rows.jsonl": "\n".join(map(json.dumps, rows)), "prgate.toml": policy})
    box.write({"page.html": box.prgate("calibrate", "--jsonl", "rows.jsonl", "--format", "html", code=0).stdout})
    page, faults = browser.new_page(viewport={"width": width, "height": 900}), []
    page.on("console", faults.append)
    page.goto((box.repo / "page.html").as_uri())
    card = page.locator('[id="rule-require.title"]')
    assert [bar.get_attribute("title") for bar in card.get_by_role("img").all()] == [
        "Week of 3 Mar 2025: 2 of 2 (100%)",
        "Week of 10 Mar 2025: no pull requests",
        "Week of 17 Mar 2025: 1 of 4 (25%)",
    ]
    full, quarter = (bar.bounding_box()["height"] for bar in card.locator("i").all())
    assert full > 50 and quarter == pytest.approx(full / 4, abs=1)
    card.get_by_text("Examples").click()
    assert MARKUP in card.inner_text() and MARKUP in page.locator("#repositories").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") == width and not faults
    page.close()
