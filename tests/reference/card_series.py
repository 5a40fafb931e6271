"""A second implementation of the 75-ball series. It prints the values that
tests/library/card_series.rs pins: python3 tests/reference/card_series.py"""

from collections.abc import Iterator
from itertools import combinations
from math import factorial

WORD = 2**64
BASES = [3003, 3003, 1365, 3003, 3003]
SETS = {
    size: sorted(combinations(range(15), size), key=lambda chosen: sum(2**n for n in chosen))
    for size in (4, 5)
}


def mix(word: int) -> int:
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB % WORD
    return word ^ word >> 31


def rotated(word: int, bits: int) -> int:
    return (word << bits | word >> 64 - bits) % WORD


def xoshiro(seed: int) -> Iterator[int]:
    a, b, c, d = (mix((seed + step * 0x9E3779B97F4A7C15) % WORD) for step in (1, 2, 3, 4))
    while True:
        yield (rotated((a + d) % WORD, 23) + a) % WORD
        a, b, c, d = a ^ d ^ b, b ^ c ^ a, c ^ a ^ (b << 17) % WORD, rotated(d ^ b, 45)


def shuffle(words: Iterator[int], items: list[int]) -> None:
    orders = factorial(len(items))
    word = next(word for word in words if word * orders % WORD >= WORD % orders)
    for last in range(len(items) - 1, 0, -1):
        pick, word = divmod(word * (last + 1), WORD)
        items[last], items[pick] = items[pick], items[last]


def card(series: int, strip: int, place: int) -> list[list[int]]:
    index = rest = 6 * (strip - 1) + place - 1
    digits = []
    for base in BASES:
        rest, digit = divmod(rest, base)
        digits.append(digit)
    keys = xoshiro(6 << 56 | series)
    for column in [0, 1, 2, 3, 4] * 3:
        others = digits[:column] + digits[column + 1 :]
        packed = sum(digit << 12 * (3 - at) for at, digit in enumerate(others))
        digits[column] = (digits[column] + mix(next(keys) ^ packed)) % BASES[column]
    words = xoshiro(7 << 56 | series << 26 | index)
    columns = []
    for column, digit in enumerate(digits):
        numbers = [15 * column + 1 + n for n in SETS[4 if column == 2 else 5][digit]]
        shuffle(words, numbers)
        columns.append(numbers)
    columns[2].insert(2, 0)
    return [list(row) for row in zip(*columns)]


def card_id(series: str, strip: str, letter: str) -> str:
    check = 98 - int(f"{series}{strip}{int(letter, 16)}00") % 97
    return f"{series}-{strip}-{letter}-{check:02}"


if __name__ == "__main__":
    print(card(7, 1, 1))
    print(card(10**9, 10**7, 6))
    digest = 0
    for series in (0, 7, 482_113, 10**9):
        for strip in range(1, 251):
            for place in range(1, 7):
                for cell in sum(card(series, strip, place), []):
                    digest = (digest * 31 + cell) % WORD
    print(digest)
    print(card_id("000007", "001", "A"))
    print(card_id("1000000000", "10000000", "F"))
