from playwright.sync_api import expect

from tests.support.replays import WIN, rawvf

DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "<b>good</b>.txt"));
  dataTransfer.items.add(new File([], "empty.avf"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_dropped_files_each_get_a_line_and_a_replay_its_viewer(page):
    page.goto("/replays")
    page.evaluate(DROP, rawvf(*WIN, Player="<i>Ada</i>").decode())
    expect(page.locator("#progress")).to_have_text("1 of 2 opened, 1 refused")
    lines = page.locator("#opened li")
    expect(lines).to_contain_text(["won in 1.000 s, 3BV 2, NF, by <i>Ada</i>", "is empty"])
    page.goto(page.get_by_role("link", name="Watch <b>good</b>.txt").get_attribute("href"))
    expect(page.get_by_role("gridcell")).to_have_count(12)
