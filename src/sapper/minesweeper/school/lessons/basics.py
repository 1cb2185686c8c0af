"""The lessons for a person who has never played."""

from sapper.core.i18n import msgid
from sapper.minesweeper.school.lesson import Lesson, step

LESSONS = (
    Lesson(
        "numbers",
        msgid("What the numbers mean"),
        msgid("Open a square, flag a mine and clear your first board."),
        (
            step(
                "HHHHm HHHHH HH0HH HHHHH mHHHH",
                "dig_one",
                msgid(
                    "Some covered squares hide mines. An empty square has no mine beside it, even "
                    "at a corner. Click or tap any square that touches the outlined one."
                ),
                msgid("Safe! Empty squares open their neighbours for you."),
                outlined=[(2, 2)],
            ),
            step(
                "000 011 01m",
                "flag_all",
                msgid(
                    "A number counts the mines that touch it. The outlined 1 touches only one "
                    "covered square. Choose Flag, and mark that square."
                ),
                msgid("That is the mine. A flag reminds you not to open it."),
                outlined=[(1, 1)],
            ),
            step(
                "0000 0111 01FH",
                "dig_all",
                msgid(
                    "The outlined 1 already touches its one mine, which is flagged. So its other "
                    "covered square is safe. Open it."
                ),
                msgid("Right. You have proved a square safe, with no luck needed."),
                outlined=[(1, 2)],
            ),
            step(
                "001mH 0011H 0001H 0001m",
                "clear",
                msgid(
                    "You win by opening every square that has no mine. Find the mine of the "
                    "outlined 1, and go on from there."
                ),
                msgid("You have cleared your first board."),
                outlined=[(1, 2)],
            ),
        ),
    ),
    Lesson(
        "full",
        msgid("Full numbers"),
        msgid("When a number has all its mines, the rest is safe."),
        (
            step(
                "1FHHm 11111 00000",
                "dig_all",
                msgid(
                    "A number that touches all its mines is full. The outlined 1 is full, so open "
                    "its other covered squares."
                ),
                msgid("Everything else around a full number is safe."),
                outlined=[(1, 2)],
            ),
            step(
                "1FFHHm 122111 000000",
                "dig_all",
                msgid(
                    "One flag counts for every number that touches it. Find the full numbers, and "
                    "open the two safe squares."
                ),
                msgid("The flags filled the 2s, and the 1 beside them too."),
            ),
            step(
                "1mHHm1 111111 000000",
                "dig_all",
                msgid(
                    "Nothing is flagged now. Work out where the two mines are, and open the safe "
                    "squares."
                ),
                msgid("A mine fills a number whether you flag it or not."),
            ),
        ),
    ),
    Lesson(
        "starved",
        msgid("Starved numbers"),
        msgid("When a number has no square to spare, all are mines."),
        (
            step(
                "1mm1 1221 0000",
                "flag_all",
                msgid(
                    "The outlined 2 touches just two covered squares, so it is starved: both must "
                    "be mines. Choose Flag, and mark them."
                ),
                msgid("A starved number has a mine on every covered square."),
                outlined=[(1, 1)],
            ),
            step(
                "mm10 m310 1100",
                "flag_all",
                msgid(
                    "It works for any number. Count the covered squares around the 3, and flag its "
                    "mines."
                ),
                msgid("Three squares, and three mines."),
                outlined=[(1, 1)],
            ),
            step(
                "1mmHH 1221H 0001H 0001m",
                "solve",
                msgid(
                    "Starved numbers find mines, and those mines fill other numbers. Flag every "
                    "mine, and open every safe square."
                ),
                msgid("These two rules clear most of any board."),
            ),
        ),
    ),
    Lesson(
        "chording",
        msgid("Chording"),
        msgid("Open everything around a full number in one click."),
        (
            step(
                "1HHH 1F1H 111H",
                "chord",
                msgid(
                    "When a number has all its flags, a chord opens the rest of its squares at "
                    "once. Click or tap the outlined 1 itself."
                ),
                msgid("One click opened five squares."),
                outlined=[(1, 2)],
            ),
            step(
                "HHH1 H1m1 H111",
                "chord",
                msgid(
                    "A chord needs the flag first. Flag the mine, and then chord on the outlined 1."
                ),
                msgid("Flag, then chord. In a game, a wrong flag makes a chord open a mine."),
                outlined=[(1, 1)],
            ),
            step(
                "HHHHHH 1m11m1 111111",
                "chord",
                msgid("Clear this board with flags and chords alone."),
                msgid("In a game, chord with a tap, a double click or both mouse buttons."),
            ),
        ),
    ),
)
