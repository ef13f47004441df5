KEY = dict(zip("abcdefghijklmnopqrstuvwxyz", "qwertyuiopasdfghjklzxcvbnm"))


def encoded(text):
    out = ""
    for c in text:
        out += KEY.get(c, c)
    return out


text = " ".join(f"the threat is stronger than its execution, said player {n}." for n in range(1, 41))
for _ in range(1000):
    text = encoded(text)
print(text[:30], len(text))
