// Short strings passed by value, so that no check has anything to free.
#ifndef SUPPORT_TEXT_H
#define SUPPORT_TEXT_H

#include <stdarg.h>

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

// Text that does not fit ends in "...". The `s` of a returned Text lasts until the end of the
// statement: pass it on, or keep the Text in a variable.
typedef struct {
    char s[1024];
} Text;

PRINTF_LIKE(1) Text text(const char *format, ...);
Text text_from(const char *format, va_list arguments);

// Appends an item, after the separator unless the list is empty.
PRINTF_LIKE(3) void text_add(Text *list, const char *separator, const char *format, ...);

// In a variadic function: declares `name` and formats the arguments into it.
#define TEXT_OF_ARGUMENTS(name, format)              \
    va_list name##_arguments;                        \
    va_start(name##_arguments, format);              \
    Text name = text_from(format, name##_arguments); \
    va_end(name##_arguments)

#endif
