# The bad moves of a game, by an engine's review, and how well each side played.
# chs scripts/blunders.chs FILE.pgn [GAME]
load ($args[0] ?? "data/club.pgn") ($args[1] ?? 1)
set depth 6
review
print
positions | where notes.glyphs & ["?", "??"] | map ply, move: lastmove, glyph: notes.glyphs[0], eval: notes.eval
