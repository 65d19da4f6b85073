"""Reads classes, their members and the members that they use from class files."""

import re
import struct
import zipfile
from dataclasses import dataclass
from functools import cached_property

PUBLIC, PROTECTED, STATIC, FINAL, INTERFACE, ABSTRACT, SYNTHETIC = 1, 4, 8, 0x10, 0x200, 0x400, 0x1000
OBJECT = "java/lang/Object"
PRIMITIVES = {"Z": "boolean", "B": "byte", "C": "char", "S": "short", "I": "int", "J": "long"}
PRIMITIVES |= {"F": "float", "D": "double", "V": "void"}
TYPE = re.compile(r"\[*(?:L[^;]+;|.)")
UTF8, LONG, DOUBLE, CLASS, NAME_AND_TYPE = 1, 5, 6, 7, 12
REFERENCES = (9, 10, 11)
CONSTANT_SIZES = {3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4}


def simple_name(descriptor):
    if descriptor[0] == "[":
        return simple_name(descriptor[1:]) + "[]"
    return PRIMITIVES.get(descriptor) or descriptor[1:-1].rpartition("/")[2]


@dataclass(frozen=True)
class Member:
    """`owner` is the class that the call names, and `declarer` the one that the member comes from."""

    owner: str
    declarer: str
    name: str
    descriptor: str
    access: int

    @property
    def is_field(self):
        return self.descriptor[0] != "("

    @cached_property
    def has_receiver(self):
        return not self.access & STATIC and self.name != "<init>"

    @cached_property
    def parameters(self):
        return [] if self.is_field else TYPE.findall(self.descriptor[1:].partition(")")[0])

    @cached_property
    def result(self):
        return f"L{self.owner};" if self.name == "<init>" else self.descriptor.rpartition(")")[2]

    def title_on(self, owner):
        parameters = "" if self.is_field else f"({','.join(map(simple_name, self.parameters))})"
        return f"{owner.rpartition('/')[2]}.{'new' if self.name == '<init>' else self.name}{parameters}"

    def __str__(self):
        """As in `ArrayList.add(int,Object)`, `ArrayList.new()` or `Integer.MAX_VALUE`."""
        return self.title_on(self.owner)


class ClassFile:
    def __init__(self, content):
        self.content, self.position = content, 8
        self.read_constants()
        self.access, this, parent, interface_count = self.read("4H")
        self.name = self.class_name(this)
        self.parents = [self.class_name(each) for each in (parent, *self.read(f"{interface_count}H")) if each]
        self.members = self.read_members() + self.read_members()

    def read(self, layout):
        values = struct.unpack_from(">" + layout, self.content, self.position)
        self.position += struct.calcsize(">" + layout)
        return values

    def read_constants(self):
        (count,) = self.read("H")
        self.constants = [(None, b"")]
        while len(self.constants) < count:
            (tag,) = self.read("B")
            size = self.read("H")[0] if tag == UTF8 else CONSTANT_SIZES[tag]
            self.constants += [(tag, self.read(f"{size}s")[0])] * (2 if tag in (LONG, DOUBLE) else 1)

    def read_members(self):
        members = []
        for _ in range(self.read("H")[0]):
            access, name, descriptor, attribute_count = self.read("4H")
            members.append(Member(self.name, self.name, self.text(name), self.text(descriptor), access))
            for _ in range(attribute_count):
                _, length = self.read("HI")
                self.position += length
        return members

    def text(self, index):
        return self.constants[index][1].decode()

    def class_name(self, index):
        return self.text(int.from_bytes(self.constants[index][1]))

    def references(self):
        """The class, name and descriptor of each member that this class's code uses."""
        for tag, content in self.constants:
            if tag in REFERENCES:
                owner, name_and_type = struct.unpack(">2H", content)
                name, descriptor = struct.unpack(">2H", self.constants[name_and_type][1])
                yield self.class_name(owner), self.text(name), self.text(descriptor)


class Library:
    def __init__(self, jar):
        with zipfile.ZipFile(jar) as archive:
            files = [ClassFile(archive.read(name)) for name in archive.namelist() if name.endswith(".class")]
        self.classes = {file.name: file for file in files}
        self.public = [
            file.name for file in files if file.access & PUBLIC and not file.name.startswith("jdk/")
        ]
        self.ancestry = {name: self.find_ancestry(name) for name in self.classes}

    def find_ancestry(self, name):
        """The class and all its supertypes, in the order in which the VM looks for a member."""
        found = [name]
        for each in found:
            found += [parent for parent in self.classes[each].parents if parent not in found]
        return sorted(found, key=lambda each: each != name and self.is_interface(each))

    def is_interface(self, name):
        return name in self.classes and bool(self.classes[name].access & INTERFACE)

    def is_subtype(self, descriptor, wanted):
        return descriptor == wanted or wanted[1:-1] in self.ancestry.get(descriptor[1:-1], ())

    def members_of(self, owner, access=PUBLIC):
        """What the class declares, and the instance methods that it inherits and that could be overridden."""
        found = {}
        for declarer in self.ancestry[owner]:
            for each in self.classes[declarer].members:
                is_inherited = each.has_receiver and not (declarer == OBJECT and each.access & FINAL)
                if each.access & access and (declarer == owner or is_inherited):
                    member = Member(owner, declarer, each.name, each.descriptor, each.access)
                    # Of several that differ only in their result, a compiler picks the one that is no bridge.
                    if str(member) not in found or found[str(member)].access & SYNTHETIC:
                        found[str(member)] = member
        return [member for member in found.values() if not member.access & SYNTHETIC]

    def members(self, access=PUBLIC):
        return [member for owner in self.public for member in self.members_of(owner, access)]
