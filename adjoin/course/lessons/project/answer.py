"""The model answer to the project, using only the Python that the first six lessons teach."""

import random


class AdjoinTheSpheres:
    def __init__(self):
        self.board = []
        self.turn = "x"
        self.against_computer = False

    def main_menu(self):
        while True:
            print("1) Two players   2) Play the computer   3) Exit")
            choice = input("Your choice: ").strip()
            if choice == "3":
                return
            if choice == "1" or choice == "2":
                self.against_computer = choice == "2"
                self.load()
                self.play_game()

    def load(self):
        while True:
            name = input("Load which file? ")
            try:
                with open(name, encoding="utf-8") as file:
                    lines = file.read().splitlines()
                break
            except OSError:
                print("That file cannot be opened.")
        rows = int(lines[0].split()[0])
        self.turn = lines[1]
        self.board = []
        for line in lines[2 : 2 + rows]:
            self.board.append(list(line))

    def save(self):
        name = input("Save under which name? ")
        text = f"{len(self.board)} {len(self.board[0])}\n{self.turn}\n"
        for row in self.board:
            text = text + "".join(row) + "\n"
        with open(name, "w", encoding="utf-8") as file:
            file.write(text)

    def show(self):
        for row in self.board:
            print("|" + "|".join(row) + "|")

    def play_game(self):
        while not self.is_over():
            if self.against_computer and self.turn == "o":
                self.computer_move()
            else:
                self.ask_once()
        self.show()
        if self.winner() is not None:
            print("The winner is", self.winner())
        else:
            print("It is a tie.")

    def ask_once(self):
        self.show()
        text = input(f"Player {self.turn}: row column, save game or load game? ")
        cell = self.cell_in(text)
        if text == "save game":
            self.save()
        elif text == "load game":
            self.load()
        elif cell is None:
            print("Type two numbers, such as 2 3.")
        elif cell not in self.empty_cells():
            print("That is not an empty cell of the board.")
        else:
            self.place(cell)

    def cell_in(self, text):
        words = text.split()
        if len(words) != 2:
            return None
        try:
            return (int(words[0]) - 1, int(words[1]) - 1)
        except ValueError:
            return None

    def place(self, cell):
        row, column = cell
        self.board[row][column] = self.turn
        if self.turn == "x":
            self.turn = "o"
        else:
            self.turn = "x"

    def is_over(self):
        return self.winner() is not None or self.empty_cells() == []

    def computer_move(self):
        self.place(random.choice(self.empty_cells()))

    def empty_cells(self):
        cells = []
        for row in range(len(self.board)):
            for column in range(len(self.board[0])):
                if self.board[row][column] == " ":
                    cells.append((row, column))
        return cells

    def winner(self):
        for row in range(len(self.board)):
            for column in range(len(self.board[0])):
                piece = self.board[row][column]
                if piece == "x" or piece == "o":
                    for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]:
                        if self.run_length(row, column, down, across) >= 4:
                            return piece
        return None

    def run_length(self, row, column, down, across):
        piece = self.board[row][column]
        count = 0
        while 0 <= row < len(self.board) and 0 <= column < len(self.board[0]):
            if self.board[row][column] != piece:
                break
            count = count + 1
            row = row + down
            column = column + across
        return count
