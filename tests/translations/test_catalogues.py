"""Every catalogue matches the source. After changing a text, run python -m tools.translations."""

from datetime import date

import pytest
from babel.messages import Catalog

from sapper import translations
from sapper.core.i18n import format_number, join_list, tr, trn, use_language
from sapper.translations.dates import format_date
from tools.translations import extract
from tools.translations.check import faults

MINES = ("{count} mine", "{count} mines")


@pytest.fixture(scope="module")
def source():
    return extract.extract()


@pytest.mark.parametrize("tag", sorted({"de", "es", "zh-CN", *translations.FILES}))
def test_nothing_is_missing_or_stale(source, tag):
    assert list(faults(translations.catalog_of(tag), source)) == []


def catalog(english, translated=None, file="a.py", **more):
    made = Catalog("de")
    made.add(english, translated, [(file, 0)], **more)
    return made


@pytest.mark.parametrize(
    ("translated", "fault"),
    [
        (Catalog("de"), "Not translated"),
        (catalog("<b>{name}</b> won.", ""), "Not translated"),
        (catalog("<b>{name}</b> won.", "<b>{name}</b> siegt.", flags=["fuzzy"]), "Not translated"),
        (catalog("<b>{name}</b> lost.", "<b>{name}</b> verliert."), "No longer in the source"),
        (catalog("<b>{name}</b> won.", "<b>{name}</b> siegt.", "a.js"), "Changed or moved"),
        (catalog("<b>{name}</b> won.", "<b>{Name}</b> siegt."), "Has other values"),
        (catalog("<b>{name}</b> won.", "<b>{name}</b> siegt}."), "Has other values"),
        (catalog("<b>{name}</b> won.", "<i>{name}</i> siegt."), "Has other markup"),
    ],
)
def test_each_kind_of_fault_is_found(translated, fault):
    assert list(faults(translated, catalog("<b>{name}</b> won.")))[-1].startswith(fault)


def test_nested_and_wrapped_calls_are_extracted(tmp_path, monkeypatch):
    monkeypatch.setattr(extract, "PACKAGE", tmp_path)
    (tmp_path / "a.py").write_text('tr("A " "{b}", b=trp("verb", "B")); tr(variable)')
    (tmp_path / "b.html").write_text('{{ tr("C\n   {d}", d=trn("D", "Ds", 2)) }}')
    (tmp_path / "c.js").write_text("""`${tr("E " + '"{f}"', { f: trn("F", "Fs", 2) })}`""")
    found = [message.id for message in extract.extract() if message.id]
    assert found == ["A {b}", "B", "C {d}", ("D", "Ds"), 'E "{f}"', ("F", "Fs")]


@pytest.mark.parametrize(("name", "text"), [("a.py", 'tr(f"{a} won")'), ("a.js", "tr(`${a} won`)")])
def test_a_message_that_is_built_up_is_refused(tmp_path, monkeypatch, name, text):
    monkeypatch.setattr(extract, "PACKAGE", tmp_path)
    (tmp_path / name).write_text(text)
    with pytest.raises(ValueError, match=r"f-string|plain strings"):
        extract.extract()


@pytest.mark.parametrize(
    ("header", "tag"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("fr, es-419;q=0.7, en;q=0.3", "es"),
        ("en;q=0.5, ZH-cn", "zh-CN"),
        ("zh-Hans", "zh-CN"),
        ("en-US,de", "en"),
        ("de;q=0,fr", None),
        ("*", None),
        (";q=,,../de.po;q=x", "de"),
    ],
)
def test_the_first_language_that_sapper_has_is_chosen(header, tag):
    assert translations.negotiate(header) == tag


@pytest.mark.parametrize(
    ("tag", "expected"),
    [
        ("en", ["1 mine", "2 mines", "12,345.50", "25%", "5 March 2026", "a, b and c"]),
        ("de", ["1 Mine", "2 Minen", "12.345,50", "25\xa0%", "5. März 2026", "a, b und c"]),
        ("es", ["1 mina", "2 minas", "12.345,50", "25\xa0%", "5 de marzo de 2026", "a, b y c"]),
        ("zh-CN", ["1 个雷", "2 个雷", "12,345.50", "25%", "2026年3月5日", "a、b和c"]),
    ],
)
def test_plurals_numbers_dates_and_lists_follow_the_language(tag, expected):
    with use_language(translations.load(tag)):
        assert [
            trn(*MINES, 1),
            trn(*MINES, 2),
            format_number(12345.5, ",.2f"),
            tr("{share:.0%}", share=0.25),
            format_date(date(2026, 3, 5), "yMMMMd"),
            join_list(["a", "b", "c"]),
        ] == expected
