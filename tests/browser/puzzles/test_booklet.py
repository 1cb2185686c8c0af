import pypdfium2
from playwright.sync_api import expect


def test_the_button_explains_a_refusal_and_then_downloads_a_booklet(page):
    page.goto("/puzzles")
    expect(page.get_by_role("gridcell").first).to_be_visible()
    page.locator("#print-booklet").click()
    dialog = page.locator("#booklet")
    dialog.get_by_label("Lights").check()
    dialog.get_by_label("Easy").check()
    dialog.get_by_label("Letter").check()
    dialog.get_by_label("Size").fill("6 x 5")
    dialog.get_by_label("How many").fill("101")
    dialog.get_by_role("button", name="Download PDF").click()
    expect(dialog).to_contain_text("The count must be from 1 to 100")
    dialog.get_by_label("How many").fill("2")
    with page.expect_download() as saved:
        page.keyboard.press("Enter")
    assert saved.value.suggested_filename == "lights-6x5-easy.pdf"
    front, _blank, _solutions = pypdfium2.PdfDocument(saved.value.path().read_bytes())
    assert front.get_size() == (612, 792)
    assert front.get_textpage().get_text_bounded().count("easy 6×5") == 2
