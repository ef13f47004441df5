from collections import defaultdict


def main():
    players = [
        {"name": f"p{n}", "club": n * 31 % 97, "points": n * n % 23, "rating": 1000 + n * 7919 % 1801}
        for n in range(1, 100001)
    ]
    ranked = sorted(players, key=lambda p: (-p["points"], -p["rating"], p["name"]))
    members = defaultdict(list)
    for player in ranked:
        members[player["club"]].append(player)
    top, club = max((sum(p["rating"] for p in team[:10]), club) for club, team in members.items())
    print(ranked[0]["name"], ranked[-1]["name"], club, top)


main()
