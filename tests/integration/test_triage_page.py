"""The HTML report in a real browser. With PRGATE_SCREENSHOT=FILE, the first test also saves the picture in the docs."""

import pytest
from playwright.sync_api import expect

from tests.integration.programs import INSTALL_ENVIRONMENT
from tests.support.contributions import fill_showcase
from tests.support.github import FakeGitHub

MARKUP = '<img src=x onerror="document.title=1"> & </script><b>bold</b>'


@pytest.fixture
def visit(box, browser):
    """Opens the showcase queue's report from disk. An error in the page, or any other request, fails the test."""
    context = browser.new_context(
        viewport={"width": 1360, "height": 900}, permissions=["clipboard-read", "clipboard-write"]
    )
    page, report, faults = context.new_page(), box.home / "queue.html", []
    page.on("pageerror", faults.append)
    page.on("console", faults.append)
    page.on("request", lambda request: request.url == report.as_uri() or faults.append(request.url))

    def visit(title=None):
        with FakeGitHub("example/ferry") as hub:
            fill_showcase(hub)
            if title:
                hub.pulls[214].title = title
            box.user_config(hub.config)
            report.write_text(box.prgate("triage", hub.url, "--format", "html", code=0).stdout, "utf-8")
        page.goto(report.as_uri())
        return page

    yield visit
    context.close()
    assert not faults


def shown(page):
    return [int(cell.removeprefix("#")) for cell in page.locator("tbody.pr:visible a").all_inner_texts()]


def test_totals_and_evidence(visit):
    page = visit()
    assert page.locator(".total b").all_inner_texts() == ["3", "2", "1", "1", "2", "1"]
    quote = page.locator("[data-number='205'] blockquote")
    expect(quote).to_be_hidden()
    page.get_by_role("button", name="Add a calendar export").click()
    expect(quote).to_be_visible()
    expect(quote).to_contain_text("CONTRIBUTING.md:5")
    if path := INSTALL_ENVIRONMENT.get("PRGATE_SCREENSHOT"):
        page.screenshot(path=path, full_page=True)


def test_sorting_and_filtering(visit):
    page = visit()
    by_group = shown(page)
    page.get_by_role("button", name="Lines", exact=True).click()
    page.get_by_role("button", name="Lines", exact=True).click()
    assert shown(page)[:3] == [205, 202, 211]
    expect(page.locator("tbody.group:visible")).to_have_count(0)
    page.get_by_role("button", name="Next step").click()
    assert shown(page) == by_group
    page.locator(".total.off").click()
    assert shown(page) == [193, 207]
    page.get_by_role("searchbox").fill("SIGNED-off")
    assert shown(page) == [207]
    page.locator(".total.off").click()
    page.get_by_role("searchbox").fill("")
    page.get_by_role("combobox").select_option("deps")
    assert shown(page) == [205]
    page.get_by_role("combobox").select_option("blocks")
    assert shown(page) == [212]
    expect(page.locator("[data-number='212'] .why").last).to_contain_text("unsupported-claim")
    page.get_by_role("searchbox").fill("zeppelin")
    expect(page.get_by_text("No pull request to show.")).to_be_visible()


def test_the_keyboard_alone_reaches_and_copies_a_comment(visit):
    page = visit()
    page.keyboard.press("/")
    page.keyboard.type("fare")
    for key in ("Enter", "j", "k", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Copied")).to_be_focused()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("Thanks for your work on “Fix the fare for bicycles”!")
    assert "\n```prompt\n" in copied
    page.keyboard.press("j")
    page.keyboard.press("c")
    expect(page.get_by_role("status")).to_contain_text("restyle the map")
    assert "restyle the map" in page.evaluate("navigator.clipboard.readText()")


def test_light_dark_and_narrow(visit):
    page = visit()
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(background) != light
    page.get_by_role("button", name="Light or dark").click()
    assert page.evaluate(background) == light
    page.set_viewport_size({"width": 380, "height": 700})
    assert page.evaluate("document.querySelector('table').getBoundingClientRect().right") <= 380


def test_markup_in_a_title_stays_text(visit):
    page = visit(MARKUP)
    expect(page.locator("[data-number='214'] .open")).to_have_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)
    expect(page).to_have_title("Triage of example/ferry")
