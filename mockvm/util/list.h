// A doubly linked queue whose links sit inside its members. All zeros is an empty one.
#pragma once

#include "util/memory.h"

typedef struct Link {
    struct Link *next, *previous;
} Link;

typedef struct {
    Link *first, *last;
} List;

// The body must not remove a member.
#define FOR_EACH_LINK(link, list) for (Link *link = (list)->first; link; link = link->next)

void list_append(List *list, Link *link);
void list_remove(List *list, Link *link);
// The first member, or NULL.
Link *list_take(List *list);
size_t list_length(const List *list);
