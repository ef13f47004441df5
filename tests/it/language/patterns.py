"""The searches of docs/patterns.md, written again with python-chess.

patterns.py MASTERS.gz SAMPLE.pgn writes a sample of the games, and prints a line for each search:
its name, a tab, and then `game:ply` for each hit or `value:count` for each total.
"""

import collections
import gzip
import io
import re
import sys

import chess
import chess.pgn
from chess import BISHOP, BLACK, KNIGHT, ROOK, WHITE

# What is rare gets into the sample by its text: so many games for each expression.
RARE = [
    (r"", 40),
    (r"Adams, Michael", 10),
    (r"Bxh7\+ Kxh7 \d+\. ?Ng5\+", 3),
    (r"Bxh2\+ \d+\. ?Kxh2 Ng4\+", 3),
    (r"N\w+#", 25),
    (r"#", 50),
    (r"=[RBN]", 8),
    (r"8=Q.*1=Q|1=Q.*8=Q", 20),
    (r"Rxc3 \d+\. ?bxc3", 5),
    (r"R\w+\+ (\d+\. ?)?\w+x\w+ 1/2-1/2$", 10),
    (r" 75\.", 40),
]
# What real games hardly ever have. Each is used for both colours.
COMPOSED = [
    ("8/8/8/8/6N1/p7/8/k1K5 w - - 0 1", "Ne3 a2 Nc2#"),
    ("1K1k4/1P6/8/8/8/8/r7/2R5 w - - 0 1", "Rd1+ Ke7 Rd4 Ra1 Kc7"),
    ("K2k4/P7/8/8/8/8/1r6/2R5 w - - 0 1", "Rd1+ Ke7 Rd4 Rb1 Rd2"),
    ("7k/8/8/8/8/1q6/6R1/K7 w - - 0 1", "Rh2+ Kg8 Rh8+ Kxh8"),
    ("7k/8/8/8/8/8/1P6/K7 w - - 0 1", "b4 Kh7 b5 Kh8 b6 Kh7 b7 Kh8 b8=Q+"),
    ("7k/8/8/8/8/2P5/1P6/K7 w - - 0 1", "b4 Kh7 c4 Kh8 c5 Kh7 c6 Kh8 c7 Kh7 c8=Q"),
    ("1nn1k3/p7/8/8/8/8/P7/2B1KB2 w - - 0 1", "Kd2 Kd7 Kd3 Kd6 a3"),
    ("4k3/pp3ppp/4p3/8/2PP4/8/P4PPP/4K3 w - - 0 1", "Kd2"),
    ("2b1k3/p7/8/8/8/8/P7/2B1K3 w - - 0 1", "Kd2 Kd7 Kc3 Kc6 Kb4 Kb6 a4 a6 a5+ Kc6 Kc4"),
    ("3qk2q/8/8/8/8/8/8/Q2QK3 w - - 0 1", "Ke2"),
    ("qq4rk/6pp/8/6N1/8/8/8/6K1 w - - 0 1", "Nf7#"),
    ("4r1k1/8/8/b7/7b/8/3NNN2/4K3 w - - 0 1", "Kd1"),
]


def sample(path):
    with gzip.open(path, "rt", encoding="latin-1") as file:
        texts = ["[Event " + text for text in file.read().split("[Event ")[1:]]
    flat = [" ".join(text.split()) for text in texts]
    chosen = set()
    for expression, wanted in RARE:
        hits = (index for index, text in enumerate(flat) if re.search(expression, text))
        chosen.update(index for index, _ in zip(hits, range(wanted)))
    for index in sorted(chosen):
        yield chess.pgn.read_game(io.StringIO(texts[index].replace("Adams, Michael", "rival")))
    for fen, line in COMPOSED:
        board, other = chess.Board(fen), chess.Board(fen).mirror()
        for san in line.split():
            other.push(mirrored(board.push_san(san)))
        yield from map(chess.pgn.Game.from_board, [board, other])


def mirrored(move):
    flip = chess.square_mirror
    return chess.Move(flip(move.from_square), flip(move.to_square), move.promotion)


class Line:
    """A game's positions, and the moves between them."""

    def __init__(self, tags, board, moves, winner):
        self.tags, self.moves, self.winner = tags, moves, winner
        self.boards, self.sans = [board.copy()], []
        for move in moves:
            self.sans.append(board.san_and_push(move))
            self.boards.append(board.copy(stack=False))
        self.end = len(moves)


def both_ways(game):
    moves = list(game.mainline_moves())
    winner = {"1-0": WHITE, "0-1": BLACK}.get(game.headers["Result"])
    loser = None if winner is None else not winner
    return [
        Line(game.headers, game.board(), moves, winner),
        Line(game.headers, game.board().mirror(), list(map(mirrored, moves)), loser),
    ]


def men(board, letter):
    piece = chess.Piece.from_symbol(letter)
    return board.pieces(piece.piece_type, piece.color)


def stand(board, terms):
    """For each of `Pd4`, `Pd` or `P7`, whether there is such a man."""
    for term in terms.split():
        yield any(term[1:] in chess.square_name(square) for square in men(board, term[0]))


def structure(present, absent=""):
    return lambda g, i: all(stand(g.boards[i], present)) and not any(stand(g.boards[i], absent))


def pieces(board):
    return "".join(letter * len(men(board, letter)) for letter in "QRBNqrbn")


def pawns(board):
    return len(men(board, "P")), len(men(board, "p"))


def balance(board):
    worth = zip("PNBRQ", [1, 3, 3, 5, 10])
    return sum(n * (len(men(board, man)) - len(men(board, man.lower()))) for man, n in worth)


def lasting(plies, test):
    return lambda g, i: i + plies <= g.end and all(test(g, i + n) for n in range(plies + 1))


def next_moves(*expressions):
    def test(g, i):
        sans = g.sans[i : i + len(expressions)]
        return len(sans) == len(expressions) and all(map(re.match, expressions, sans))

    return test


def neighbours(board):
    return chess.SquareSet(chess.BB_KING_ATTACKS[board.king(BLACK)])


def mate(test):
    def is_such(g, i):
        board = g.boards[i]
        return i == g.end and board.turn == BLACK and board.is_checkmate() and test(board)

    return is_such


def is_pure(board):
    field, board = neighbours(board), board.copy()
    board.remove_piece_at(board.king(BLACK))
    return all(len(board.attackers(WHITE, s)) + (board.color_at(s) == BLACK) == 1 for s in field)


def has_lone_knight(board):
    return len(men(board, "N")) == 1 and chess.popcount(board.occupied_co[WHITE]) == 2


def fork(g, i):
    if i == 0 or not g.sans[i - 1].startswith("N") or g.boards[i].turn == WHITE:
        return False
    hit = g.boards[i].attacks(g.moves[i - 1].to_square)
    return hit & men(g.boards[i], "k") and hit & men(g.boards[i], "q")


def three_pins(g, i):
    board = g.boards[i]
    squares = chess.SquareSet(board.occupied & ~board.kings)
    return sum(board.is_pinned(board.color_at(s), s) for s in squares) >= 3


def queen_sacrifice(g, i):
    def is_down(g, i):
        board = g.boards[i]
        return len(men(board, "q")) > len(men(board, "Q")) and balance(board) < 0

    is_taken = i > 0 and g.moves[i - 1].to_square in men(g.boards[i - 1], "Q")
    return g.winner == WHITE and is_taken and lasting(4, is_down)(g, i)


def battery(g, i):
    board, file = g.boards[i], chess.BB_FILE_D
    queens = men(board, "Q") & file
    return not board.pawns & file and any(board.attacks(r) & queens for r in men(board, "R") & file)


def forced_stalemate(g, i):
    checks = sum(board.is_check() for board in g.boards[-4:])
    return i == g.end and g.boards[i].is_stalemate() and checks == 2


def opposite_castling(g, i):
    if i < g.end:
        return False
    played = {(board.turn, san.rstrip("+#")) for board, san in zip(g.boards, g.sans)}
    return {(WHITE, "O-O-O"), (BLACK, "O-O")} <= played


def exchange_on_c3(g, i):
    board = g.boards[i]
    is_played = next_moves(r"R\w?xc3", "bxc3")(g, i)
    return is_played and board.turn == BLACK and chess.C3 in men(board, "N")


def ending(letters):
    return lambda g, i: pieces(g.boards[i]) == letters


def rook_and_pawn(g, i):
    return ending("Rr")(g, i) and pawns(g.boards[i]) == (1, 0)


def opposite_bishops(g, i):
    light = g.boards[i].bishops & chess.BB_LIGHT_SQUARES
    return ending("Bb")(g, i) and chess.popcount(light) == 1


def lucena(g, i):
    board = g.boards[i]
    king = board.king(WHITE)
    return chess.B8 <= king <= chess.G8 and king - 8 in men(board, "P") and rook_and_pawn(g, i)


def rook_behind(g, i):
    board, file, rank = g.boards[i], chess.square_file, chess.square_rank

    def is_passed(s):
        return not any(abs(file(p) - file(s)) <= 1 and rank(p) > rank(s) for p in men(board, "p"))

    return ending("Rr")(g, i) and any(
        file(s) == file(rook) and s > rook and is_passed(s)
        for rook in men(board, "R")
        for s in board.attacks(rook) & men(board, "P")
    )


def excelsior(g, i):
    if i < g.end or "FEN" not in g.tags:
        return False
    for ply in (ply for ply, move in enumerate(g.moves) if move.promotion):
        square = g.moves[ply].from_square
        for move in reversed(g.moves[:ply]):
            square = move.from_square if move.to_square == square else square
        if chess.square_rank(square) == (1 if g.boards[ply].turn == WHITE else 6):
            return True
    return False


def lost_move(g, i):
    if i < g.end:
        return False
    seen = {(board.board_fen(), board.turn) for board in g.boards}
    return any((placement, not turn) in seen for placement, turn in seen)


def longest_run(g):
    sides = ("".join("+" if san[-1] in "+#" else " " for san in g.sans[n::2]) for n in (0, 1))
    return max((len(run) for side in sides for run in side.split()), default=0)


FOR_EITHER_SIDE = {
    "The Greek gift": next_moves(r"B\w?xh7[+#]", "Kxh7", r"N\w?x?g5[+#]"),
    "A knight that forks king and queen": fork,
    "A queen given up by the winner, and not soon won back": queen_sacrifice,
    "A rook and a queen in a battery on the open d-file": battery,
    "A smothered mate": mate(lambda b: all(b.color_at(s) == BLACK for s in neighbours(b))),
    "A mirror mate: no man stands next to the king": mate(lambda b: not neighbours(b) & b.occupied),
    "Mate by a lone knight": mate(has_lone_knight),
    "Mate by a side that is ten points down": mate(lambda b: balance(b) <= -10),
    "A pure mate: each square next to the king is barred in just one way": mate(is_pure),
    "An isolated queen's pawn": lasting(6, structure("Pd4", "Pc Pe pd")),
    "Hanging pawns": structure("Pc4 Pd4", "Pb Pe pc pd"),
    "The Carlsbad structure": structure("Pd4 Pe3 pc6 pd5", "Pc pe"),
    "The Maróczy bind": structure("Pc4 Pe4 pd", "Pd pc"),
    "Castling on opposite sides": opposite_castling,
    "Rook and pawn against rook": lasting(4, rook_and_pawn),
    "Bishop against knight": lasting(4, ending("Bn")),
    "Two bishops against two knights": lasting(4, ending("BBnn")),
    "A Lucena position: the king in front of its pawn on the seventh, which is no rook's pawn": lucena,
    "A rook behind its passed pawn, in a rook ending": rook_behind,
}
AS_PLAYED = {
    "Three pins at once": three_pins,
    "Two checks that force stalemate": forced_stalemate,
    "Both king's bishops in fianchetto": structure("Bg2 Pg3 bg7 pg6"),
    "The exchange given up on c3": exchange_on_c3,
    "Two queens each": lambda g, i: len(men(g.boards[i], "Q")) == len(men(g.boards[i], "q")) == 2,
    "Bishops of opposite colours": lasting(10, opposite_bishops),
    "Underpromotions": lambda g, i: i > 0 and g.moves[i - 1].promotion in (ROOK, BISHOP, KNIGHT),
    "Excelsior, in a study: one pawn goes all the way from its home square": excelsior,
    "A lost move: the same men on the same squares, with the other side to play": lost_move,
}


def answers(games):
    for searches, ways in [(FOR_EITHER_SIDE, 2), (AS_PLAYED, 1)]:
        for name, test in searches.items():
            hits = []
            for number, lines in enumerate(games):
                plies = range(lines[0].end + 1)
                ply = next((i for i in plies if any(test(g, i) for g in lines[:ways])), None)
                hits += [] if ply is None else [(number, ply)]
            yield name, hits

    played = [lines[0] for lines in games]
    longest = sorted(enumerate(played), key=lambda pair: -longest_run(pair[1]))
    yield "The longest runs of checks", [(number, g.end) for number, g in longest[:5]]

    mates = (g.sans[-1][0] for g in played if g.boards[-1].is_checkmate())
    movers = ({"O": "K"}.get(letter, letter) if letter.isupper() else "P" for letter in mates)
    yield "Mates, by the man that moved", sorted(collections.Counter(movers).items())

    points = collections.Counter(
        "0.5" if g.winner is None else str(int(g.winner == colour))
        for g in played
        for tag, colour in [("White", WHITE), ("Black", BLACK)]
        if g.tags[tag] == "rival" and "1990" <= g.tags["Date"][:4] <= "9999"
    )
    yield "A player's results since a year", sorted(points.items())


def main(source, target):
    games = list(sample(source))
    with open(target, "w", encoding="utf-8") as file:
        for number, game in enumerate(games):
            game.headers["Id"] = str(number)
            print(game, end="\n\n", file=file)
    sys.stdout.reconfigure(encoding="utf-8")
    for name, pairs in answers([both_ways(game) for game in games]):
        print(name, " ".join(f"{a}:{b}" for a, b in pairs), sep="\t")


main(*sys.argv[1:])
