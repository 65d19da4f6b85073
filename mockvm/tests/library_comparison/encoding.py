"""Writes trials in the form that programs/comparison/Runner.java reads.

Each member gets a class `calls.C<number>` with one method, which unpacks the operands and makes the
call. So the member is linked by its exact descriptor, as in a compiled program, with no reflection.
"""

import struct
import zipfile

from .members import CLASS, NAME_AND_TYPE, PRIMITIVES, PUBLIC, STATIC, UTF8

CALL = "comparison/Call"
BOXES = {letter: f"java/lang/{name.capitalize()}" for letter, name in PRIMITIVES.items()}
BOXES |= {"I": "java/lang/Integer", "C": "java/lang/Character"}
FIELD, METHOD, INTERFACE_METHOD = 9, 10, 11
ACONST_NULL, BIPUSH, ALOAD_0, ALOAD_1, AALOAD, DUP = 1, 16, 42, 43, 50, 89
ARETURN, RETURN, GETSTATIC, GETFIELD, NEW, CHECKCAST = 176, 177, 178, 180, 187, 192
INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE = 182, 183, 184, 185
JAVA_8, MAX_STACK, MAX_LOCALS = 52, 32, 2


class ConstantPool:
    def __init__(self):
        self.indexes = {}

    def add(self, content):
        return self.indexes.setdefault(content, len(self.indexes) + 1)

    def text(self, text):
        return self.add(struct.pack(">BH", UTF8, len(text)) + text.encode())

    def type(self, name):
        return self.add(struct.pack(">BH", CLASS, self.text(name)))

    def member(self, tag, owner, name, descriptor):
        name_and_type = self.add(struct.pack(">BHH", NAME_AND_TYPE, self.text(name), self.text(descriptor)))
        return self.add(struct.pack(">BHH", tag, self.type(owner), name_and_type))


def instruction(opcode, index):
    return struct.pack(">BH", opcode, index)


def unpack_operand(pool, position, descriptor):
    name = BOXES.get(descriptor) or (descriptor if descriptor[0] == "[" else descriptor[1:-1])
    code = bytes([ALOAD_1, BIPUSH, position, AALOAD]) + instruction(CHECKCAST, pool.type(name))
    if descriptor in BOXES:
        unbox = pool.member(METHOD, name, PRIMITIVES[descriptor] + "Value", "()" + descriptor)
        code += instruction(INVOKEVIRTUAL, unbox)
    return code


def use_member(pool, member, on_interface):
    tag = FIELD if member.is_field else INTERFACE_METHOD if on_interface else METHOD
    index = pool.member(tag, member.owner, member.name, member.descriptor)
    if member.is_field:
        return instruction(GETSTATIC if member.access & STATIC else GETFIELD, index)
    if not member.has_receiver:
        return instruction(INVOKESTATIC if member.access & STATIC else INVOKESPECIAL, index)
    if not on_interface:
        return instruction(INVOKEVIRTUAL, index)
    slots = 1 + sum(2 if each in "JD" else 1 for each in member.parameters)
    return instruction(INVOKEINTERFACE, index) + bytes([slots, 0])


def calling_code(pool, member, on_interface):
    code = instruction(NEW, pool.type(member.owner)) + bytes([DUP]) if member.name == "<init>" else b""
    operands = [f"L{member.owner};"] * member.has_receiver + member.parameters
    code += b"".join(unpack_operand(pool, position, each) for position, each in enumerate(operands))
    code += use_member(pool, member, on_interface)
    if member.result == "V":
        code += bytes([ACONST_NULL])
    elif box := BOXES.get(member.result):
        code += instruction(INVOKESTATIC, pool.member(METHOD, box, "valueOf", f"({member.result})L{box};"))
    return code + bytes([ARETURN])


def method(pool, name, descriptor, code):
    body = struct.pack(">HHI", MAX_STACK, MAX_LOCALS, len(code)) + code + bytes(4)
    head = (PUBLIC, pool.text(name), pool.text(descriptor), 1, pool.text("Code"), len(body))
    return struct.pack(">5HI", *head) + body


def calling_class(name, member, on_interface):
    pool = ConstantPool()
    call_super = instruction(INVOKESPECIAL, pool.member(METHOD, CALL, "<init>", "()V"))
    body = struct.pack(">6H", PUBLIC, pool.type(name), pool.type(CALL), 0, 0, 2)
    body += method(pool, "<init>", "()V", bytes([ALOAD_0]) + call_super + bytes([RETURN]))
    code = calling_code(pool, member, on_interface)
    body += method(pool, "make", "([Ljava/lang/Object;)Ljava/lang/Object;", code)
    head = struct.pack(">I3H", 0xCAFEBABE, 0, JAVA_8, len(pool.indexes) + 1)
    return head + b"".join(pool.indexes) + body + bytes(2)


def encode_text(text):
    units = text.encode("utf-16-be", "surrogatepass")
    return struct.pack(">H", len(units) // 2) + units


def encode_operand(kind, value):
    if kind == "null":
        return b"n"
    if kind == "text":
        return b"t" + encode_text(value)
    if kind == "variable":
        return b"v" + bytes([value])
    if kind == "array":
        descriptor, elements = value
        return b"[" + encode_text(descriptor.replace("/", ".")) + encode_operands(elements)
    return kind.encode() + struct.pack(">d" if kind in "FD" else ">q", value)


def encode_operands(operands):
    return bytes([len(operands)]) + b"".join(encode_operand(*operand) for operand in operands)


def write_trials(folder, trials, library):
    """Writes trials.bin, and calls.jar with a class for each member that the trials use."""
    numbers = {}
    with (folder / "trials.bin").open("wb") as script:
        for trial in trials:
            script.write(bytes([len(trial)]))
            for step in trial:
                number = numbers.setdefault(step.member, len(numbers))
                script.write(struct.pack(">HB", number, step.flags) + encode_operands(step.operands))
    with zipfile.ZipFile(folder / "calls.jar", "w") as jar:
        for member, number in numbers.items():
            name = f"calls/C{number}"
            jar.writestr(name + ".class", calling_class(name, member, library.is_interface(member.owner)))
