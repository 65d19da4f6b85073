// System properties as the VM and agents see them. The class library copies them at its first use.
#pragma once

#include "util/vector.h"

typedef struct {
    char *key, *value;
    bool writable; // by an agent
} Property;

// Of Property, in the order in which they were first set.
extern Vector properties;

Property *property_find(const char *key);
// NULL if it is not set.
const char *property_get(const char *key);
// Copies both texts. A new property is writable.
Property *property_set(const char *key, const char *value);
