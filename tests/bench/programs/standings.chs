# Records sorted by several keys, and grouped.
let players = 1..100000 | map {name: "p$it", club: $it * 31 % 97, points: $it * $it % 23, rating: 1000 + $it * 7919 % 1801}
let ranked = $players | sort [-$it.points, -$it.rating, $it.name]
let clubs = $ranked | group $it.club | map {club: $it.value, top: ($it.items | first 10 | map $it.rating | sum)}
let best = $clubs | max [$it.top, $it.club]
print $ranked[0].name, $ranked[-1].name, $best.club, $best.top
