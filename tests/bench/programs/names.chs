# Lines of a players' list, taken apart, tidied and put together again.
let surnames = ["smith", "IVANOV", "Garcia", "mueller", "ROSSI", "novak", "Tanaka"]
let given = ["anna", "Boris", "CARLA", "dmitri", "Elena"]

def capitalised(word) { return "$(upper($word[0]))$(lower($word[1..length($word) - 1]))" }

let lines = []
for n in 1..120000 {
  let line = "  $($surnames[$n % 7]) , $($given[$n % 5]),$(1200 + $n % 1400) "
  let [surname, name, rating] = split($line, ",") | map trim($it)
  $lines += ["$(capitalised($name)) $(capitalised($surname)) [$rating]"]
}
print $lines[-1], length($lines | join "\n"), ($lines | where $it contains "a Ro" | count)
