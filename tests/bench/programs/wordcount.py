def main():
    syllables = ["ka", "ro", "mi", "ten", "sul", "ba", "vo", "lin", "de", "pu", "gar", "es", "no"]
    counts = {}
    seed = 7
    for _ in range(400000):
        seed = (seed * 1103515245 + 12345) % 2147483648
        word = syllables[seed // 16 % 13] + syllables[seed // 4096 % 13] + syllables[seed // 1048576 % 13]
        counts[word] = counts.get(word, 0) + 1
    commonest, most = "", 0
    for word, n in counts.items():
        if n > most or (n == most and word < commonest):
            commonest, most = word, n
    print(len(counts), commonest, most)


main()
