// Macros that turn the items of an entry of functions.def or events.def into C.
#ifndef MODEL_ITEMS_H
#define MODEL_ITEMS_H

// Pastes the prefix onto each item: with GUARD_, the item CAN(x) becomes GUARD_CAN(x).
#define EACH_ITEM(prefix, ...) \
    PICK_ITEMS(__VA_ARGS__, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)(prefix, __VA_ARGS__)
#define PICK_ITEMS(a, b, c, d, e, f, g, h, i, count, ...) ITEMS_##count
#define ITEMS_1(prefix, item) prefix##item
#define ITEMS_2(prefix, item, ...) prefix##item ITEMS_1(prefix, __VA_ARGS__)
#define ITEMS_3(prefix, item, ...) prefix##item ITEMS_2(prefix, __VA_ARGS__)
#define ITEMS_4(prefix, item, ...) prefix##item ITEMS_3(prefix, __VA_ARGS__)
#define ITEMS_5(prefix, item, ...) prefix##item ITEMS_4(prefix, __VA_ARGS__)
#define ITEMS_6(prefix, item, ...) prefix##item ITEMS_5(prefix, __VA_ARGS__)
#define ITEMS_7(prefix, item, ...) prefix##item ITEMS_6(prefix, __VA_ARGS__)
#define ITEMS_8(prefix, item, ...) prefix##item ITEMS_7(prefix, __VA_ARGS__)
#define ITEMS_9(prefix, item, ...) prefix##item ITEMS_8(prefix, __VA_ARGS__)

// An entry's parameters, and their names, each after a comma.
#define PARAMETERS(...) EACH_ITEM(PARAMETER_, __VA_ARGS__)
#define PARAMETER_ARG(type, name, ...) , type name
#define PARAMETER_PTR(type, name, ...) , type name
#define PARAMETER_CAN(capability)
#define PARAMETER_SINCE(version)
#define PARAMETER_NOTHING
#define ARGUMENTS(...) EACH_ITEM(ARGUMENT_, __VA_ARGS__)
#define ARGUMENT_ARG(type, name, ...) , name
#define ARGUMENT_PTR(type, name, ...) , name
#define ARGUMENT_CAN(capability)
#define ARGUMENT_SINCE(version)
#define ARGUMENT_NOTHING

#endif
