"""What python-chess makes of a PGN file, for comparing with chs.

peers.py outline FILE [KIND...]   every tag and node, less the kinds that `strip` would remove
peers.py notes FILE               the clock and the evaluation after each move of the main lines
"""

import logging
import re
import sys

import chess.pgn

COMMANDS = {"clk": "clocks", "emt": "clocks", "eval": "evals", "cal": "arrows", "csl": "arrows"}
REPORTS = {"evals": r"[+-]?(M\d+|\d+\.\d\d)/\d+,?", "clocks": r"\d+(\.\d+)?s,?"}
ROSTER = "Event Site Date Round White Black Result Variant".split()


def games(path):
    logging.disable()
    with open(path, encoding="utf-8-sig") as file:
        while (game := chess.pgn.read_game(file)) is not None:
            assert not game.errors, game.errors
            yield game


def parts(node, name, stripped):
    # Newer versions keep a list of comments.
    comment = " ".join(getattr(node, name + "s", None) or [getattr(node, name, "")])
    for part in re.finditer(r"\[%(\w+)[^\]]*\]|(?:(?!\[%)\S)+", comment):
        reported = (kind for kind, form in REPORTS.items() if re.fullmatch(form, part[0]))
        if COMMANDS.get(part[1], next(reported, "comments")) not in stripped:
            yield " ".join(part[0].split())


def outline(game, stripped):
    tags = {name: value for name, value in game.headers.items() if name not in ("FEN", "SetUp")}
    end = game.end().board()
    if tags["Result"] == "*" and (end.is_checkmate() or end.is_stalemate()):
        tags["Result"] = end.result()  # As chs saves it.
    kept = [tag for tag in tags.items() if "tags" not in stripped or tag[0] in ROSTER]
    print(game.board().fen(), sorted(kept))
    waiting = [(game, 0)]
    while waiting:
        node, depth = waiting.pop()
        glyphs = [] if "glyphs" in stripped else sorted(node.nags)
        said = [list(parts(node, name, stripped)) for name in ("starting_comment", "comment")]
        print(depth, node.move, glyphs, said)
        ways = node.variations[:1] if "variations" in stripped else node.variations
        waiting.extend((child, depth + 1) for child in reversed(ways))


def notes(game):
    for node in game.mainline():
        clock, score = node.clock(), node.eval() and node.eval().white()
        tenths = None if clock is None else round(clock * 10)
        facts = [tenths, score and score.score(), score and score.mate()]
        print(" ".join(str(fact).lower() for fact in facts))


for each in games(sys.argv[2]):
    if sys.argv[1] == "outline":
        outline(each, sys.argv[3:])
    else:
        notes(each)
