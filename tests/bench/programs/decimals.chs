# Entry fees, with discounts and tax.
def fee(n) {
  let price = 12.5 + $n % 40 * 0.35
  if $n % 3 == 0 { $price = $price * 0.8 }
  if $price > 20.001 { $price -= 1.25 }
  return $price * 1.19
}

let total = 0
let dear = 0
for n in 1..700000 {
  let paid = fee($n)
  $total += $paid
  if $paid >= 22.2 { $dear += 1 }
}
print round($total), $dear
