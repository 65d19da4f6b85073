"""The parameters for which a value of the right type would seldom be a telling argument."""

from functools import cache

from . import values
from .rules import TIMED, Members
from .values import one_of

SMALL = one_of("I", (-1, 0, 1, 2, 3, 5, 40))
RADIX = one_of("I", (2, 8, 10, 10, 16, 16, 36, 1, 37, -1))
CLASS_NAMES = "comparison.Specimens comparison.Specimens$Plain java.lang.String [I [[Ljava.lang.String; int "
CLASS_NAMES += "a.Missing java/lang/String [V [La.Missing; Ljava.lang.String;"
MEMBER_NAMES = "count hidden LIMIT name twice secret run toString <init> missing"
CONSTANT_NAMES = "NEW DAYS SOURCE STRONG NOFOLLOW_LINKS RED red"
RESOURCES = "comparison/Call.class Call.class /comparison/Call.class missing"


def word_of(words):
    return one_of("text", words.split())


def dimensions(random, bad):
    return "array", ("[I", [SMALL(random, bad) for _ in range(random.randrange(3))])


def rule(pattern, parameter, maker):
    """A parameter is named by its type or its position. A maker is a function, or a member's title."""
    return Members(pattern), parameter, maker


# The first rule that fits is taken.
SPECIAL_ARGUMENTS = (
    # Waits must be short, and collections and texts small.
    (TIMED, "long", one_of("J", (-1, 0, 1, 1000))),
    (TIMED, "TimeUnit", "Samples.wantedShortUnit(int)"),
    rule(r"(Collections.nCopies|IntStream.range|Semaphore.new|*.repeat)", "int", SMALL),
    rule(r"Array.newInstance", "int[]", dimensions),
    # A JDK counts growing as a change, and when a list grows is open.
    rule(r"ArrayList.ensureCapacity", "int", one_of("I", (-1, 0, values.INT_MAX))),
    # A queue breaks ties as it likes, so its order must have none.
    rule(r"PriorityQueue.new", "Comparator", "Collections.reverseOrder()"),
    # A fixture's number picks its variant.
    rule(r"(Callbacks|Subclasses).", "int", SMALL),
    rule(r"(Samples|Specimens).", "int", one_of("I", range(1000))),
    # Generic types are erased, so a descriptor does not say what these must hold or return.
    rule(r"Set.of\((Object,){5}", "Object", one_of("I", range(40))),
    rule(r"(*.(format|printf|formatted)|Objects.hash|*.invoke|Constructor.newI)", "Object[]", values.boxes),
    rule(r"(String.valueOf|Objects.|AssertionError.)", "Object", values.any_box),
    rule(r"*.(print|println|append|insert)\(", "Object", values.any_box),
    rule(r"Field.set\(", 1, values.any_box),
    rule(
        r"(Field.[gs]et(?!Accessible)|Method.invoke|Class.(cast|isInstance))", 0, "Samples.anySpecimen(int)"
    ),
    rule(r"(Array.get|System.arraycopy)", "Object", "Samples.anyArray(int)"),
    rule(r"Arrays.deep", "Object[]", "Samples.anyNestedArray(int)"),
    rule(r"*.toArray\(Object", 0, "Samples.anyTargetArray(int)"),
    rule(r"*.toArray\(IntFunction", 0, "Callbacks.intFunctionReturningArray(int)"),
    rule(r"Stream.flatMap", 0, "Callbacks.functionReturningStream(int)"),
    rule(r"Optional.flatMap", 0, "Callbacks.functionReturningOptional(int)"),
    rule(r"Optional.orElseThrow", 0, "Callbacks.supplierReturningException()"),
    rule(r"CompletableFuture.thenCompose", 0, "Callbacks.functionReturningFuture(int)"),
    rule(r"Comparator.(thenC|c)omparing\(", "Function", "Callbacks.functionReturningKey()"),
    rule(r"Class.get(Declared)?(Constructor|Method)", "Class[]", "Samples.anyParameterTypes(int)"),
    rule(r"Enum.valueOf", "Class", "Samples.anyEnumClass(int)"),
    # These numbers and texts are in a language of their own.
    rule(r"*.(format|printf)\(", "String", values.format_string),
    rule(r"(String.(indexOf|lastIndexOf)|*.appendCodePoint)\(int", 0, values.code_point),
    rule(r"Character.(toString|toChars|charCount)\(int", 0, values.code_point),
    rule(r"(Integer|Long|Character).(toString|parse*|valueOf|digit|forDigit)\(*,int\)", 1, RADIX),
    rule(r"String.new", "byte[]", values.utf8),
    rule(r"String.(split|matches|replaceAll)", 0, one_of("text", values.PATTERNS)),
    rule(r"(File*|Path|Paths).", "String", one_of("text", values.PATHS)),
    rule(r"*.(forName|loadClass)", "String", word_of(CLASS_NAMES)),
    rule(r"Class.get(Declared)?(Field|Method)", "String", word_of(MEMBER_NAMES)),
    rule(r"*.get*ResourceAsStream", "String", word_of(RESOURCES)),
    rule(r"Module.", "String", word_of("java.lang comparison jdk.internal.vm missing")),
    rule(r"(Enum|Thread\$State|TimeUnit|RetentionPolicy|*Option).valueOf", "String", word_of(CONSTANT_NAMES)),
    # No program can make these.
    rule(r"ProtectionDomain.new", "CodeSource", one_of("null", (None,))),
    rule(r"ProtectionDomain.new", "PermissionCollection", one_of("null", (None,))),
)


@cache
def special_argument(member, position):
    names = (position, str(member).partition("(")[2][:-1].split(",")[position])
    fitting = (maker for members, name, maker in SPECIAL_ARGUMENTS if name in names and members.find(member))
    return next(fitting, None)
