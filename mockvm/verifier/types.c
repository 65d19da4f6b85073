// How types relate to one another (JVMS 4.10.1.2). Only this file loads classes.
#include "verifier/internal.h"

Type type_of_descriptor(const char *descriptor) {
    static const TypeTag tags[] = {[KIND_INT] = TYPE_INT,
                                   [KIND_LONG] = TYPE_LONG,
                                   [KIND_FLOAT] = TYPE_FLOAT,
                                   [KIND_DOUBLE] = TYPE_DOUBLE};
    Kind kind = kind_of(*descriptor);
    if (kind == KIND_REFERENCE) return object_type(descriptor_class_name(descriptor));
    return (Type){.tag = tags[kind]};
}

Type array_of(Type component) {
    return object_type(symbol_format(is_array(component) ? "[%s" : "[L%s;", component.name));
}

// Of an array of references.
static Type component_of(Type array) {
    return object_type(descriptor_class_name(array.name + 1));
}

Symbol type_text(Type type) {
    static const char *const texts[] = {[TYPE_TOP] = "nothing usable",
                                        [TYPE_INT] = "int",
                                        [TYPE_FLOAT] = "float",
                                        [TYPE_DOUBLE] = "double",
                                        [TYPE_LONG] = "long",
                                        [TYPE_NULL] = "null",
                                        [TYPE_UNINITIALIZED_THIS] = "the uninitialized this",
                                        [TYPE_SECOND_HALF] = "half of a long or a double"};
    if (type.tag == TYPE_UNINITIALIZED)
        return symbol_format("the uninitialized object from offset %u", type.made_at);
    return type.tag == TYPE_OBJECT ? type.name : symbol(texts[type.tag]);
}

// NULL if nothing can be known of the class.
static const Class *load(Verifier *verifier, Symbol name) {
    const Class *class = verifier->hierarchy->self;
    if (name == verifier->file->name) return class;
    if (verifier->hierarchy->load(verifier->hierarchy, name, &class)) return class;
    verifier->may_fall_back = false;
    refuse_code(verifier, "%s does not load", name);
}

static bool is_interface(const Verifier *verifier, const Class *class) {
    return verifier->hierarchy->file(class)->access & ACC_INTERFACE;
}

static bool descends_from(const Verifier *verifier, const Class *class, const Class *ancestor) {
    while (class && class != ancestor)
        class = verifier->hierarchy->superclass(class);
    return class;
}

static bool is_interface_of_arrays(Symbol name) {
    return strcmp(name, "java/lang/Cloneable") == 0 || strcmp(name, "java/io/Serializable") == 0;
}

// Any object fits an interface: that is left for invokeinterface to check when it runs.
static bool fits_class(Verifier *verifier, Type value, Type wanted) {
    if (same_type(wanted, verifier->object)) return true;
    if (verifier->infers && is_array(value)) {
        if (is_interface_of_arrays(wanted.name)) return true;
        // HotSpot's inference takes an array of primitives for an Object here.
        return !is_reference_array(value) && fits_class(verifier, verifier->object, wanted);
    }
    const Class *target = load(verifier, wanted.name);
    if (is_array(value)) return is_interface_of_arrays(wanted.name);
    if (!target || is_interface(verifier, target)) return true;
    const Class *class = load(verifier, value.name);
    return !class || descends_from(verifier, class, target);
}

bool fits(Verifier *verifier, Type value, Type wanted) {
    if (wanted.tag == TYPE_TOP || same_type(value, wanted)) return true;
    if (wanted.tag != TYPE_OBJECT || !is_initialized_reference(value)) return false;
    if (value.tag == TYPE_NULL) return true;
    if (!is_array(wanted)) return fits_class(verifier, value, wanted);
    return is_reference_array(value) && is_reference_array(wanted) &&
           fits(verifier, component_of(value), component_of(wanted));
}

// Neither is Object or an array.
static Type common_class(Verifier *verifier, Type one, Type other) {
    const Class *first = load(verifier, one.name);
    if (!first || is_interface(verifier, first)) return one;
    const Class *second = load(verifier, other.name);
    if (!second || is_interface(verifier, second)) return other;
    while (!descends_from(verifier, second, first))
        first = verifier->hierarchy->superclass(first);
    return object_type(verifier->hierarchy->file(first)->name);
}

Type common_type(Verifier *verifier, Type one, Type other) {
    if (same_type(one, other)) return one;
    if (!is_initialized_reference(one) || !is_initialized_reference(other))
        return (Type){.tag = TYPE_TOP};
    if (one.tag == TYPE_NULL) return other;
    if (other.tag == TYPE_NULL) return one;
    if (is_reference_array(one) && is_reference_array(other))
        return array_of(common_type(verifier, component_of(one), component_of(other)));
    if (is_array(one) || is_array(other)) {
        Type rest = is_array(one) ? other : one;
        return is_interface_of_arrays(rest.name) ? rest : verifier->object;
    }
    if (same_type(one, verifier->object) || same_type(other, verifier->object))
        return verifier->object;
    return common_class(verifier, one, other);
}

const Class *superclass_named(const Verifier *verifier, Symbol name) {
    const Hierarchy *hierarchy = verifier->hierarchy;
    const Class *class = hierarchy->superclass(hierarchy->self);
    while (class && hierarchy->file(class)->name != name)
        class = hierarchy->superclass(class);
    return class;
}

// JVMS 4.10.1.8.
void check_protected_use(Verifier *verifier, const Constant *member, Type receiver) {
    const Hierarchy *hierarchy = verifier->hierarchy;
    Symbol owner = verifier->file->constants[member->first].text;
    Type own = object_type(verifier->file->name);
    if (same_type(receiver, own) || !superclass_named(verifier, owner)) return;
    const Class *class = load(verifier, owner);
    if (!class || !descends_from(verifier, hierarchy->self, class) ||
        !hierarchy->is_protected_from(hierarchy->self, class, member)) {
        return;
    }
    // Arrays make Object's clone public.
    if (is_array(receiver) && owner == verifier->object.name && strcmp(member->name, "clone") == 0)
        return;
    // An Object would fit this class if that is an interface.
    if (same_type(receiver, verifier->object) || !fits(verifier, receiver, own)) {
        refuse_code(verifier, "the protected %s.%s is used on %s", owner, member->name,
                    type_text(receiver));
    }
}
