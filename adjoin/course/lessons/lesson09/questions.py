"""Lesson 9's questions: alpha-beta pruning, move order and estimates."""

from adjoin.course.lessons.number_trees import SCORES, draw_number_tree, search_steps
from adjoin.course.questions import Choice, Number
from adjoin.pictures.markup import Picture


def draw_first_alpha() -> Picture:
    """Draw the lesson's tree of numbers at the step where H's value has gone up to D."""
    steps = (step for step in search_steps(SCORES) if step.kind == "result")
    return draw_number_tree(SCORES, next(step for step in steps if step.other == (0, 0, 0)))


Choice(
    "enough_to_stop",
    "x has found that move A leads to a draw, and now looks at move B. The first of o's replies to "
    "B also leads to a draw. Could o's other replies make B better than A, for x?",
    answer="No",
    why="o can always choose that first reply, so B is at most a draw. The other replies could "
    "only make it worse. x has a draw already, and can reject B without looking at them.",
    wrong={"Yes": "Suppose that one of them does let x win. It is o who chooses. Would o play it?"},
)

Choice(
    "childs_window",
    "x is sure of a draw and still hopes to win, so x's search window is from 0 to +1. Which "
    "search window does o get, after x's next move?",
    answer="From −1 to 0",
    why="A win for x, +1, is −1 for o. And x is sure of a draw, so 0 is the most that o can get. "
    "When o finds a move worth 0, o can stop looking.",
    wrong={
        "From 0 to +1": "That is x's search window. Values for o have the opposite sign.",
        "From 0 to −1": "Those are negated, but not swapped. Alpha must be the lower end.",
        "From −1 to +1": "That would be safe, but o would not know about x's draw, and cut less.",
    },
)

Choice(
    "bound_not_value",
    "So x's last move, column 4, comes back as 0, just like column 3. May x play either?",
    answer="No, only column 3",
    why="Column 4 is worth at most 0. In lesson 8 you saw its true value: it loses. The search "
    "stopped before it learnt that, because it did not need to know.",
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

Number(
    "first_skipped_leaf",
    "The search goes from left to right. It has found that H is worth 9, so x is sure of 9 at D. "
    "Which is the first leaf that it does not need to look at? Type that leaf's score.",
    picture=draw_first_alpha,
    answer=18,
    why="After the 6, o can make J worth 6 or less. x already has 9 at D, and will not choose J. "
    "No score on J's other leaf could change that.",
    wrong={
        6: "Until it has seen one leaf of J, the search knows nothing about J. J might be worth "
        "more than 9.",
        **dict.fromkeys([11, 9], "The search has already looked at that leaf, to find H's value."),
        **dict.fromkeys([3, 20, 16, 2, 7], "That leaf is skipped, but an earlier one is too."),
    },
    nudge="The search goes to J next, where o takes the lowest score. What does x know about J "
    "after its first leaf?",
)

Choice(
    "look_at_the_16",
    "B is finished, and x is sure of 9 at A. Next, the search goes down through C and F to "
    "M, and sees the 4. It knows nothing else about C or F. Does it need to look at the 16?",
    answer="No",
    why="If the game reaches M, x gets 4 or less. x can get 9 by choosing B at the start, so x "
    "will never play towards M. Alpha carries that 9 down from A, through C and F.",
    wrong={
        "Yes": "F has no other value yet, so M might be its best move. But if the game reaches M, "
        "how much can x get at most? And how much can x get by choosing B?"
    },
)

Choice(
    "negamax_search_window",
    "At G in the tree of numbers, x is to move, alpha is 9 and beta is 12. Which search window "
    "does negamax give to G's child P, where o is to move?",
    answer="From −12 to −9",
    why="o is sure that x gets at most 12, so o is sure of −12. And x will not accept less than "
    "9, so o cannot get more than −9.",
    wrong={
        "From 9 to 12": "That is right for max and min, where every value is for x. In negamax, "
        "the values at P are for o.",
        "From −9 to −12": "Those are negated, but not swapped. Alpha must be the lower end.",
        "From 12 to 9": "Those are swapped, but not negated. A score of 12 for x is −12 for o.",
    },
)
