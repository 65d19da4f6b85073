"""Makes trials: for a member, the calls that build its operands, the call itself, and calls around it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from random import Random

from . import rules, values
from .arguments import special_argument
from .members import ABSTRACT, OBJECT, PRIMITIVES, STATIC
from .values import NULL

# A step's flags, which Runner.java explains.
HAS_RECEIVER, UNORDERED_RESULT, SHOWS_ORDER, ANY_ORDER, INTERRUPTED, STOP_IF_THROWN = 1, 2, 4, 8, 16, 32
BOX_LETTERS = {f"Ljava/lang/{name.capitalize()};": letter for letter, name in PRIMITIVES.items()}
BOX_LETTERS |= {"Ljava/lang/Integer;": "I", "Ljava/lang/Character;": "C"}
ELEMENT_TYPES = (f"L{OBJECT};", "Ljava/lang/Comparable;")
STRING, TEXT_TYPES = "Ljava/lang/String;", ("Ljava/lang/String;", "Ljava/lang/CharSequence;")
CONTAINERS = {"Ljava/util/Collection;": "addAll", "Ljava/util/Map;": "putAll"}
CURSORS = ("java/util/Iterator", "java/util/ListIterator", "java/util/Enumeration")
STREAMS = ("java/util/stream/Stream", "java/util/stream/IntStream")
MAX_DEPTH = 2


@dataclass
class Step:
    member: object
    operands: list
    flags: int


@dataclass(eq=False)
class Variable:
    """The result of the step with that number."""

    number: int
    type: str
    unordered: bool
    concurrent: bool
    used_up: bool = False

    @property
    def operand(self):
        return "variable", self.number

    @property
    def is_fleeting(self):
        """Whether Java leaves open what it does after its source has changed."""
        return self.type[1:-1] in STREAMS or (self.concurrent and self.type[1:-1] in CURSORS)


class Catalogue:
    """The members that trials may call, by their class and by what they return."""

    def __init__(self, library, fixture_classes):
        self.library = library
        candidates = [member for member in library.members() if self.is_generated(member)]
        # A class such as Math has nothing but Object's methods, and no instance to call them on.
        instantiable = {each.owner for each in candidates if each.name == "<init>"}
        instantiable |= {each.owner for each in candidates if each.has_receiver and each.declarer != OBJECT}
        self.members = [each for each in candidates if not each.has_receiver or each.owner in instantiable]
        self.fixtures = [
            each for file in fixture_classes for each in file.members if each.access == STATIC | 1
        ]
        self.named = {str(member): member for member in self.members + self.fixtures}
        self.methods = defaultdict(list)
        for member in self.members:
            if member.has_receiver:
                self.methods[f"L{member.owner};"].append(member)
        self.makers = cache(self.find_makers)

    def is_generated(self, member):
        is_for_subclasses = member.name == "<init>" and self.library.classes[member.owner].access & ABSTRACT
        return not (is_for_subclasses or rules.NOT_GENERATED.find(member))

    def find_makers(self, wanted):
        """The members that return that type: the fixtures, the other static ones, and the methods."""
        fitting = [
            each
            for each in self.fixtures + self.members
            if self.library.is_subtype(each.result, wanted) and not rules.NOT_A_MAKER.find(each)
        ]
        if not self.library.is_interface(wanted[1:-1]):
            fitting = [each for each in fitting if each.result == wanted] or fitting
        fixtures = [each for each in fitting if each.owner.startswith("comparison/")]
        statics = [each for each in fitting if not each.has_receiver and each not in fixtures]
        return fixtures, statics, [each for each in fitting if each.has_receiver]


class TrialMaker:
    def __init__(self, catalogue, random):
        self.catalogue, self.random = catalogue, random
        self.steps, self.variables = [], []
        self.uses_texts = random.random() < 0.4
        # Of two faults in one collection, Java does not say which is met first. So a trial has one kind.
        self.odd_element = random.choice((None, NULL, NULL, ("J", 1)))

    def make(self, target):
        if not target.has_receiver:
            made = self.call(target)
        else:
            made = self.make_object(f"L{target.owner};", 0)
            self.wander(made, self.random.randrange(4))
            if not made.used_up:
                self.call(target, made)
        self.wander(made, self.random.randrange(4))
        return self.steps

    def wander(self, subject, count):
        """Calls random methods of the subject, and of the views and other objects that came with it."""
        for _ in range(count if subject and self.catalogue.methods[subject.type] else 0):
            if subject.used_up:
                return
            others = [
                each for each in self.variables if self.catalogue.methods[each.type] and not each.is_fleeting
            ]
            stays = subject.is_fleeting or not others or self.random.random() < 0.4
            receiver = subject if stays else self.random.choice(others + others[-1:])
            made = self.call(self.random.choice(self.catalogue.methods[receiver.type]), receiver)
            if made and made.type[1:-1] in CURSORS + STREAMS and not subject.is_fleeting:
                self.wander(made, self.random.randrange(3))

    def call(self, member, receiver=None, depth=0):
        """Adds a call with at most one bad argument. Returns its result, if later calls may use that."""
        count = len(member.parameters)
        bad = (
            self.random.randrange(count)
            if count and self.random.random() < (0.03 if depth else 0.3)
            else None
        )
        arguments = [self.argument(member, position, position == bad, depth) for position in range(count)]
        return self.add_step(member, receiver, arguments)

    def add_step(self, member, receiver, arguments):
        operands = [receiver] * member.has_receiver + arguments
        sources = [each for each in operands if isinstance(each, Variable)]
        sources = sources if rules.WRAPS.find(member) else sources[: member.has_receiver]
        is_view = member.result.startswith("Ljava/util/")
        unordered = bool(rules.UNORDERED.find(member)) or (
            is_view and any(each.unordered for each in sources)
        )
        concurrent = bool(rules.WEAKLY_CONSISTENT.find(member)) or any(each.concurrent for each in sources)
        flags = HAS_RECEIVER * member.has_receiver | UNORDERED_RESULT * unordered
        flags |= SHOWS_ORDER * bool(receiver and receiver.unordered and rules.SHOWS_ORDER.find(member))
        flags |= ANY_ORDER * bool(rules.ANY_ORDER.find(member))
        flags |= INTERRUPTED * bool(
            rules.BLOCKS.find(member) or (rules.TIMED.find(member) and self.chance(0.3))
        )
        flags |= STOP_IF_THROWN * bool(rules.NOT_ATOMIC.find(member))
        result = Variable(len(self.steps), member.result, unordered, concurrent)
        self.steps.append(Step(member, [getattr(each, "operand", each) for each in operands], flags))
        if rules.USES_UP.find(member) and isinstance(operands[0], Variable):
            operands[0].used_up = True
            self.variables = [each for each in self.variables if not each.used_up]
        if member.result[0] not in "L[" or rules.NOT_KEPT.find(member):
            return None
        if member.result not in (STRING, f"L{OBJECT};"):
            self.variables.append(result)
        return result

    def chance(self, probability):
        return self.random.random() < probability

    def argument(self, member, position, bad, depth):
        wanted = member.parameters[position]
        special = special_argument(member, position)
        if bad and wanted[0] in "L[" and self.chance(0.3 if wanted == STRING else 0.6):
            return NULL
        if isinstance(special, str):
            made = self.call(self.catalogue.named[special], depth=MAX_DEPTH)
            # It was made for this parameter, and other calls may show what Java leaves open about it.
            self.variables = [each for each in self.variables if each is not made]
            return made
        if special:
            return special(self.random, bad)
        if member.name in ("equals", "compareTo") and member.has_receiver and self.chance(0.7):
            wanted = f"L{member.owner};"
        is_arithmetic = bool(rules.ARITHMETIC.find(member))
        made = self.value(wanted, bad, depth, is_arithmetic, bool(rules.IGNORES_ORDER.find(member)))
        if wanted[0] == "[" and member.owner != "comparison/Samples":
            # An array is made a variable, so that what the call does to it is seen.
            return self.add_step(self.catalogue.named["Samples.same(Object)"], None, [made])
        return made

    def value(self, wanted, bad, depth, is_arithmetic=False, may_be_unordered=False):
        if wanted in PRIMITIVES or wanted in BOX_LETTERS:
            return values.primitive(self.random, BOX_LETTERS.get(wanted, wanted), bad, is_arithmetic)
        if wanted in ELEMENT_TYPES:
            return self.element(bad)
        if wanted == STRING or (wanted in TEXT_TYPES and self.chance(0.7)):
            is_numeral = is_arithmetic and self.chance(0.85)
            return "text", self.random.choice(values.NUMERALS) if is_numeral else values.text(
                self.random, bad
            )
        if wanted[0] == "[":
            length = self.random.choice(
                (0, 1, 2, 3, 3, 4, 5, 6) if wanted[1] != "L" or depth else (0, 1, 2, 3)
            )
            elements = [self.value(wanted[1:], False, MAX_DEPTH, self.chance(0.5)) for _ in range(length)]
            if bad and elements and wanted[1] == "L":
                elements[-1] = self.element(True) if wanted[1:] in ELEMENT_TYPES else NULL
            return "array", (wanted, [getattr(each, "operand", each) for each in elements])
        known = [each for each in self.variables if each.type == wanted and not each.is_fleeting]
        if known and rules.REUSABLE.fullmatch(wanted) and self.chance(0.3):
            made = self.random.choice(known)
        else:
            made = self.make_object(wanted, depth + 1, prefers_fixtures=True)
        while made.unordered and not may_be_unordered and self.catalogue.makers(wanted)[0]:
            made = self.make_object(wanted, MAX_DEPTH)
        return made

    def element(self, bad):
        if self.odd_element and (bad or self.chance(0.06)):
            return self.odd_element
        number = self.random.choice((0, 1, 1, 2, 2, 3, 4, 5, 17, 33))
        return ("text", f"k{number}") if self.uses_texts else ("I", number)

    def make_object(self, wanted, depth, prefers_fixtures=False):
        if wanted == STRING or wanted in BOX_LETTERS:
            literal = self.value(wanted, self.chance(0.2), depth, wanted != STRING)
            made = self.add_step(self.catalogue.named["Samples.same(Object)"], None, [literal])
            made.type = wanted
            return made
        fixtures, statics, methods = self.catalogue.makers(wanted)
        if not (fixtures or statics or methods):
            raise LookupError(
                f"nothing makes a {wanted}: add a fixture, or a rule for the members that need one"
            )
        if fixtures and (depth >= MAX_DEPTH or self.chance(0.75 if prefers_fixtures else 0.15)):
            choices = [each for each in fixtures if each.result == wanted] or fixtures
        elif methods and (
            not (statics or fixtures) or (depth < MAX_DEPTH and self.chance(rules.view_share(wanted)))
        ):
            choices = methods
        else:
            choices = statics or fixtures
        # Choosing the name first keeps a name with a dozen overloads from crowding out the others.
        name = self.random.choice(list(dict.fromkeys((each.owner, each.name) for each in choices)))
        maker = self.random.choice([each for each in choices if (each.owner, each.name) == name])
        receiver = self.make_object(f"L{maker.owner};", depth + 1) if maker.has_receiver else None
        made = self.call(maker, receiver, depth + 1)
        if maker.name == "<init>" or (maker in fixtures and not prefers_fixtures and depth < MAX_DEPTH):
            self.fill(made)
        return made

    def fill(self, made):
        for container, adder in CONTAINERS.items():
            if self.catalogue.library.is_subtype(made.type, container) and self.chance(0.85):
                title = f"{container[11:-1]}.{adder}({container[11:-1]})"
                self.call(self.catalogue.named[title], made, MAX_DEPTH)


def make_trials(catalogue, members, seed, effort=1):
    """A member's trials depend only on the seed and its name, so a failure can be run again alone."""
    trials = []
    for member in members:
        random = Random(f"{seed} {member}")
        count = rules.trial_count(member) * effort
        trials += [TrialMaker(catalogue, random).make(member) for _ in range(count)]
    return trials
