"""The lessons on what two or more numbers prove together."""

from sapper.core.i18n import msgid
from sapper.minesweeper.school.lesson import Lesson, step

LESSONS = (
    Lesson(
        "1-1",
        msgid("The 1-1"),
        msgid("Two 1s from an edge make the third square safe."),
        (
            step(
                "HHHHH mHHmH 11111 00000",
                "dig_all",
                msgid(
                    "The 1 at the edge has its mine in one of two squares. The next 1 touches "
                    "both, so that mine fills it. Open its third square."
                ),
                msgid("You need not know which square has the mine."),
                outlined=[(2, 0), (2, 1)],
            ),
            step(
                "HHHmH H1111 m1000 H1000",
                "dig_all",
                msgid(
                    "A 1-1 can start from any edge, and run in any direction. Find two here, and "
                    "open the square that each proves safe."
                ),
                msgid("Count from the edge: the third square is safe."),
            ),
            step(
                "HHHHHH HmHHmH 111111 000000",
                "solve",
                msgid(
                    "Use a 1-1 from each end. Then go on, until every square along the wall is "
                    "open or flagged."
                ),
                msgid("One pattern often unlocks a whole wall."),
            ),
        ),
    ),
    Lesson(
        "1-2",
        msgid("The 1-2"),
        msgid("A 2 beside a 1 has a mine on its far side."),
        (
            step(
                "HmmHmHH H32212m m10001H",
                "flag_all",
                msgid(
                    "The outlined numbers share two squares, and the 1 allows only one mine there. "
                    "Flag the square where the 2 must have its other mine."
                ),
                msgid("The square beyond the 2 is always a mine."),
                outlined=[(1, 3), (1, 4)],
            ),
            step(
                "HHmHmmH m21223H H10001m",
                "dig_one",
                msgid(
                    "The 2 must also put one mine in the shared squares, which fills the 1. Open "
                    "the square beyond the 1."
                ),
                msgid("The square beyond the 1 is always safe."),
                outlined=[(1, 2), (1, 3)],
            ),
            step(
                "HHmmH m2221 H2000 m1000",
                "solve",
                msgid("Find a 1-2 on each wall. Flag the mines, and open the safe squares."),
                msgid("A mine beyond the 2, and a safe square beyond the 1."),
            ),
        ),
    ),
    Lesson(
        "1-2-1",
        msgid("The 1-2-1"),
        msgid("The mines are beside the 1s."),
        (
            step(
                "HHH mHm 121 000",
                "solve",
                msgid(
                    "A 1-2-1 is a 1-2 from each side, so the 2 has a mine at each end. Flag both, "
                    "and open the square between them."
                ),
                msgid("The mines are beside the 1s, and the 2 faces a safe square."),
                outlined=[(2, 0), (2, 1), (2, 2)],
            ),
            step(
                "Hm10 HH20 Hm10",
                "dig_all",
                msgid("It is the same on an upright wall. Open the safe square, without flagging."),
                msgid("The square that faces the 2 is safe."),
            ),
            step(
                "mHmHmHHm H312112m m100001H",
                "dig_one",
                msgid(
                    "In a game it hides among other numbers. Find the 1-2-1, and open a square "
                    "that it proves safe."
                ),
                msgid("The squares just past each 1 are safe, as well as the middle one."),
            ),
        ),
    ),
    Lesson(
        "1-2-2-1",
        msgid("The 1-2-2-1"),
        msgid("The mines are beside the 2s."),
        (
            step(
                "HHHH HmmH 1221 0000",
                "solve",
                msgid(
                    "Here are two 1-2s, back to back. Each puts a mine beside the other 2. Flag "
                    "both mines, and open the squares beside the 1s."
                ),
                msgid("The mines are beside the 2s, and the 1s face safe squares."),
                outlined=[(2, 0), (2, 1), (2, 2), (2, 3)],
            ),
            step(
                "01HH 02mH 02mH 01HH",
                "dig_all",
                msgid("Now it stands upright. Open both safe squares, without flagging."),
                msgid("The squares that face the 1s are safe."),
            ),
            step(
                "HHHHHHHH mHHmmHHm 11122111 00000000",
                "flag_all",
                msgid("Find the 1-2-2-1 in this wall, and work outwards to flag all four mines."),
                msgid("The two mines in the middle filled the 1s on each side."),
            ),
        ),
    ),
    Lesson(
        "reduction",
        msgid("Reducing by known mines"),
        msgid("Subtract the mines you know, and a pattern appears."),
        (
            step(
                "mHHH 13FH 02FH",
                "dig_all",
                msgid(
                    "The 3 touches two flags, so it needs one more mine: read it as a 1. That "
                    "makes a 1-1 from the edge. Open the safe square."
                ),
                msgid("Subtract the known mines from a number before you look for a pattern."),
                outlined=[(1, 0), (1, 1)],
            ),
            step(
                "HmHmHmH F22122F 1100011",
                "dig_one",
                msgid(
                    "Subtract the flag from the first outlined 2. Which pattern is left? Open a "
                    "square that it proves safe."
                ),
                msgid("That 2-2-1 was a 1-2-1."),
                outlined=[(1, 1), (1, 2), (1, 3)],
            ),
            step(
                "HHmH Hm31 Hm20",
                "dig_all",
                msgid(
                    "This time the mines are not flagged. Find them, subtract them, and open the "
                    "safe square."
                ),
                msgid("Less its two mines, the 3 made a 1-1."),
            ),
        ),
    ),
    Lesson(
        "holes",
        msgid("Holes"),
        msgid("A number in a gap of the wall can open a whole row."),
        (
            step(
                "HHHHH mH1mH 11111 00000",
                "dig_all",
                msgid(
                    "The lower outlined 1 has its mine to the left or right of the hole. That mine "
                    "fills the 1 in the hole. Open the three squares behind it."
                ),
                msgid("One mine served both numbers, so the whole row behind was safe."),
                outlined=[(1, 2), (2, 2)],
            ),
            step(
                "HH10 Hm10 H110 HH10 Hm10",
                "dig_all",
                msgid("This hole is in an upright wall. Open all that it proves safe."),
                msgid("Compare the number in a hole with the one at its mouth."),
            ),
            step(
                "HHHHH HH1HH Hm1Hm 11111 00000",
                "dig_all",
                msgid("A deeper hole works in the same way. Open the five safe squares."),
                msgid("The mine at the mouth filled both 1s in the hole."),
            ),
        ),
    ),
    Lesson(
        "corners",
        msgid("Corners"),
        msgid("Compare two numbers where the wall turns."),
        (
            step(
                "HHHmHHH m11111H H10001m",
                "dig_one",
                msgid(
                    "The lower outlined 1 has its mine in two squares that the corner 1 touches "
                    "too. Open one of the corner 1’s other squares."
                ),
                msgid("All three of the corner’s other squares are safe."),
                outlined=[(1, 1), (2, 1)],
            ),
            step(
                "mHmHH m41HH m31HH HmHHH",
                "flag_all",
                msgid(
                    "The 4 can share only one mine with the 1. Flag its three squares that the 1 "
                    "does not touch."
                ),
                msgid("The numbers differ by three, so those three squares are mines."),
                outlined=[(1, 1), (1, 2)],
            ),
            step(
                "HHHmHHH H11111m m10001H",
                "dig_all",
                msgid("Start from either corner, and open all six safe squares."),
                msgid("A 1 in a corner touches five squares, so it pays to look there."),
            ),
        ),
    ),
    Lesson(
        "chains",
        msgid("Chains"),
        msgid("Follow three or more numbers to a safe square."),
        (
            step(
                "mHHH 12mH 01HH",
                "dig_all",
                msgid(
                    "Each outlined 1 has a mine in a different pair of squares, and the 2 touches "
                    "both pairs. Open the square that the 2 has left over."
                ),
                msgid("No two of those numbers proved it. It took all three."),
                outlined=[(1, 0), (1, 1), (2, 1)],
            ),
            step(
                "HmHHmHm m21113m H10001H",
                "dig_one",
                msgid(
                    "The lower outlined 1 gives the 3 one mine, so the 3 has two more in the top "
                    "row. Compare that with the 1 to its left, and open a safe square."
                ),
                msgid("Pass on what each number tells you to the next."),
                outlined=[(2, 5), (1, 5), (1, 4)],
            ),
        ),
    ),
)
