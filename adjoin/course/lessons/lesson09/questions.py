"""Lesson 9's questions: alpha-beta pruning, move order and estimates."""

from adjoin.course.questions import Choice

Choice(
    "enough_to_stop",
    "x has found that move A leads to a draw, and turns to move B. The first of o's replies to B "
    "also leads to a draw. Could o's other replies make B better than A, for x?",
    answer="No",
    why="o can always choose that first reply, so B is a draw at best. The other replies could "
    "only make it worse. x has a draw already, and can reject B without looking at them.",
    wrong={"Yes": "Suppose that one of them does let x win. It is o who chooses. Would o play it?"},
)

Choice(
    "childs_window",
    "x is sure of a draw and still hopes to win, so x's window is from 0 to +1. Which window does "
    "o get, after x's next move?",
    answer="From −1 to 0",
    why="x's hope of +1 is o's −1. And x's sure draw is the most that o can get here: at 0, o can "
    "stop looking.",
    wrong={
        "From 0 to +1": "That is x's window. Values for o have the opposite sign.",
        "From 0 to −1": "Those are negated, but not swapped. Alpha must be the lower end.",
        "From −1 to +1": "That would be safe, but o would learn nothing of x's draw, and cut less.",
    },
)

Choice(
    "bound_not_value",
    "So x's last move, column 4, comes back as 0, just like column 3. May x play either?",
    answer="No, only column 3",
    why="Column 4 is worth at most 0. In lesson 8 you saw its true value: it loses. The search "
    "stopped before it found that out, because it had no need to know.",
    wrong={
        "Yes, both draw": "At least 0 for o is at most 0 for x. What is in the part that was cut?"
    },
)

Choice(
    "best_order",
    "Which column comes first, in the order that needs the fewest boards?",
    answer="Column 3",
    why="It is x's best move, so alpha rises at once. It is also o's winning reply to both of the "
    "others, so the first reply shows that each of those is bad.",
    wrong=dict.fromkeys(
        ["Column 1", "Column 4"], "Try each of the buttons, and compare the counts."
    ),
)
