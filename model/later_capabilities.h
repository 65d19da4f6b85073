// The capabilities that came after JVMTI 25. The headers of a build may lack their names, so each
// is known by its bit. To a VM of an earlier version that bit is padding.
#ifndef MODEL_LATER_CAPABILITIES_H
#define MODEL_LATER_CAPABILITIES_H

#include <jvmti.h>
#include <stdbool.h>

// LATER(name, its place in jvmtiCapabilities from 0, the version that added it)
#define LATER_CAPABILITIES(LATER) LATER(can_support_value_objects, 45, 28)

// A big-endian processor fills each byte of a bit-field from the top.
static inline unsigned char capability_mask(int place) {
    const jvmtiCapabilities first = {.can_tag_objects = 1};
    bool is_from_bottom = *(const unsigned char *)&first == 1;
    return (unsigned char)(is_from_bottom ? 1U << place % 8 : 0x80U >> place % 8);
}

static inline bool has_capability_at(const jvmtiCapabilities *set, int place) {
    return ((const unsigned char *)set)[place / 8] & capability_mask(place);
}

static inline void add_capability_at(jvmtiCapabilities *set, int place) {
    ((unsigned char *)set)[place / 8] |= capability_mask(place);
}

#endif
