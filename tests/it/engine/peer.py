"""python-chess's side of the tests of tablebases, books, puzzles and reviews."""

import math
import random
import sys

import chess
import chess.engine
import chess.pgn
import chess.polyglot
import chess.syzygy

STOCKFISH = "/usr/games/stockfish"


def games(path):
    with open(path, encoding="utf-8") as file:
        yield from iter(lambda: chess.pgn.read_game(file), None)


def endings(folder, count):
    """Random positions of up to four men: the FEN, then the result, DTZ and moves that keep it."""
    rng, tables = random.Random(1), chess.syzygy.open_tablebase(folder)
    for _ in range(int(count)):
        board = chess.Board.empty()
        while not board.is_valid():
            men = ["K", "k", *rng.choices("QRBNPPqrbnpp", k=rng.choice([1, 2, 2, 2]))]
            squares = rng.sample(chess.SQUARES, len(men))
            board.set_piece_map(dict(zip(squares, map(chess.Piece.from_symbol, men))))
            board.turn = rng.choice(chess.COLORS)
        result, keeping = tables.probe_wdl(board), []
        for move in board.legal_moves:
            after = board.copy()
            after.push(move)
            if tables.probe_wdl(after) == -result:
                keeping.append(board.san(move))
        name = {2: "win", 0: "draw", -2: "loss"}[result]
        print(f"{board.fen()}|{name} {tables.probe_dtz(board)} {' '.join(sorted(keeping))}")


def openings(path, count):
    """The positions of random walks through a book: the FEN, then its moves and their weights."""
    rng, book = random.Random(1), chess.polyglot.open_reader(path)
    for _ in range(int(count)):
        board = chess.Board()
        while True:
            entries = list(book.find_all(board))
            moves = sorted(f"{board.san(entry.move)}:{entry.weight}" for entry in entries)
            print(f"{board.fen(en_passant='fen')}|{' '.join(moves)}")
            if not entries:
                break
            board.push(rng.choices(entries, [entry.weight for entry in entries])[0].move)


def chances(info):
    return math.tanh(0.00368208 * info["score"].relative.score(mate_score=100_000) / 2)


def is_only_win(engine, board, move, limit):
    """By Lichess's rule. A mate that ends a longer solution may be one of several."""
    if board.legal_moves.count() == 1:
        return True
    after = board.copy()
    after.push(move)
    if after.is_checkmate() and board.move_stack:
        return True
    best, second = engine.analyse(board, limit, multipv=2, game=object())
    return best["pv"][0] == move and chances(best) > chances(second) + 0.7


def confirm(path, nodes):
    """How many puzzles have just one solution, at each of the solver's moves, out of how many."""
    limit, verdicts = chess.engine.Limit(nodes=int(nodes)), []
    with chess.engine.SimpleEngine.popen_uci(STOCKFISH) as engine:
        for puzzle in games(path):
            moves = list(puzzle.mainline())[::2]
            verdicts.append(all(is_only_win(engine, it.parent.board(), it.move, limit) for it in moves))
    print(sum(verdicts), len(verdicts))


def review(path, nodes):
    """The usual script: one engine, an evaluation for each move, and a better line for each error."""
    limit, count = chess.engine.Limit(nodes=int(nodes)), 0
    with chess.engine.SimpleEngine.popen_uci(STOCKFISH) as engine:
        for game in games(path):
            board = game.board()
            before = engine.analyse(board, limit, game=game)
            for node in list(game.mainline()):
                board.push(node.move)
                after = engine.analyse(board, limit, game=game)
                node.set_eval(after["score"])
                if chances(before) + chances(after) >= 0.1:
                    node.nags.add(chess.pgn.NAG_MISTAKE)
                    node.parent.add_line(before["pv"][:6])
                before = after
            count += bool(str(game))
    print(count)


if __name__ == "__main__":
    jobs = {job.__name__: job for job in [endings, openings, confirm, review]}
    jobs[sys.argv[1]](*sys.argv[2:])
