"""The lessons on the last squares, on guessing and on speed."""

from sapper.minesweeper.school.lesson import Lesson, step

LESSONS = (
    Lesson(
        "counting",
        "Counting the mines left",
        "The counter is one more number.",
        (
            step(
                "1HH mHH HHH",
                "dig_one",
                "The counter says that only one mine is left, and the 1 needs it. Open a square "
                "that the 1 does not touch.",
                "When the numbers need every mine, all the other squares are safe.",
                outlined=[(0, 0)],
                counted=True,
            ),
            step(
                "1mHH1 HHHHm",
                "dig_all",
                "Two mines are left, and these 1s cannot share one. Open the squares that are "
                "safe.",
                "Each 1 took a mine, which left none for the middle.",
                counted=True,
            ),
            step(
                "H1m1H HHHHH",
                "dig_one",
                "Now one mine must serve both 1s. Open a square where it cannot be.",
                "Look at the counter before you guess.",
                counted=True,
            ),
        ),
    ),
    Lesson(
        "fifty-fifty",
        "50/50s",
        "Tell a true coin toss from one that can wait.",
        (
            step(
                "mHF2 13F2 0111",
                "guess",
                "One of these two squares is a mine, and no number will ever say which. This is a "
                "50/50, so pick either.",
                "Both were 50%. Take a true 50/50 at once, since waiting cannot help.",
            ),
            step(
                "HHHH mHHH 11HH",
                "clear",
                "The two squares above the 1s look like a 50/50, but other squares touch them. "
                "Open what is safe first, and clear the board.",
                "New numbers settled it. Guess only when nothing more can reach the squares.",
                outlined=[(2, 0), (2, 1)],
            ),
        ),
    ),
    Lesson(
        "guessing",
        "Choosing a guess",
        "When nothing is safe, take the best chance.",
        (
            step(
                "mHHmm H1HmH HHHHm",
                "guess",
                "Nothing here is safe. The 1 has one mine in eight squares, and the other four "
                "mines lie in six. Pick a square with the least chance of a mine.",
                "One in eight is much better than four in six.",
            ),
            step(
                "2mHHH mHHHH HHHHm",
                "guess",
                "Beside a number is not always best. Compare the 2’s squares with the rest, and "
                "pick a safest one.",
                "The 2 took two mines, which left one for eleven squares.",
            ),
            step(
                "HHHHmm H1m2HH HHHHHm",
                "guess",
                "Two numbers overlap here. Pick a safest square. If you miss, you will see every "
                "chance.",
                "Few layouts put a mine in the shared squares. In a game, Chances works this out "
                "for you.",
            ),
        ),
    ),
    Lesson(
        "efficiency",
        "Efficient clicking",
        "Clear a board in the fewest clicks.",
        (
            step(
                "1mHHm1 111111 000000",
                "clear",
                "Every flag costs a click, and you can win without any. Clear this board in two "
                "clicks.",
                "Skip a flag that you will not chord on.",
                most_clicks=2,
            ),
            step(
                "1HHHH 1m1HH 111HH",
                "clear",
                "An empty square opens its neighbours for free, so try a likely one first. Clear "
                "this board in two clicks.",
                "Open away from the mines first, and then tidy up.",
                most_clicks=2,
            ),
            step(
                "1HHHm 1m1Hm 111Hm",
                "clear",
                "A flag pays when its chord opens three squares or more. Open the five safe "
                "squares in two clicks.",
                "A flag and a chord did the work of five clicks.",
                most_clicks=2,
            ),
            step(
                "mHHHHHm mH1m1Hm mH111Hm",
                "clear",
                "One flag can serve several chords. Open the nine safe squares in three clicks.",
                "One flag and two chords: that is how the fastest players do it.",
                most_clicks=3,
            ),
        ),
    ),
)
