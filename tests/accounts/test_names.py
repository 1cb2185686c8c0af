import pytest

from sapper.accounts import names
from sapper.core.codec import MalformedError


@pytest.mark.parametrize("name", ["李雷", "مریم‌بانو", "हिन्दी", "Zoë", "<b>&", "=1+1", "🙂"])
def test_a_name_in_any_script_is_kept_as_typed(name):
    assert names.checked(f" {name} ") == name


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Straße", "STRASSE"),
        ("Ada", "\uff21\uff44\uff41"),
        ("Zo\u00eb", "zoe\u0308"),
        ("Ada", "A\u200bda\ufe0f"),
        ("Ada L", "Ada \u3164 L"),
    ],
)
def test_names_that_differ_only_in_form_are_the_same(one, other):
    assert names.key(one) == names.key(other)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((it, "visible") for it in ("", " ", "\u200b\u200d", "\u3164", "\u2800", "\u0301 \u00ad")),
        ("a" * 25, "at most 24"),
        ("a\u202eb", "control"),
        ("a\ud800", "Unicode"),
    ],
    ids=ascii,
)
def test_a_bad_name_is_refused_with_its_cause(name, cause):
    with pytest.raises(MalformedError, match=cause):
        names.checked(name)


@pytest.mark.parametrize("name", ["Guest", " gUEST ", "You", "Compu\u200bter"])
def test_the_pages_own_words_cannot_be_taken_but_still_sign_in(name):
    assert names.checked(name) == name.strip()
    with pytest.raises(MalformedError, match="pick another"):
        names.claimable(name)
