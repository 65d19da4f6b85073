// Faults in the class file that a VM rebuilds for a retransformation.
#include "faults/fault.h"
#include "runtime/loader.h"

// A copy of a well-formed class file, without the attributes of one name.
typedef struct {
    const ClassFile *file; // which has the same pool
    const char *dropped;
    bool components_keep_count;
    const uint8_t *at;
    Bytes out;
} Copy;

static void copy_bytes(Copy *copy, size_t count) {
    bytes_add(&copy->out, copy->at, count);
    copy->at += count;
}

static uint16_t copy_count(Copy *copy) {
    copy_bytes(copy, 2);
    return read_u2(copy->at - 2);
}

static void patch(Copy *copy, size_t offset, int size, size_t value) {
    for (; size > 0; value >>= 8)
        copy->out.data[offset + --size] = (uint8_t)value;
}

// Each kind of attribute that holds others is known only in its own place.
typedef enum { IN_CLASS, IN_METHOD, IN_COMPONENT, ELSEWHERE } Place;

static void copy_attributes(Copy *copy, Place place);

static void copy_content(Copy *copy, Place place, Symbol name, uint32_t length) {
    if (place == IN_METHOD && strcmp(name, "Code") == 0) {
        copy_bytes(copy, 8 + (size_t)read_u4(copy->at + 4));
        copy_bytes(copy, 8 * (size_t)copy_count(copy));
        copy_attributes(copy, ELSEWHERE);
    } else if (place == IN_CLASS && strcmp(name, "Record") == 0) {
        for (int left = copy_count(copy); left > 0; left--) {
            copy_bytes(copy, 4);
            copy_attributes(copy, IN_COMPONENT);
        }
    } else {
        copy_bytes(copy, length);
    }
}

static void copy_attributes(Copy *copy, Place place) {
    size_t count_offset = copy->out.length, kept = 0;
    for (int left = copy_count(copy); left > 0; left--) {
        Symbol name = copy->file->constants[read_u2(copy->at)].text;
        uint32_t length = read_u4(copy->at + 2);
        if (strcmp(name, copy->dropped) == 0) {
            copy->at += 6 + (size_t)length;
            continue;
        }
        kept++;
        copy_bytes(copy, 6);
        size_t start = copy->out.length;
        copy_content(copy, place, name, length);
        patch(copy, start - 4, 4, copy->out.length - start);
    }
    if (place != IN_COMPONENT || !copy->components_keep_count) patch(copy, count_offset, 2, kept);
}

static void drop_attributes(const Class *class, Bytes *bytes, Copy copy) {
    copy.file = class->version->file;
    copy.at = bytes->data;
    // Up to the interfaces: the pool, the flags, the class and its superclass.
    copy_bytes(&copy,
               (size_t)(copy.file->pool_bytes - copy.file->bytes) + copy.file->pool_length + 6);
    copy_bytes(&copy, 2 * (size_t)copy_count(&copy));
    for (int is_method = 0; is_method <= 1; is_method++) {
        for (int left = copy_count(&copy); left > 0; left--) {
            copy_bytes(&copy, 6);
            copy_attributes(&copy, is_method ? IN_METHOD : ELSEWHERE);
        }
    }
    copy_attributes(&copy, IN_CLASS);
    bytes_clear(bytes);
    *bytes = copy.out;
}

#define LOSES(fault, condition, attribute)                                            \
    static void rebuild_with_##fault(const Class *class, Bytes *bytes) {              \
        if (condition) drop_attributes(class, bytes, (Copy){.dropped = (attribute)}); \
        POINTS_BELOW(fault).class_file_rebuilt(class, bytes);                         \
    }                                                                                 \
    INSTALL(fault) {                                                                  \
        fault_points.class_file_rebuilt = rebuild_with_##fault;                       \
    }

LOSES(stack_maps_lost, class->loader == &boot_loader, "StackMapTable")
LOSES(method_parameters_lost, true, "MethodParameters")
LOSES(enclosing_method_lost, true, "EnclosingMethod")

// It comes first in faults.def, and so acts last: the others could not walk what it leaves.
static void miscount(const Class *class, Bytes *bytes) {
    drop_attributes(
        class, bytes,
        (Copy){.dropped = "RuntimeInvisibleAnnotations", .components_keep_count = true});
}

INSTALL(component_attributes_miscounted) {
    fault_points.class_file_rebuilt = miscount;
}
