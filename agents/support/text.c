#include "support/text.h"

#include <stdio.h>
#include <string.h>

Text text_from(const char *format, va_list arguments) {
    static const char cut[] = "...";
    Text result = {""};
    if (vsnprintf(result.s, sizeof result.s, format, arguments) >= (int)sizeof result.s)
        memcpy(result.s + sizeof result.s - sizeof cut, cut, sizeof cut);
    return result;
}

Text text(const char *format, ...) {
    TEXT_OF_ARGUMENTS(result, format);
    return result;
}

void text_add(Text *list, const char *separator, const char *format, ...) {
    TEXT_OF_ARGUMENTS(item, format);
    *list = text("%s%s%s", list->s, list->s[0] ? separator : "", item.s);
}
