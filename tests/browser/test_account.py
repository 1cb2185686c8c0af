from playwright.sync_api import expect

NAME, PASSWORD = "李雷 <b>", "correct horse"


def test_a_player_signs_in_on_a_phone_deletes_their_history_and_signs_out(page, phone):
    page.goto("/account")
    page.get_by_label("Your name").fill(NAME)
    page.get_by_role("button", name="Save name").click()
    page.get_by_label("New password").fill(PASSWORD)
    page.get_by_role("button", name="Add password").click()
    expect(page.get_by_role("status")).to_have_text("Your password is saved.")

    phone.goto("/")
    phone.get_by_role("button", name="Menu").tap()
    phone.get_by_role("link", name="Guest").tap()
    phone.get_by_role("textbox", name="Name", exact=True).fill(NAME)
    phone.get_by_label("Password").fill("a wrong one")
    phone.get_by_role("button", name="Sign in").tap()
    expect(phone.get_by_role("alert")).to_have_text("That name and password do not match.")
    phone.get_by_label("Password").fill(PASSWORD)
    phone.get_by_role("button", name="Sign in").tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text(NAME)

    phone.get_by_role("button", name="Delete history").tap()
    phone.get_by_role("button", name="Delete for good").tap()
    expect(phone.get_by_role("status")).to_have_text("Your history is deleted.")
    phone.get_by_role("button", name="Sign out").tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Guest")
