SURNAMES = ["smith", "IVANOV", "Garcia", "mueller", "ROSSI", "novak", "Tanaka"]
GIVEN = ["anna", "Boris", "CARLA", "dmitri", "Elena"]


def capitalised(word):
    return word[0].upper() + word[1:].lower()


def main():
    lines = []
    for n in range(1, 120001):
        line = f"  {SURNAMES[n % 7]} , {GIVEN[n % 5]},{1200 + n % 1400} "
        surname, name, rating = [part.strip() for part in line.split(",")]
        lines.append(f"{capitalised(name)} {capitalised(surname)} [{rating}]")
    print(lines[-1], len("\n".join(lines)), sum(1 for line in lines if "a Ro" in line))


main()
