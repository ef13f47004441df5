# How fast does each piece spread over an infinite board?
let pieces = [pawn, brigadier, king, gold, knight, camel, zebra]

title "Squares within N moves"
(0..8 | map N: $it,
  pawn: reach pawn $it, brigadier: reach brigadier $it, king: reach king $it,
  gold: reach gold $it, knight: reach knight $it, camel: reach camel $it, zebra: reach zebra $it)

title "The same for every N"
$pieces | map piece: $it, formula: reach $it, "N = 1000": reach $it 1000

title "After ten moves"
$pieces | map piece: $it, squares: reach $it 10 | chart
