from tests.support.command import sapper

ADDRESS = "/puzzles/booklet.pdf"


def test_the_server_and_the_command_print_the_same_booklet(client, tmp_path):
    terms = {"size": "5x6", "difficulty": "easy", "count": 3, "seed": "rain", "paper": "letter"}
    answer = client.http.get(ADDRESS, params={"kind": "lights", **terms}, timeout=120)
    options = [f"--{name}={value}" for name, value in terms.items()]
    sapper("puzzle", "lights", *options, "-o", tmp_path / "a.pdf")
    assert answer.headers["content-type"] == "application/pdf"
    assert answer.content == (tmp_path / "a.pdf").read_bytes()


def test_a_limit_is_explained_to_a_person_and_to_a_script(client):
    page = client.http.get(f"{ADDRESS}?size=21x5")
    script = client.http.get(f"{ADDRESS}?count=101", headers={"Accept": "application/json"})
    assert (page.status_code, script.status_code) == (400, 400)
    assert "5 to 20 squares a side" in page.text
    assert "1 to 100" in script.json()["error"]
