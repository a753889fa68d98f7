"""The mistakes that the project's check can name, each with an edit that makes it in the model."""

from adjoin.course.exercise import Mistake

LEGAL = "elif cell not in self.empty_cells():"
REFUSAL = 'print("That is not an empty cell of the board.")'
INSIDE = "0 <= cell[0] < len(self.board) and 0 <= cell[1] < len(self.board[0])"
CONTENT = "self.board[cell[0]][cell[1]]"
PASS_TURN = 'self.turn = "o" if self.turn == "x" else "x"'
LOOP = "while not self.is_over():"
RANDOM_CELL = "random.choice(self.empty_cells())"
TIE = 'print("It is a tie.")'
LOAD = '"load game":\n            self.load()'
MODE = 'self.against_computer = choice == "2"'
AT_A_GAP = "!= piece:\n                break\n            count = count + 1"

MENU_AND_FILES = [
    Mistake(
        "3 does not leave",
        '`input` gives a string, so compare with `"3"`, not with `3`, and then `return`.',
        {'choice == "3"': "choice == 3"},
    ),
    Mistake(
        "calls exit",
        "In a notebook it would shut Python down, so let `main_menu` return instead.",
        {'"3":\n                return': '"3":\n                exit()'},
        {'"3":\n                return': '"3":\n                raise SystemExit'},
    ),
    Mistake(
        "endless loop",
        "A loop that waits for something must ask again inside it. One that hunts for an empty "
        "cell must not start on a full board.",
        {"            row = row + down\n            column = column + across\n": ""},
        {'choice = input("Your choice: ").strip()': 'choice = ""'},
    ),
    Mistake(
        "saves under another name",
        "Use the name exactly as it was typed, and add nothing to it.",
        {'open(name, "w"': 'open(name + ".txt", "w"'},
    ),
    Mistake(
        "file left empty",
        "What you write may not reach the disk until the file is closed. `with open(...) as file:` "
        "closes it for you.",
        {
            'with open(name, "w", encoding="utf-8") as file:\n            file.write(text)': (
                'self.file = open(name, "w")\n        self.file.write(text)'
            )
        },
    ),
    Mistake(
        "newline kept",
        'Each line of a file ends in `"\\n"`, and yours has become a cell. `splitlines()` cuts a '
        "text into lines and leaves those out.",
        {"list(line)": 'list(line + "\\n")'},
    ),
    Mistake(
        "turn not saved",
        "It works when x is to move, but not when o is. Line 2 of the file says whose turn it is: "
        "read it when you load, and write it when you save.",
        {"{self.turn}\\n": "x\\n"},
        {"self.turn = lines[1]": 'self.turn = "x"'},
    ),
    Mistake(
        "strip() eats empty cells",
        "It works until a row begins or ends with an empty cell. Those are spaces, and `strip()` "
        "removes them along with the newline.",
        {"list(line)": "list(line.strip())"},
        {"list(line)": "list(line.rstrip())"},
    ),
    Mistake(
        "height for width",
        "It works on square boards, but not on this one. The file gives the rows first. "
        "`len(board)` counts rows, and `len(board[0])` counts columns.",
        {"{len(self.board)} {len(self.board[0])}": "{len(self.board[0])} {len(self.board)}"},
        {"split()[0])": "split()[1])"},
    ),
    Mistake(
        "numbers read digit by digit",
        "It works until a number has two digits. Cut the line into words with `split()`, and give "
        "each whole word to `int`.",
        {"lines[0].split()[0]": "lines[0][0]"},
        {"int(words[0]) - 1": "int(text[0]) - 1"},
    ),
    Mistake(
        "saving interrupts the game",
        "Saving is not a move. It must neither pass the turn on nor end the game.",
        {"    self.save()": f"    self.save()\n            {PASS_TURN}"},
    ),
    Mistake(
        "wrong turn after loading",
        "Loading is not a move. Take the turn from the file, and do not pass it on afterwards.",
        {LOAD: f"{LOAD}\n            {PASS_TURN}"},
    ),
]

MOVES = [
    Mistake(
        "counted from 0",
        "People count from 1. Take 1 from each typed number before you use it as an index.",
        {") - 1": ")"},
    ),
    Mistake(
        "rows and columns swapped",
        "The first number typed is the row, and the row is the first index.",
        {"int(words[0]) - 1, int(words[1]) - 1": "int(words[1]) - 1, int(words[0]) - 1"},
    ),
    Mistake(
        "the turn never passes",
        "After x's move it is still x's turn. With two `if`s in a row, the second undoes the "
        "first: use `else`. And a plain `turn = ...` does not change `self.turn`.",
        {'else:\n            self.turn = "x"': 'if self.turn == "o":\n            self.turn = "x"'},
    ),
    Mistake(
        "a bad move costs the turn",
        "Pass the turn on only when a piece has really been placed.",
        {REFUSAL: f"{REFUSAL}\n            {PASS_TURN}"},
    ),
    Mistake(
        "the second try is not checked",
        "One refusal works, but the line after it is not treated like the first. That may be "
        "another bad move, or `save game`, so go back to the same question.",
        {REFUSAL: 'self.place(self.cell_in(input("Try again: ")))'},
    ),
    Mistake(
        "overwrites a piece",
        'Look before you place: the cell must hold `" "`.',
        {LEGAL: f'elif not ({INSIDE}) or {CONTENT} == "*":'},
    ),
    Mistake(
        "plays on a forbidden cell",
        'A cell without a piece need not be empty. Test that it holds `" "`.',
        {LEGAL: f'elif not ({INSIDE}) or {CONTENT} in "xo":'},
    ),
    Mistake(
        "0 wraps to the far edge",
        "Row 0 becomes index -1, which Python reads as the last row. Test the lower limit too.",
        {LEGAL: f'elif not ({INSIDE.replace("0 <= ", "")}) or {CONTENT} != " ":'},
    ),
]

ENDINGS = [
    Mistake("three is enough", "It takes four pieces to win.", {">= 4": ">= 3"}),
    Mistake(
        "count not reset at a gap",
        "The four must be side by side. Any other cell between them starts the count again.",
        {AT_A_GAP: "== piece:\n                count = count + 1"},
    ),
    Mistake(
        "forbidden cells are jumped",
        "A forbidden cell breaks a line, just as the other player's piece does.",
        {AT_A_GAP: 'not in (piece, "*"):\n                break\n            count = count + 1'},
    ),
    Mistake(
        "forbidden cells win",
        "Four forbidden cells are equal too, but only x and o can have a line.",
        {'piece == "x" or piece == "o"': 'piece != " "'},
    ),
    Mistake(
        "a line wraps round the edge",
        "These pieces only touch if you step off one edge and come back at the other. A negative "
        "index does just that, without an error.",
        {"0 <= column < len": "-4 < column < len"},
    ),
    Mistake(
        "victory checked too late",
        "The game ends one move later. Look for a winner after every single move, and among the "
        "pieces of the player who has just made it.",
        {LOOP: 'while not self.is_over() or (self.turn == "o" and self.empty_cells()):'},
        {'piece == "x" or piece == "o"': "piece == self.turn"},
    ),
    Mistake(
        "a direction is never checked",
        "No line in this direction is seen. There are four directions: is one missing, or is "
        "another there twice?",
        {"(1, -1)]": "(-1, -1)]"},
        {"(1, 0), ": ""},
        {"(1, 1), ": ""},
        {"(0, 1), ": ""},
    ),
    Mistake(
        "only one player can win",
        "The other player's lines are all seen. Look for a letter where a variable should be.",
        {' or piece == "o"': ""},
    ),
    Mistake(
        "range one short",
        "Only lines that touch this edge are missed. `range(n)` stops before `n`, and row 0 and "
        "column 0 are on the board too.",
        {"column < len(self.board[0])": "column < len(self.board[0]) - 1"},
        {"0 <= row < len": "0 < row < len"},
    ),
    Mistake(
        "five in a row does not win",
        "A move can join two runs into five or more. Test for at least four.",
        {
            "self.run_length(row, column, down, across) >= 4": (
                "self.run_length(row, column, down, across)"
                " + self.run_length(row, column, -down, -across) == 5"
            )
        },
    ),
    Mistake(
        "forbidden cells count as room",
        'Nobody can play on a forbidden cell. The board is full when no cell holds `" "`.',
        {"self.empty_cells() == []": 'all(set(row) <= set("xo") for row in self.board)'},
    ),
    Mistake(
        "tie tested before the win",
        "The move that fills the board can also win. Look for a winner first.",
        {"if self.winner() is not None:": "if self.empty_cells() != []:"},
    ),
    Mistake(
        "result not announced",
        "When a game ends, print who has won, or that it is a tie, in any words you like.",
        {TIE: "pass", 'print("The winner is", self.winner())': "pass"},
    ),
    Mistake(
        "ends with the game",
        "Put the menu inside a loop that only `3` leaves.",
        {"    self.play_game()": "    self.play_game()\n                return"},
        {"    self.play_game()": "    self.play_game()\n                exit()"},
    ),
    Mistake(
        "no straight way back to the menu",
        "Ask nothing more after a game. And do not call `main_menu` again: that opens a second "
        "menu inside the first. Let the game's method end, and the first menu's loop goes on.",
        {"    self.play_game()": "    self.play_game()\n                self.main_menu()"},
        {"    self.play_game()": '    self.play_game()\n                input("Again? ")'},
    ),
    Mistake(
        "the old game comes back",
        "When the loaded game ends, the one from before carries on. `load game` should replace "
        "the board and the turn, and not start a game inside the game.",
        {
            LOAD: '"load game":\n            old = self.board\n            self.load()\n'
            "            self.play_game()\n            self.board = old"
        },
    ),
    Mistake(
        "the last game lingers",
        "`__init__` runs only once. Whatever a game changes must be set again as the next starts.",
        {MODE: 'self.against_computer = self.against_computer or choice == "2"'},
        {
            "self.board = []\n        self.turn": "self.over = False\n        self.turn",
            LOOP: LOOP.replace("while", "while not self.over and"),
            "    self.play_game()": "    self.play_game()\n                self.over = True",
        },
    ),
]

COMPUTER = [
    Mistake(
        "the computer does not move",
        "With `2`, o's moves come from your program, without a question.",
        {MODE: "self.against_computer = choice == 2"},
        {LOAD: f"{LOAD}\n            self.against_computer = False"},
    ),
    Mistake(
        "the computer takes a cell that is not empty",
        "The rules hold for the computer too. List the empty cells, and choose among those.",
        {RANDOM_CELL: "(random.randrange(len(self.board)), random.randrange(len(self.board[0])))"},
    ),
]

MISTAKES = [*MENU_AND_FILES, *MOVES, *ENDINGS, *COMPUTER]
