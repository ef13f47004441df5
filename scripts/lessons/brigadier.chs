# A mathematics lesson: from a pattern to a formula, and why a pattern is not yet a proof.

title "From 1, 5, 13 to a formula"
say "The **brigadier** is a made-up piece that steps one square diagonally. It stands on a board with no
edges. On how many squares can it be after *at most* N moves?

With no moves, on 1. With one move, on 5."
show reach b 1

say "Each square shows the fewest moves that reach it."
show reach b 2
ask "How many squares are within two moves?" (reach b 2)
ask "The counts so far are 1, 5, 13. What comes next?" (reach b 3)

title "Look at the differences"
say "Each move adds a ring, and each ring has four more squares than the one before."
show reach b 3
1..6 | map moves: $it, squares: reach b $it, new: (reach b $it) - reach b ($it - 1)
ask "How many new squares does the tenth move add?" ((reach b 10) - reach b 9)

title "Two squares in one"
say "Adding up rings is slow. Look only at the **even** numbers here: they make a grid of 5 by 5.
The **odd** numbers fill its gaps, in a grid of 4 by 4."
show reach b 4
pause
say "This is no accident. Every move changes the file by one and the rank by one, so after an even
number of moves both have changed by an even amount, and after an odd number by an odd amount. Within N
moves, the brigadier reaches all such squares up to N files and N ranks away.

One grid has N + 1 squares a side and the other has N. So the count is **(N + 1)² + N²**."
for n in 0..50 { assert reach b $n == ($n + 1)^2 + $n^2 }
ask "Use the formula: how many squares are within ten moves?" (reach b 10)
ask "And within a hundred?" (reach b 100)

title "Now the knight"
say "The knight's pattern has holes at first."
show reach knight 2
ask "The square two files and two ranks away is still empty. How many moves does the knight need to get there?" (distance knight 2 2)

say "Soon the holes fill, and the shape settles into an octagon."
show reach knight 4

def ring(n) { return (reach knight $n) - reach knight ($n - 1) }
say "Try differences again. The last column is how much each ring outgrows the one before."
2..9 | map moves: $it, squares: reach knight $it, new: ring($it), growth: ring($it) - ring($it - 1)
ask "At what number does the growth settle?" (ring(9) - ring(8))

title "A formula that starts late"
say "The brigadier's rings grew by 4, and its formula, 2N² + 2N + 1, begins with half of that. The
knight's rings come to grow by 28, so we expect 14N². Take that away, and what is left falls by 6 each time."
4..8 | map N: $it, squares: reach knight $it, left: (reach knight $it) - 14 * $it^2
say "So the knight reaches **14N² − 6N + 5** squares."
for n in 4..50 { assert reach knight $n == 14 * $n^2 - 6 * $n + 5 }
ask "What does that give for N = 10?" (reach knight 10)
ask "For N = 3 it gives 113. What is the true count? Look back at the knight's table of rings." (reach knight 3)
say "The formula holds only from N = 4. For the brigadier we found a *reason*; for the knight, so far, only a
*pattern*. Can you explain the 14? Hint: find the area of the octagon, and ask which of its squares can be reached."
