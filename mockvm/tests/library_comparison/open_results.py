"""The differences that Java's documentation permits.

A check is given the line that each VM printed for a call, the JDK's first.
"""

import math
import re
import struct

from .rules import Members
from .values import NULL

NULL_POINTER, UNSUPPORTED, ILLEGAL_STATE = (
    "NullPointerException",
    "UnsupportedOperationException",
    "IllegalStateException",
)
STALE = "ConcurrentModificationException"
OUT_OF_BOUNDS = {f"{kind}IndexOutOfBoundsException" for kind in ("", "Array", "String")}
ANY_MEMBER = Members("")


def thrown(line):
    """The simple name of the exception, or None."""
    return line.split()[1].rpartition(".")[2] if line.startswith("threw") else None


def any_result(real, mock):
    return real.startswith("returned") and mock.startswith("returned")


def either_of(first, second):
    return lambda real, mock: any(
        thrown(a) in first and thrown(b) in second for a, b in ((real, mock), (mock, real))
    )


def last_digit_differs(real, mock):
    numbers = [re.fullmatch(r"returned double (-?\d+)", line) for line in (real, mock)]
    if not all(numbers):
        return False
    first, second = (struct.unpack("d", struct.pack("q", int(each[1])))[0] for each in numbers)
    return abs(first - second) <= 2 * math.ulp(first)


def same_first_words(real, mock):
    return re.match(r"[^,:\]]*", real)[0] == re.match(r"[^,:\]]*", mock)[0]


def same_result(real, mock):
    return real.split(" | ")[0] == mock.split(" | ")[0]


def same_count(real, mock):
    return same_result(real, mock) or (thrown(mock) and not thrown(real))


def refuses_change_without_effect(real, mock):
    is_still_empty = real.startswith("returned null") and real.partition(" | ")[2] == mock.partition(" | ")[2]
    is_false = real.startswith(("returned false", "returned in some order a1e1f1l1s1"))
    return thrown(mock) == UNSUPPORTED and (is_still_empty or is_false)


def one_is_stale(real, mock):
    return (thrown(real) == STALE) != (thrown(mock) == STALE)


def one_refuses_element(real, mock):
    return bool({NULL_POINTER, "ClassCastException"} & {thrown(real), thrown(mock)})


def only_mock_refuses_null(real, mock):
    return thrown(mock) == NULL_POINTER


OPEN_RESULTS = (
    # Each VM's result may be off by one unit in the last place.
    (Members(r"Math.(sin|cos|tan|atan|exp|log|pow|cbrt|hypot)"), last_digit_differs),
    # Java fixes no formula for these hash codes, and no text for these objects.
    (
        Members(
            r"(Duration|Instant|StackTraceElement|Locale|Charset|Path|Thread|Iterable|Comparable).hashCode"
        ),
        any_result,
    ),
    (Members(r"(ProtectionDomain|Collector).(toString|hashCode|equals)"), any_result),
    # Whether a factory makes a new one of these each time is open, and so is its text.
    (
        Members(
            r"(Comparator|Function|UnaryOperator|Iterator|ListIterator|Enumeration).(equals|hashCode|toString)"
        ),
        any_result,
    ),
    # Java says only how the state in the text begins.
    (Members(r"(Completable)?Future.toString|CompletionStage.toString"), same_first_words),
    # The result is an estimate of the time that is left.
    (Members(r"Condition.awaitNanos"), any_result),
    # The length of a folder is open, and the mock's is 0.
    (Members(r"File.length"), lambda real, mock: mock.startswith('returned "0"') and "abc" not in mock),
    # Java does not say what becomes of an array that is too short for the elements.
    (Members(r"(ConcurrentLinkedQueue|Queue|Collection).toArray\(Object"), same_result),
    # Noticing a stale iterator or sublist is a best effort. The mock is held to it for single elements only.
    (
        Members(r"*.(forEach|stream|replaceAll|sort|removeIf|subList|toArray|(add|remove|retain)All|clear)"),
        one_is_stale,
    ),
    # A stream may leave out the steps that cannot change its count.
    (Members(r"(Int)?Stream.count"), same_count),
    # An unmodifiable collection may refuse a change that would have no effect.
    (Members(r"(Collection|Set|List).(add|remove|retain|clear)"), refuses_change_without_effect),
    (Members(r"(Collection|Set).addAll"), lambda real, mock: refuses_change_without_effect(mock, real)),
    # Java documents IndexOutOfBoundsException, and which subclass a JDK throws depends on the size.
    (
        Members(r"(List.|Collections.swap|StringBuilder.insert\(int,CharSequence)"),
        either_of(OUT_OF_BOUNDS, OUT_OF_BOUNDS),
    ),
    # Of two faults in one call, Java does not say which is reported.
    (ANY_MEMBER, either_of({NULL_POINTER}, {UNSUPPORTED, ILLEGAL_STATE})),
    (
        Members(r"(Iterator|ListIterator|Collection|Set|List).(add|remove|set)"),
        either_of({UNSUPPORTED}, {ILLEGAL_STATE, "ClassCastException", *OUT_OF_BOUNDS}),
    ),
    (
        Members(r"(List)?Iterator."),
        either_of({STALE}, {ILLEGAL_STATE, "NoSuchElementException"}),
    ),
    (
        Members(r"Field.[gs]et"),
        either_of({"IllegalArgumentException"}, {NULL_POINTER, "IllegalAccessException"}),
    ),
    (Members(r"*.remove(First|Last)"), either_of({UNSUPPORTED}, {"NoSuchElementException"})),
    (Members(r"*.removeIf"), either_of({UNSUPPORTED}, {"ArithmeticException"})),
    (Members(r"List."), either_of({STALE}, OUT_OF_BOUNDS)),
    (
        Members(r"Arrays.copyOfRange"),
        either_of({"IllegalArgumentException", "NegativeArraySizeException"}, OUT_OF_BOUNDS),
    ),
)
# These hold only for a call that is given null itself.
OPEN_FOR_NULL = (
    # There is a second fault, and Java does not say which is reported.
    (ANY_MEMBER, either_of({NULL_POINTER}, OUT_OF_BOUNDS)),
    (
        Members(r"Arrays.copyOf"),
        either_of({NULL_POINTER}, {"IllegalArgumentException", "NegativeArraySizeException"}),
    ),
    # Java documents a NullPointerException, which the JDK does not always throw.
    (Members(r"(*.transferTo|(Map|Hashtable).merge|(Tree|Sorted)?Map.compute)"), only_mock_refuses_null),
)
# These hold only for any other call.
OPEN_WITHOUT_NULL = (
    # It is optional to refuse a null or a foreign type among the elements that a collection is asked about.
    (Members(r"*.(containsAll|removeAll|retainAll)"), one_refuses_element),
)
ALL = OPEN_RESULTS + OPEN_FOR_NULL + OPEN_WITHOUT_NULL


def may_differ(step, real, mock):
    # How much memory a call needs is open too.
    if mock.startswith("lacks") or "OutOfMemoryError" in (thrown(real), thrown(mock)):
        return True
    rules = OPEN_RESULTS + (OPEN_FOR_NULL if NULL in step.operands else OPEN_WITHOUT_NULL)
    return any(members.find(step.member) is not None and permits(real, mock) for members, permits in rules)
