"""The gesture state machine, from a table."""

# L, M and R press a button, and l, m and r release it. C is a ctrl-click and D the second press
# of a double click. > moves the mouse. T lands a finger, H holds it, t lifts it and x cancels.
# The digit is the square, and - is off the board.
GESTURES = {
    "L1": "",
    "L1 l1": "left1",
    "L1 >- l-": "",
    "L1 >2 l2": "left2",
    "L1 >- >1 l1": "left1",
    "l1": "",
    "L1 l1 D1 l1": "left1 double1",
    "D1 >2 l2": "left2",
    "R1": "right1",
    "R1 r1": "right1 right-up1",
    "R1 >2 r2": "right1",
    "M1 m1": "both1",
    "L1 R1 l1 r1": "both1",
    "L1 R1 r1 l1": "both1",
    "R1 L1 l1 r1": "right1 both1",
    "R1 L1 r1 l1": "right1 both1",
    "L1 R1 >- l- r-": "",
    "L1 R1 r1 >2 l2": "both1",
    "R1 >2 L2 l2 r2": "right1 both2",
    "R1 >2 L2 l2 >3 L3 l3 r3": "right1 both2 both3",
    "C1 l1": "right1",
    "C1 r1 L2 l2": "right1 left2",
    "C1 L2 l2": "right1 left2",
    "L1 x l1": "",
    "T1 t": "tap1",
    "T1 H t": "hold1",
    "T1 H H t": "hold1",
    "T1 x H t": "",
}
BUTTONS = {"l": "left", "m": "middle", "r": "right", "c": "left", "d": "left"}
OTHERS = {">": "move", "T": "touch", "H": "hold", "t": "lift", "x": "cancel"}

RUN = """async (scripts) => {
    const { IDLE, step } = await import("/static/board/gestures.js");
    return scripts.map((inputs) => {
        let hand = IDLE, intent;
        return inputs.flatMap((input) => {
            [hand, intent] = step(hand, input);
            return intent ? intent.gesture + intent.square[1] : [];
        }).join(" ");
    });
}"""


def read(word):
    letter, square = word[0], [0, int(word[1])] if word[1:].isdigit() else None
    if letter in OTHERS:
        return {"type": OTHERS[letter], "square": square}
    return {
        "type": "down" if letter.isupper() else "up",
        "button": BUTTONS[letter.lower()],
        "square": square,
        "ctrl": letter == "C",
        "repeat": letter == "D",
    }


def test_each_run_of_inputs_means_what_the_table_says(page):
    page.goto("/minesweeper/rules")
    meant = page.evaluate(RUN, [[read(word) for word in script.split()] for script in GESTURES])
    assert dict(zip(GESTURES, meant, strict=True)) == GESTURES
