"""The solving page, in a real Chromium."""

import shutil

import pytest

from studio.puzzle import Cell
from studio.render.solver_page import solver_page
from tests.formats.samples import clued

playwright = pytest.importorskip("playwright.sync_api")
BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
pytestmark = pytest.mark.skipif(BROWSER is None, reason="no Chromium on PATH")
PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=BROWSER)


@pytest.fixture
def solve(browser, tmp_path):
    problems, contexts = [], []

    def open_page(puzzle, **device):
        (tmp_path / "puzzle.html").write_bytes(solver_page(puzzle))
        contexts.append(browser.new_context(offline=True, **device))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: problems.append(message.text))
        page.goto((tmp_path / "puzzle.html").as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


def letters(page):
    return "".join(text or "." for text in page.locator(".square").all_text_contents())


def use(page, aid, scope):
    page.click(f"#{aid} summary")
    page.click(f"#{aid} [data-scope={scope}]")


def test_solving_with_check_reveal_and_saved_progress(solve):
    page = solve(clued())
    page.keyboard.type("cot")
    use(page, "check", "word")
    assert page.locator(".wrong").all_text_contents() == ["O"]
    page.keyboard.press("ArrowDown")
    assert page.inner_text("#clue span") == "Down clue no. 3"
    use(page, "reveal", "word")
    page.reload()
    assert letters(page) == "COT..E..T"
    page.locator(".square").nth(1).click()
    page.keyboard.type("a\nar\nbe")
    assert (letters(page), page.inner_text("#status")) == ("CATAREBET", "Solved. Well done!")


def test_a_phone_needs_no_keyboard_and_no_sideways_scrolling(solve):
    page = solve(clued(" ".join(["ABCDEFGHIJKLMNO"] * 15)).with_cells({(0, 14): Cell(text="Ñ")}), **PHONE)
    page.locator(".square").nth(13).tap()
    for key in ("Q", "⌫", "N", "Ñ"):
        page.locator("#keys").get_by_text(key, exact=True).tap()
    assert letters(page)[12:16] == ".NÑ."
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator("li").last.tap()
    square, dock = page.locator(".here").bounding_box(), page.locator("#dock").bounding_box()
    assert 0 <= square["y"] + 1 <= dock["y"] - square["height"] + 2


def test_rebus_second_answers_and_givens(solve):
    cells = {(0, 0): Cell(text="SC"), (0, 1): Cell(text="A", also_right=("O",)), (0, 2): Cell(text="T", given="T")}
    page = solve(clued("CAT").with_cells(cells))
    page.once("dialog", lambda dialog: dialog.accept("sc"))
    page.click("#rebus")
    page.keyboard.type("ox")
    assert (letters(page), page.inner_text("#status")) == ("SCO.", "Solved. Well done!")


def test_clue_text_never_runs_as_markup_or_script(solve):
    text = "</script><script>document.title='ran'</script><img src=x onerror=\"document.title='ran'\"> $title"
    page = solve(clued(clues=[f"<i>It</i> {text}"]))
    assert (page.inner_text("#clue span"), page.inner_text("#clue i")) == (f"It {text}", "It")
    assert (page.title(), page.locator("img").count()) == ("Small Fry", 0)


def test_without_a_solution_there_is_nothing_to_check(solve):
    page = solve(clued("..."))
    page.keyboard.type("cat")
    assert (letters(page), page.is_visible("#check"), page.is_visible("#status")) == ("CAT", False, False)
