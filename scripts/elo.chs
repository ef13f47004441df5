# Elo ratings from the games of a PGN file, taken in order of date. Everyone starts at 1500.
# chs scripts/elo.chs FILE.pgn
let k = 20
let ratings = {}
let played = {}

# The score that a player should make against another.
def expected(own, other) { return 1 / (1 + 10 ^ (($other - $own) / 400)) }

let results = games ($args[0] ?? "data/club.pgn") | unique
  | where tag White and tag Black and result != "*"
  | map date: tag Date, first: tag White, second: tag Black, scored: {"1-0": 1, "1/2-1/2": 0.5, "0-1": 0}[result]
  | sort $it.date

for game in $results {
  let [own, other] = [$ratings[$game.first] ?? 1500, $ratings[$game.second] ?? 1500]
  let gain = $k * ($game.scored - expected($own, $other))
  $ratings[$game.first] = $own + $gain
  $ratings[$game.second] = $other - $gain
  for name in [$game.first, $game.second] { $played[$name] = ($played[$name] ?? 0) + 1 }
}

$ratings | sort -$it[1] | map name: $it[0], games: $played[$it[0]], elo: round $it[1]
