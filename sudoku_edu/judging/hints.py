"""What to look for, for each cause."""

HINTS = {
    "no undo": (
        "When a choice fails, take back all that it did: blank the cell, and clear the digit "
        "from every set or table that you added it to."
    ),
    "no backtracking": (
        "It never tries a second digit in a cell. Report failure at a dead end, and when a call "
        "fails, go on to the next digit: give up only after the last."
    ),
    "row check": "A digit must differ from all the others in its row. Which cells do you look at?",
    "column check": (
        "A digit must differ from all the others in its column. Which cells do you look at?"
    ),
    "box check": (
        "The box of (r, c) is three rows from r // 3 * 3 and three columns from c // 3 * 3. "
        "Its number is r // 3 * 3 + c // 3."
    ),
    "clues ignored": (
        "It avoids its own digits but not the clues. Put every clue into your sets or tables "
        "before the search starts."
    ),
    "digit range": "The digits are 1 to 9, both included. range(a, b) stops before b.",
    "cell skipped": "The search never visits some cells. Check where it starts and where it stops.",
    "success ignored": (
        "Return True when no blank is left. When a call returns True, return True at once, "
        "before the undo."
    ),
    "not in place": (
        "The caller sees only the board that it passed. Assigning to board changes a name, "
        "not that board: write to board[r][c]."
    ),
    "wrong type": (
        '5 and "5" are not equal, and neither are 0 and ".". Compare and write the same type '
        "that the board holds."
    ),
    "clue overwritten": "Step over a cell that is already filled, and undo only what you wrote.",
    "shared state": (
        "Something outlives a call: a global, a class attribute or a default argument such as "
        "seen=[]. Make it afresh for each board."
    ),
    "endless loop": (
        "Each turn of a loop, and each call, must get closer to the end. What changes from one "
        "to the next?"
    ),
}
TOO_SLOW = "Test each digit as you place it, and look only at its own row, column and box."
HOW_TO_CALL = (
    'To say how to call your solver, use judge(code, entry="solve(board, 0, 0)", board="ints"), '
    'or %%judge --entry "solve(board, 0, 0)" --board ints.'
)
