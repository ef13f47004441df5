# Tests of the three classic exercises, each from a fresh game: chs test scripts/self-test.chs

# A move by hand lifts whatever is there, and checks nothing.
test "replay" {
  rules off
  c2-c4; e7-e5; d1-d7
  assert at c4 == P and at c2 == none, "the pawn moves"
  assert at d7 == Q and count p == 7, "the destination is overwritten"
  e4-e5
  assert at e5 == none, "a move from an empty square empties its destination"
}

# A queen is worth 10, a rook 5, a bishop or a knight 3, and a pawn 1.
test "score" {
  assert [score white, score black] == [40, 40]
  remove d8 a2
  assert [score white, score black] == [39, 30]
  assert score == 9, "the value of `score` is White's lead"
}

# The known answers, and then each piece against its formula.
test "reach" {
  assert reach k 5 == 121
  assert reach b 10 == 221
  assert reach p 20 == 21
  for n in (0..50) + [10^9, 10^100] {
    assert reach k $n == (2 * $n + 1)^2, "the king in $n moves"
    assert reach b $n == $n^2 + ($n + 1)^2, "the brigadier in $n moves"
    assert reach p $n == $n + 1, "the pawn in $n moves"
  }
}
