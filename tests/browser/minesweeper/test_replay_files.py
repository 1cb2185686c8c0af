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


def test_a_folder_is_watched_until_its_name_is_claimed(page, tmp_path):
    (tmp_path / "deep").mkdir()
    for number in range(25):
        (tmp_path / "deep" / f"{number}.rawvf").write_bytes(rawvf(*WIN, Player="Ada", Level=number))
    (tmp_path / "bob.txt").write_bytes(rawvf(*WIN, Player="Bob"))
    (tmp_path / "notes.txt").write_text("No replay.")
    (tmp_path / "photo.jpg").touch()
    page.goto("/replays")
    page.locator("#folder").set_input_files(tmp_path)
    expect(page.locator("#progress")).to_have_text("26 of 26 opened, 2 other files skipped")
    ada = page.locator("#names li", has_text="Ada")
    expect(ada).to_contain_text("In your history: 0. Only watched: 25.")
    ada.get_by_role("button", name="These are mine").click()
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(25)
    page.get_by_role("checkbox", name="bob.txt").check()
    expect(page.locator("#changed")).to_have_text("1 game joined your history.")

    page.reload()
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    expect(ada).to_be_visible()
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 200, "y": 200, "data": data})
    expect(page.locator("#progress")).to_contain_text("26 of 26 opened, 26 already here, 2 other")
    for answer in ("Keep them", "Disown them"):
        page.get_by_role("button", name="Disown all imports").click()
        page.get_by_role("button", name=answer).click()
    expect(page.locator("#changed")).to_have_text("26 games left your history.")
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(0)
