#include "text.h"

#include <string.h>

#include "findings.h"
#include "memory.h"

static bool continues(unsigned char byte) {
    return (byte & 0xC0) == 0x80;
}

// The length of the character that starts here, or 0 if none does. Modified UTF-8 differs from
// UTF-8 in writing U+0000 as two bytes, and a character past U+FFFF as two surrogates.
static int character_length(const unsigned char *at) {
    if (at[0] < 0x80) return 1;
    if (at[0] < 0xC0 || at[0] >= 0xF0 || !continues(at[1])) return 0;
    if (at[0] < 0xE0) return at[0] >= 0xC2 || (at[0] == 0xC0 && at[1] == 0x80) ? 2 : 0;
    return continues(at[2]) && (at[0] > 0xE0 || at[1] >= 0xA0) ? 3 : 0;
}

void check_text(AgentCall *call, const char *name, const char *text, Nullness nullness) {
    if (!text && nullness == NOT_NULL) finding(call, BAD_ARGUMENT, "%s is NULL", name);
    if (!text || !check_not_deallocated(call, name, text)) return;
    const unsigned char *at = (const unsigned char *)text;
    for (int length; *at && (length = character_length(at));)
        at += length;
    if (*at)
        finding(call, BAD_UTF8, "%s is not modified UTF-8: it has the byte 0x%02X at offset %td%s",
                name, *at, (const char *)at - text,
                *at >= 0xF0 && *at <= 0xF4 ? "; a character past U+FFFF takes two surrogates" : "");
}

void check_class_name(AgentCall *call, const char *text, Nullness nullness) {
    check_text(call, "the name", text, nullness);
    if (!text || call->is_faulted) return;
    bool is_descriptor = *text == 'L' && text[strlen(text) - 1] == ';';
    if (is_descriptor || strchr(text, '.'))
        finding(call, BAD_ARGUMENT, "\"%.200s\" must be written as in \"java/lang/String\"", text);
}
