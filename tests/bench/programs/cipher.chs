# A text put through a substitution cipher letter by letter, many times over.
let plain = "abcdefghijklmnopqrstuvwxyz"
let secret = "qwertyuiopasdfghjklzxcvbnm"
let key = {}
for i in 0..25 { $key[$plain[$i]] = $secret[$i] }

def encoded(text) {
  let out = ""
  for c in chars($text) { $out = "$out$($key[$c] ?? $c)" }
  return $out
}

let text = 1..40 | map "the threat is stronger than its execution, said player $it." | join " "
for pass in 1..1000 { $text = encoded($text) }
print $text[0..29], length($text)
