"""Makes literal operands, good and bad. An operand is a pair: its kind, and its value."""

import math

NULL = ("null", None)
INT_MAX, LONG_MAX = 2**31 - 1, 2**63 - 1
BAD_INDEXES = (-1, -1, -2, 9, 17, 40, INT_MAX, INT_MAX - 1, -INT_MAX - 1)
CODE_POINTS = (
    *b"abzAZ059 ,\t\n\x00\x1c\x7f",
    0x85,
    0xA0,
    0xAA,
    0xB2,
    0xB5,
    0xBD,
    0xD7,
    0xDF,
    0xE9,
    0xFF,
    0x130,
)
CODE_POINTS += (0x3A3, 0x416, 0x663, 0x2003, 0x2007, 0x2028, 0x3000, 0x4E2D, 0xD83D, 0xDE00, 0xFF21, 0xFFFF)
DOUBLES = (
    0.0,
    -0.0,
    0.5,
    -0.5,
    1.0,
    -1.0,
    1.5,
    2.5,
    -2.5,
    0.1,
    0.49999999999999994,
    1e-3,
    9.999e-4,
    1e7,
    1e23,
)
DOUBLES += (2e-3, 100.0, 123456.789, 2.0**31, 2.0**52 + 1, 2.0**63, 5e-324, 1.4e-45, 3.4028235e38)
DOUBLES += (1.7976931348623157e308, math.nan, math.inf, -math.inf)
WORDS = (
    "",
    "a",
    "b",
    "c",
    "ab",
    "abc",
    "A",
    "aB",
    "a,b,,c,,",
    " a b\t",
    "abcabc",
    "true",
    "TRUE",
    "a\nb\r\nc",
)
ODD_TEXTS = ("é", "Éß", "ÿµ", "中", "\U0001f600", "a\U0001f600b", "\ud83d", "\ude00\ud83d", "\u2003a\u3000")
ODD_TEXTS += ("\0", "İ", "ΑΣ", "\u00a0", "a/b", "[I", "\u0663", "\uff11\uff21")
NUMERALS = (
    "0",
    "-0",
    "+7",
    "-1",
    "12",
    "010",
    "08",
    "127",
    "128",
    "-129",
    "32768",
    "2147483647",
    "2147483648",
)
NUMERALS += (
    "-2147483648",
    "4294967295",
    "4294967296",
    "9223372036854775807",
    "9223372036854775808",
    "-",
    "+",
)
NUMERALS += (
    "-9223372036854775808",
    "0x1F",
    "-0X1f",
    "#ff",
    "0x",
    "0x-1",
    "+-1",
    "ff",
    "1_0",
    " 1 ",
    "1.5",
    ".5",
)
NUMERALS += (
    "1.",
    "1e3",
    "1e",
    "1e-400",
    "1e400",
    "2.5f",
    "1d",
    "NaN",
    "-Infinity",
    "0x1.8p1",
    "0x1p",
    "1\u0663",
)
PATTERNS = (
    ",",
    "",
    " ",
    "a",
    "ab",
    "\\s",
    "\\s+",
    "\\.",
    "\\|",
    ".",
    "[ ,]",
    "[a-c]+",
    "[^a]",
    "b+",
    "(",
    "\\",
)
PATTERNS += ("\\d", "\\w+", "a|b", "]", ",\\s*", "a?", "\n", "\\n", "\U0001f600", "\ud83d")
PATHS = (
    "",
    ".",
    "..",
    "/",
    "a",
    "a/b",
    "a//b/",
    "/a/b.c",
    "./a",
    "data",
    "data/",
    "data/abc",
    "data/empty",
    "é",
)


def index(random, bad):
    return random.choice(BAD_INDEXES) if bad else random.choice((0, 0, 0, 1, 1, 1, 2, 2, 3, 4, 5))


def integer(random, bits):
    """Any number of that width, and mostly one at which arithmetic has an edge."""
    power = random.choice(
        (0, 1, 2, 3, 4, 5, 7, 8, 15, 16, 31, 32, bits - 1, bits - 1, random.randrange(bits))
    )
    edge = random.choice((1, 1, -1)) * 2**power + random.choice((-1, 0, 0, 1))
    number = random.choice(
        (edge, edge, random.randrange(-3, 40), random.getrandbits(random.randint(1, bits)))
    )
    return (number + 2 ** (bits - 1)) % 2**bits - 2 ** (bits - 1)


def floating(random):
    scaled = random.uniform(-10, 10) * 10.0 ** random.randint(-12, 22)
    return random.choice((random.choice(DOUBLES), random.choice(DOUBLES), scaled, random.uniform(-4, 4)))


def character(random):
    return (
        random.choice(CODE_POINTS) if random.random() < 0.7 else random.randrange(random.choice((256, 65536)))
    )


def code_point(random, bad):
    return "I", random.choice((-1, 0x110000, INT_MAX) if bad else (character(random), 97, 0x1F600, 0x10FFFF))


def text(random, bad):
    words = ODD_TEXTS if bad or random.random() < 0.1 else WORDS
    return random.choice(words) + (random.choice(WORDS) if random.random() < 0.3 else "")


def format_string(random, bad):
    def specifier():
        argument = random.choice(("",) * 8 + ("1$", "2$", "<") + ("0$", "9$") * bad)
        flags = "".join(random.sample("-+ 0,#(", random.choice((0, 0, 0, 1, 1, 2)))) + "--" * (
            random.random() < 0.02
        )
        size = random.choice(("", "", "1", "9")) + random.choice(
            ("", "", "", "", ".0", ".2", ".12") + (".",) * bad
        )
        return f"%{argument}{flags}{size}{random.choice('sssSbBhcCddddoxXfffeEn%' + 'gatqD' * bad)}"

    pieces = [random.choice(("", "a", "é ")) + specifier() for _ in range(random.choice((0, 1, 1, 1, 1, 2)))]
    return "text", "".join(pieces) + "%" * (bad and random.random() < 0.2)


def primitive(random, letter, bad, is_arithmetic):
    if letter in "IJ" and not is_arithmetic:
        is_huge = letter == "J" and bad and random.random() < 0.5
        return letter, random.choice((LONG_MAX, -LONG_MAX - 1)) if is_huge else index(random, bad)
    if letter in "FD":
        return letter, floating(random)
    if letter in "ZC":
        return letter, random.randrange(2) if letter == "Z" else character(random)
    return letter, integer(random, {"B": 8, "S": 16, "I": 32, "J": 64}[letter])


def any_box(random, bad):
    letter = random.choice("IIIJSBDDFCZtn")
    if letter in "tn":
        return ("text", text(random, bad)) if letter == "t" else NULL
    return primitive(random, letter, bad, True)


def boxes(random, bad):
    return "array", (
        "[Ljava/lang/Object;",
        [any_box(random, bad) for _ in range(random.choice((0, 1, 2, 2, 2)))],
    )


def utf8(random, bad):
    """Encoded text, or bytes that lie on the borders between UTF-8's ranges."""
    borders = b"a\x7f\x80\x8f\x90\x9f\xa0\xbf\xc0\xc2\xdf\xe0\xed\xef\xf0\xf4\xf5\xff"
    content = text(random, True).encode(errors="surrogatepass")
    content = random.choice((content, random.choices(borders, k=random.randrange(7))))
    return "array", ("[B", [("B", byte) for byte in content])


def one_of(kind, choices):
    return lambda random, bad: (kind, random.choice(choices))
