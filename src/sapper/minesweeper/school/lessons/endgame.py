"""The lessons on the last squares, on guessing and on speed."""

from sapper.core.i18n import msgid
from sapper.minesweeper.school.lesson import Lesson, step

LESSONS = (
    Lesson(
        "counting",
        msgid("Counting the mines left"),
        msgid("The counter is one more number."),
        (
            step(
                "1HH mHH HHH",
                "dig_one",
                msgid(
                    "The counter says that only one mine is left, and the 1 needs it. Open a "
                    "square that the 1 does not touch."
                ),
                msgid("When the numbers need every mine, all the other squares are safe."),
                outlined=[(0, 0)],
                counted=True,
            ),
            step(
                "1mHH1 HHHHm",
                "dig_all",
                msgid(
                    "Two mines are left, and these 1s cannot share one. Open the squares that are "
                    "safe."
                ),
                msgid("Each 1 took a mine, which left none for the middle."),
                counted=True,
            ),
            step(
                "H1m1H HHHHH",
                "dig_one",
                msgid("Now one mine must serve both 1s. Open a square where it cannot be."),
                msgid("Look at the counter before you guess."),
                counted=True,
            ),
        ),
    ),
    Lesson(
        "fifty-fifty",
        msgid("50/50s"),
        msgid("Tell a true coin toss from one that can wait."),
        (
            step(
                "mHF2 13F2 0111",
                "guess",
                msgid(
                    "One of these two squares is a mine, and no number will ever say which. This "
                    "is a 50/50, so pick either."
                ),
                msgid("Both were 50%. Take a true 50/50 at once, since waiting cannot help."),
            ),
            step(
                "HHHH mHHH 11HH",
                "clear",
                msgid(
                    "The two squares above the 1s look like a 50/50, but other squares touch them. "
                    "Open what is safe first, and clear the board."
                ),
                msgid(
                    "New numbers settled it. Guess only when nothing more can reach the squares."
                ),
                outlined=[(2, 0), (2, 1)],
            ),
        ),
    ),
    Lesson(
        "guessing",
        msgid("Choosing a guess"),
        msgid("When nothing is safe, take the best chance."),
        (
            step(
                "mHHmm H1HmH HHHHm",
                "guess",
                msgid(
                    "Nothing here is safe. The 1 has one mine in eight squares, and the other four "
                    "mines lie in six. Pick a square with the least chance of a mine."
                ),
                msgid("One in eight is much better than four in six."),
            ),
            step(
                "2mHHH mHHHH HHHHm",
                "guess",
                msgid(
                    "Beside a number is not always best. Compare the 2’s squares with the rest, "
                    "and pick a safest one."
                ),
                msgid("The 2 took two mines, which left one for eleven squares."),
            ),
            step(
                "HHHHmm H1m2HH HHHHHm",
                "guess",
                msgid(
                    "Two numbers overlap here. Pick a safest square. If you miss, you will see "
                    "every chance."
                ),
                msgid(
                    "Few layouts put a mine in the shared squares. In a game, Chances works this "
                    "out for you."
                ),
            ),
        ),
    ),
    Lesson(
        "efficiency",
        msgid("Efficient clicking"),
        msgid("Clear a board in the fewest clicks."),
        (
            step(
                "1mHHm1 111111 000000",
                "clear",
                msgid(
                    "Every flag costs a click, and you can win without any. Clear this board in "
                    "two clicks."
                ),
                msgid("Skip a flag that you will not chord on."),
                most_clicks=2,
            ),
            step(
                "1HHHH 1m1HH 111HH",
                "clear",
                msgid(
                    "An empty square opens its neighbours for free, so try a likely one first. "
                    "Clear this board in two clicks."
                ),
                msgid("Open away from the mines first, and then tidy up."),
                most_clicks=2,
            ),
            step(
                "1HHHm 1m1Hm 111Hm",
                "clear",
                msgid(
                    "A flag pays when its chord opens three squares or more. Open the five safe "
                    "squares in two clicks."
                ),
                msgid("A flag and a chord did the work of five clicks."),
                most_clicks=2,
            ),
            step(
                "mHHHHHm mH1m1Hm mH111Hm",
                "clear",
                msgid(
                    "One flag can serve several chords. Open the nine safe squares in three clicks."
                ),
                msgid("One flag and two chords: that is how the fastest players do it."),
                most_clicks=3,
            ),
        ),
    ),
)
