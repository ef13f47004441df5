def merge_sorted(items):
    n = len(items)
    if n < 2:
        return items
    left = merge_sorted(items[: n // 2])
    right = merge_sorted(items[n // 2 :])
    merged = []
    i = j = 0
    while i + j < n:
        if j == len(right) or (i < len(left) and left[i] <= right[j]):
            merged.append(left[i])
            i += 1
        else:
            merged.append(right[j])
            j += 1
    return merged


items = merge_sorted([n * n * 7919 % 100003 for n in range(1, 70001)])
print(items[0], items[35000], items[-1])
