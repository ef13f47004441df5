"""The questions of the cookbook and the benchmarks, answered by python-chess.

Usage: oracle.py PROJECT GAMES MOST SAMPLE NAME. It writes the first MOST games of chess in GAMES to
SAMPLE, and prints a line for each question about them: a script, a tab, and what that must print.
NAME is a word of a player's name.
"""

import collections
import csv
import gzip
import itertools
import re
import sys
from pathlib import Path

import chess
import chess.pgn
from chess import BISHOP, BLACK, KING, KNIGHT, PAWN, QUEEN, ROOK, WHITE

project, source, most, sample, name = Path(sys.argv[1]), *sys.argv[2:]


def table(path):
    with open(project / path, encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


class Place:
    """A position of a main line, with the move that led to it."""

    def __init__(self, board, ply=0, before=None, move=None):
        self.board, self.ply, self.move = board, ply, move
        self.san = move and before.san(move)
        self.man = move and before.piece_type_at(move.from_square)
        self.captured = move and not before.is_castling(move) and before.piece_type_at(move.to_square)

    def at(self, square):
        return str(self.board.piece_at(chess.parse_square(square)))

    def squares(self, man):
        piece = chess.Piece.from_symbol(man)
        return [chess.square_name(square) for square in self.board.pieces(piece.piece_type, piece.color)]

    def count(self, men):
        return sum(len(self.squares(man)) for man in men)

    def attackers(self, square):
        return len(self.board.attackers(WHITE, chess.parse_square(square)))

    def key(self):
        return self.board.board_fen(), self.board.turn


class Game:
    def __init__(self, game):
        self.tree, self.tags, self.places = game, game.headers, [Place(game.board())]
        for move in game.mainline_moves():
            before = self.places[-1].board
            board = before.copy(stack=False)
            board.push(move)
            self.places.append(Place(board, len(self.places), before, move))
        self.end = self.places[-1]
        self.sans = [place.san for place in self.places[1:]]
        self.winner = {"1-0": "white", "0-1": "black"}.get(self.tags["Result"])
        words = {side: re.findall(r"\w+", self.tags[side.title()].lower()) for side in ("white", "black")}
        self.sides = [side for side in words if name in words[side]]
        self.side = self.sides[0] if self.sides else None
        named = [OPENINGS[place.key()] for place in self.places if place.key() in OPENINGS]
        self.openings = [opening["name"] for opening in named]
        self.eco = named[-1]["eco"] if named else None
        self.year = self.tags["Date"][:4] if self.tags["Date"][:4].isdigit() else None


def opening_key(opening):
    board = chess.Board()
    for word in opening["pgn"].split():
        if not word.endswith("."):
            board.push_san(word)
    return Place(board).key()


def read_games():
    with (gzip.open if source.endswith(".gz") else open)(source, "rt", errors="replace") as file:
        while game := chess.pgn.read_game(file):
            if game.board().uci_variant == "chess" and not game.errors:
                yield Game(game)


OPENINGS = {opening_key(opening): opening for opening in table("src/game/openings.tsv")}
# A game of two namesakes has no `side`.
games = [game for game in itertools.islice(read_games(), int(most)) if len(game.sides) < 2]
places = [place for game in games for place in game.places]
Path(sample).write_text("\n\n".join(str(game.tree) for game in games), encoding="utf-8")


def where(test):
    return sum(bool(test(game)) for game in games)


def ever(test):
    return where(lambda game: any(map(test, game.places)))


def at_places(test):
    return sum(bool(test(place)) for place in places)


def tally(values):
    counts = collections.Counter(values).items()
    return " ".join(sorted(f"{value or 'none'}:{count}" for value, count in counts))


def is_fork(place):
    board = place.board
    targets = board.occupied_co[board.turn] & (board.kings | board.queens | board.rooks)
    return place.man == KNIGHT and len(board.attacks(place.move.to_square) & targets) >= 2


def has_pinned_queen(place):
    board = place.board
    return any(board.is_pinned(board.color_at(queen), queen) for queen in chess.SquareSet(board.queens))


def has_isolani(place):
    return place.at("d4") == "P" and not any(square[0] in "ce" for square in place.squares("P"))


def mates_at_once(board):
    def mates(move):
        board.push(move)
        is_mate = board.is_checkmate()
        board.pop()
        return is_mate

    return any(map(mates, list(board.legal_moves)))


def departures():
    """Each line that leaves the first hundred games with Black's move."""
    book = set()
    for game in games[:100]:
        waiting = [(game.tree, game.tree.board())]
        while waiting:
            node, board = waiting.pop()
            book.add(board.epd())
            for child in node.variations:
                waiting.append((child, board.copy(stack=False)))
                waiting[-1][1].push(child.move)
    for game in games:
        first = next((place for place in game.places if place.board.epd() not in book), None)
        if first and first.board.turn == WHITE:
            yield tuple(game.sans[: first.ply])


def is_alike(game):
    tags = ("White", "Black", "Date", "Round", "Result", "UTCDate", "UTCTime", "FEN")
    return *map(game.tags.get, tags), *game.sans


def rating(game):
    digits = game.tags.get("BlackElo", "").rstrip("?")
    return int(digits) // 100 * 100 if digits.isdigit() and int(digits) else None


BENCHMARK = {
    "three men on their squares": ever(lambda p: p.at("e5") + p.at("d4") + p.at("g8") == "NPk"),
    "a rook on one of two squares": ever(lambda p: "R" in (p.at("a7"), p.at("h7"))),
    "a king in the centre, with queens on": ever(lambda p: p.count("q") and p.squares("K")[0] in "d4 e4 d5 e5"),
    "a pawn takes a queen": ever(lambda p: (p.man, p.captured) == (PAWN, QUEEN)),
    "a move, by its name": ever(lambda p: p.san and re.fullmatch(r"B[a-h]?[1-8]?xh7[+#]", p.san)),
    "four attackers of a square": ever(lambda p: p.attackers("d5") >= 4),
    "two bishops against two knights": ever(lambda p: list(map(p.count, "BNnb")) == [2, 0, 2, 0]),
    "a square and a man in variables": ever(lambda p: p.at("d6") == "N" and p.ply < 40),
    "counts, through two functions": ever(lambda p: p.count("BN") - p.count("bn") >= 2 and not p.count("Qq")),
    "a target, through a function": ever(lambda p: p.at("f7") == "p" and p.attackers("f7") >= 3),
    "`ever` with `status`": ever(lambda p: p.board.is_stalemate()),
    "`ever` with `opening`": where(lambda game: any("najdorf" in own.lower() for own in game.openings)),
    "`ever` with `history`": ever(lambda p: p.ply == 200 and p.board.is_check()),
    "`aside` under `positions`": at_places(lambda p: p.ply and p.board.is_check()),
    "leaving a repertoire of 100 games": len(set(departures())),
}

NAJDORF = "rnbqkb1r/1p2pppp/p2p1n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R"
TALLIED = '| map "$($it.value):$($it.count)" | sort | join " "'
FUNCTIONS = (
    "def pawn_files() { return squares P | map $it[0] }; "
    'def isolani() { return at d4 == P and not "c" in pawn_files and not "e" in pawn_files }; '
    "def targets() { return attacks (lastmove.to) | where colour $it == turn and at $it in [K, Q, R, k, q, r] }; "
    "def minor_or_queen() { return count Q + count B + count N + count q + count b + count n }; "
)
own = [game for game in games if game.side]
STAGES = {
    "map ply | sum": sum(game.end.ply for game in games),
    "where checkmate | count": where(lambda game: game.end.board.is_checkmate()),
    f"where side {name} == winner | count": where(lambda game: game.side and game.side == game.winner),
    f"where side {name} | tally side {name} {TALLIED}": tally(game.side for game in own),
    f"where side {name} and not winner | count": sum(not game.winner for game in own),
    f'where tag White like "{name}" and tag Result == "1-0" | count': where(
        lambda game: name in game.tags["White"].lower() and game.winner == "white"
    ),
    f"tally opening family {TALLIED}": tally(game.openings and re.split("[:,]", game.openings[-1])[0] or None for game in games),
    f"tally eco {TALLIED}": tally(game.eco for game in games),
    f"tally year {TALLIED}": tally(game.year for game in games),
    f"tally tag BlackElo // 100 * 100 {TALLIED}": tally(map(rating, games)),
    'where tag Date >= "2023.07" | count': where(
        lambda game: game.year and game.tags["Date"][:7].replace("??", "12") >= "2023.07"
    ),
    f"explore {TALLIED}": tally(
        game.sans[0] for game in games if game.sans and game.places[0].board.fen() == chess.STARTING_FEN
    ),
    "unique | count": len(set(map(is_alike, games))),
    f"where ever matches {NAJDORF} w | count": ever(lambda p: p.key() == (NAJDORF, WHITE)),
    'where ever material == "KRPvKR" | count': ever(lambda p: list(map(p.count, ("R", "P", "r", "QBNqbnp"))) == [1, 1, 1, 0]),
    "where ever (count R == 1 and count r == 1 and not minor_or_queen) | count": ever(
        lambda p: (p.count("R"), p.count("r"), p.count("QBNqbn")) == (1, 1, 0)
    ),
    "where ever (ply == 24 and isolani) | count": ever(lambda p: p.ply == 24 and has_isolani(p)),
    "where ever (has Pd4 and lacks Pc? Pe?) | count": ever(has_isolani),
    'where ever at e6 == "P" | count': ever(lambda p: p.at("e6") == "P"),
    "where ever lastmove.promotion == N | count": ever(lambda p: p.move and p.move.promotion == KNIGHT and p.board.turn == BLACK),
    "positions | where check | count": at_places(lambda p: p.board.is_check()),
    "positions | where lastmove.promotion in [R, B, N, r, b, n] | count": at_places(
        lambda p: p.move and p.move.promotion in (ROOK, BISHOP, KNIGHT)
    ),
    "positions | where lastmove.man in [N, n] and (targets | count) >= 2 | count": at_places(is_fork),
    "positions | where lastmove.man == king | count": at_places(lambda p: p.man == KING),
    "positions | where (pinned | where at $it in [Q, q]) | count": at_places(has_pinned_queen),
    "first 30 | positions | where mate 1 | count": sum(mates_at_once(p.board) for game in games[:30] for p in game.places),
}

scripts = {row["question"]: row["script"] for row in table("tests/bench/questions.tsv")}
for question, answer in BENCHMARK.items():
    print(scripts[question], answer, sep="\t")
for stages, answer in STAGES.items():
    print(f"{FUNCTIONS}print games $args[0] | {stages}", answer, sep="\t")
