"""The HTML report in a real browser. With PRGATE_SCREENSHOTS=FOLDER, its pictures are saved there."""

import pytest
from playwright.sync_api import expect

from tests.integration.programs import INSTALL_ENVIRONMENT
from tests.support.contributions import FIX, SIGNED, fill_second_day
from tests.support.github import FakeGitHub

MARKUP = '<img src=x onerror="document.title=1"> & </script><b>bold</b>'


@pytest.fixture
def visit(box, browser):
    """Opens the report on a second day's queue, once `change(hub)` has changed it.

    An error in the page, or any other request, fails the test.
    """
    context = browser.new_context(
        viewport={"width": 1360, "height": 900}, permissions=["clipboard-read", "clipboard-write"]
    )
    page, report, faults = context.new_page(), box.home / "queue.html", []
    page.on("pageerror", faults.append)
    page.on("console", faults.append)
    page.on("request", lambda request: request.url == report.as_uri() or faults.append(request.url))

    def visit(change=None):
        if change:
            change(hub)
        report.write_text(box.prgate("triage", hub.url, "--format", "html", code=0).stdout, "utf-8")
        page.goto(report.as_uri())
        return page

    with FakeGitHub("example/ferry") as hub:
        fill_second_day(hub)
        box.user_config(hub.config)
        hub.token = box.env["FORGE_TOKEN"] = "secret"
        yield visit
    context.close()
    assert not faults


def shown(page):
    return [int(cell.removeprefix("#")) for cell in page.locator("tbody.pr:visible .id a").all_inner_texts()]


def totals(page):
    return {one.get_attribute("data-group"): int(one.locator("b").inner_text()) for one in page.locator(".total").all()}


def row(page, number):
    return page.locator(f"[data-number='{number}']")


def picture(page, name, **options):
    if folder := INSTALL_ENVIRONMENT.get("PRGATE_SCREENSHOTS"):
        page.evaluate("scrollTo(0, 0)")
        page.screenshot(path=f"{folder}/{name}.png", **options)


def test_merges_lead_and_the_authors_turn_is_folded(visit):
    page = visit()
    groups = {"merge": 1, "ready": 4, "nearly": 2, "discuss": 1, "split": 1, "off": 2, "suspect": 1, "spam": 1}
    assert totals(page) == groups | {"author": 2}
    assert shown(page)[0] == 186 and not {190, 195} & set(shown(page))
    expect(page.locator("time")).to_contain_text("UTC")
    quote = row(page, 205).locator("blockquote")
    expect(quote).to_be_hidden()
    page.get_by_role("button", name="Add a calendar export").click()
    expect(quote).to_contain_text("CONTRIBUTING.md:5")
    picture(page, "triage", full_page=True, clip={"x": 0, "y": 0, "width": 1360, "height": 1600})
    page.get_by_role("button", name="Show", exact=True).click()
    assert set(shown(page)[-2:]) == {190, 195}


def test_a_false_claim_is_quoted_and_is_no_lgtm(visit):
    page = visit()
    row(page, 212).locator(".open").click()
    evidence = row(page, 212).locator("section").first
    expect(evidence).to_contain_text("says “Added unit tests”, but the diff changes no test")
    expect(evidence).not_to_contain_text("lgtm")


def test_sorting_and_filtering(visit):
    page = visit()
    by_group = shown(page)
    page.get_by_role("button", name="Lines", exact=True).click()
    page.get_by_role("button", name="Lines", exact=True).click()
    assert shown(page)[:2] == [205, 202]
    expect(page.locator("tbody.group:visible")).to_have_count(0)
    page.get_by_role("button", name="Next step").click()
    assert shown(page) == by_group
    page.locator(".total.off").click()
    assert shown(page) == [207, 193]
    page.locator(".total.off").click()
    page.get_by_role("combobox").select_option("deps")
    assert shown(page) == [205]
    page.get_by_role("searchbox").fill("zeppelin")
    expect(page.get_by_text("No pull request to show.")).to_be_visible()


@pytest.mark.parametrize("words", ["sign-off", "SIGNED-off", "dco"])
def test_a_missed_step_is_found_by_its_usual_names_and_the_totals_follow(visit, words):
    page = visit()
    page.get_by_role("searchbox").fill(words)
    assert shown(page) == [207, 216]
    assert {group: count for group, count in totals(page).items() if count} == {"off": 1, "spam": 1}


def test_authors_and_labels_match_exactly(visit):
    page = visit(lambda hub: setattr(hub.pulls[202], "author", "example-1"))
    for query in ("example-1", "author:example-1"):
        page.get_by_role("searchbox").fill(query)
        assert shown(page) == [202]
    page.get_by_role("searchbox").fill("label:bu")
    assert shown(page) == []
    page.get_by_role("searchbox").fill("")
    row(page, 214).get_by_role("button", name="bug", exact=True).click()
    assert shown(page) == [214]
    page.go_back()
    row(page, 202).get_by_role("button", name="example-1").click()
    assert shown(page) == [202]


def test_a_link_a_reload_and_back_give_the_same_view(visit):
    page = visit()

    def view():
        controls = page.get_by_role("searchbox").input_value(), page.get_by_role("combobox").input_value()
        return controls, shown(page), page.locator(".detail:visible").all_inner_texts()

    first = view()
    page.get_by_role("searchbox").press_sequentially("fix")
    page.get_by_role("combobox").select_option("tests")
    page.get_by_role("button", name="Lines", exact=True).click()
    row(page, 211).locator(".open").click()
    chosen, address = view(), page.url
    assert chosen[:2] == (("fix", "tests"), [212, 211]) and len(chosen[2]) == 1
    page.reload()
    assert view() == chosen
    page.goto("about:blank")
    page.go_back()
    assert view() == chosen
    for _ in range(4):
        page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("")
    assert view() == first
    page.goto("about:blank")
    page.goto(address)
    assert view() == chosen


def test_c_copies_the_row_that_was_last_clicked_or_moved_to(visit):
    page = visit()
    page.keyboard.press("/")
    page.keyboard.type("fare")
    for key in ("Enter", "j", "k", "c"):
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_contain_text("Copied the comment for #211")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("Thanks for your work on “Fix the fare for bicycles”!") and "\n```prompt\n" in copied
    row(page, 202).locator(".why").first.click()
    page.keyboard.press("c")
    expect(page.get_by_role("status")).to_contain_text("restyle the map")
    expect(page.get_by_role("status")).to_be_in_viewport()
    assert "restyle the map" in page.evaluate("navigator.clipboard.readText()")


def test_a_mark_lasts_until_the_pull_request_changes(visit):
    page = visit()
    for number in (211, 214):
        row(page, number).locator(".open").focus()
        page.keyboard.press("d")
    page = visit(lambda hub: hub.act(211, "push", "visitor"))
    assert [one.get_attribute("data-number") for one in page.locator("tbody.done").all()] == ["214"]
    page.get_by_label("Hide dealt with").check()
    assert 214 not in shown(page) and 211 in shown(page)


def test_a_phone_shows_a_pull_request_with_its_verdict_and_author(visit):
    usual = row(visit(), 186).locator(".title").bounding_box()["width"]
    page = visit(lambda hub: setattr(hub.pulls[186], "author", "a-login-as-long-as-the-forge-allows-one"))
    assert row(page, 186).locator(".title").bounding_box()["width"] == usual
    page.set_viewport_size({"width": 380, "height": 700})
    page.reload()
    for part in (".open", ".pill", ".who"):
        expect(row(page, 186).locator(part)).to_be_in_viewport()
    assert row(page, 186).locator(".title").bounding_box()["width"] > 250
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
    picture(page, "phone")


def test_light_and_dark(visit):
    page = visit()
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(background) != light
    page.get_by_role("button", name="Light or dark").click()
    assert page.evaluate(background) == light


def test_markup_in_a_title_stays_text(visit):
    page = visit(lambda hub: hub.add_pull(214, **FIX | {"title": MARKUP}, commits=(f"Fix{SIGNED}",)))
    expect(row(page, 214).locator(".open")).to_have_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)
    expect(page).to_have_title("Triage of example/ferry")
