from sapper.core.i18n import Language, use_language
from sapper.minesweeper.measures import MEASURES
from sapper.records import history
from sapper.records.rows import explain
from sapper.server import titles
from sapper.server.charts import Point, progress_chart
from tests.records.test_results import store, won

GERMAN = Language(
    "de",
    {
        "Beginner": ("Anfänger",),
        "{level}, race": ("{level}, Rennen",),
        "it was paused": ("es wurde pausiert",),
    },
    number_symbols=str.maketrans(".,", ",."),
)


def test_titles_measures_and_a_charts_axis_follow_the_language():
    points = [Point(x, y, x, "", "/", is_best=False) for x, y in ((0, 1.0), (1, 2.0))]
    with use_language(GERMAN):
        assert titles.level("minesweeper", "beginner", "race") == "Anfänger, Rennen"
        assert MEASURES["time_ms"].text(1500) == "1,500 s"
        assert ">1,4<" in progress_chart("", points, [], [], [(0, 0), (1, 1)])


def test_the_export_stays_in_english(db):
    store(db, "ann", won(unranked=("pause",)))
    with use_language(GERMAN):
        [game] = history.profile(db, "ann", 1).recent
        assert explain(game.game, game.unranked) == "es wurde pausiert"
        assert history.export(db, "ann")[0]["unranked"] == "it was paused"
