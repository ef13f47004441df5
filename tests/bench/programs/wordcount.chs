# How often each of many made-up words occurs.
let syllables = ["ka", "ro", "mi", "ten", "sul", "ba", "vo", "lin", "de", "pu", "gar", "es", "no"]
let counts = {}
let seed = 7
for n in 1..400000 {
  $seed = ($seed * 1103515245 + 12345) % 2147483648
  let word = "$($syllables[$seed // 16 % 13])$($syllables[$seed // 4096 % 13])$($syllables[$seed // 1048576 % 13])"
  $counts[$word] = ($counts[$word] ?? 0) + 1
}
let commonest = ""
let most = 0
for [word, n] in $counts {
  if $n > $most or ($n == $most and $word < $commonest) { $commonest = $word; $most = $n }
}
print length($counts), $commonest, $most
