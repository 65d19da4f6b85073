#include "util/list.h"

void list_append(List *list, Link *link) {
    *link = (Link){.previous = list->last};
    *(list->last ? &list->last->next : &list->first) = link;
    list->last = link;
}

void list_remove(List *list, Link *link) {
    *(link->previous ? &link->previous->next : &list->first) = link->next;
    *(link->next ? &link->next->previous : &list->last) = link->previous;
    *link = (Link){0};
}

Link *list_take(List *list) {
    Link *first = list->first;
    if (first) list_remove(list, first);
    return first;
}

size_t list_length(const List *list) {
    size_t length = 0;
    FOR_EACH_LINK(link, list) length++;
    return length;
}
