import pytest

from tests.support.command import refusal


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("mine.npy", "already exists"),
        ("mine.txt", "ends in .npy"),
        ("nowhere/mine.npy", "cannot be written"),
        pytest.param("x" * 300 + ".npy", "cannot be written", id="long"),
    ],
)
def test_a_bad_file_is_refused_and_earlier_weights_are_kept(tmp_path, name, cause):
    earlier = tmp_path / "mine.npy"
    earlier.write_text("an hour of training")
    assert cause in refusal("train", tmp_path / name, "--games", 1)
    assert earlier.read_text() == "an hour of training"
