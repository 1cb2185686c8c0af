import asyncio
import os

import httpx

from sapper.server.static_files import FOLDERS, CachedFiles


def test_a_file_is_the_same_packed_or_plain_and_is_not_sent_twice(client):
    address, source = (
        "/static/lib/connection.js",
        (FOLDERS["/static"] / "lib/connection.js").read_bytes(),
    )
    packed = client.http.get(address)
    plain = client.http.get(address, headers={"Accept-Encoding": "identity"})
    assert packed.content == plain.content == source
    assert packed.num_bytes_downloaded < plain.num_bytes_downloaded / 2
    assert packed.headers["content-type"].startswith("text/javascript")
    assert packed.headers["vary"] == plain.headers["vary"] == "Accept-Encoding"
    assert client.http.head(address).headers["etag"] == packed.headers["etag"]
    again = client.http.get(address, headers={"If-None-Match": packed.headers["etag"]})
    assert (again.status_code, again.content) == (304, b"")


def test_only_what_lies_in_the_web_folder_is_served(client):
    for address in ("/static/%2e%2e/catalog.py", "/static/lib", "/static/lib/none.js"):
        assert client.http.get(address).status_code == 404


def test_an_edited_file_is_served_afresh(tmp_path):
    (file := tmp_path / "a.css").write_text("old")
    visitor = httpx.AsyncClient(
        transport=httpx.ASGITransport(CachedFiles(tmp_path)), base_url="http://a"
    )
    etag = asyncio.run(visitor.get("/a.css")).headers["etag"]
    file.write_text("new")
    os.utime(file, (1, 1))
    assert asyncio.run(visitor.get("/a.css", headers={"If-None-Match": etag})).text == "new"
