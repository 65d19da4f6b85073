#include "runtime/library_gaps.h"

#include "runtime/exceptions.h"
#include "runtime/library.h"
#include "runtime/loader.h"
#include "runtime/members.h"
#include "runtime/strings.h"
#include "util/report.h"

bool is_jdk_name(const char *name) {
    static const char *const families[] = {"java/",    "javax/",   "jdk/",     "sun/",
                                           "com/sun/", "org/w3c/", "org/xml/", "org/ietf/"};
    size_t dimensions = strspn(name, "[");
    if (dimensions && name[dimensions] == 'L') name += dimensions + 1;
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (strncmp(name, families[i], strlen(families[i])) == 0) return true;
    }
    return false;
}

// The class that was not found may be a supertype of the one that was asked for.
static Symbol lacking_class(Context *context) {
    if (!exception_is(context, "java/lang/NoClassDefFoundError")) return NULL;
    const Object *message = field_value(library.detail_message, context->exception)->ref;
    if (!is_instance(message, library.string)) return NULL;
    char *text = string_to_text(message);
    Symbol name = is_jdk_name(text) && !strchr(text, ' ') ? symbol(text) : NULL;
    free(text);
    return name;
}

bool is_failure_for_jdk_class(Context *context) {
    return lacking_class(context);
}

static void report_once(const char *function, Symbol what) {
    static Map reported;
    if (map_get(&reported, what)) return;
    map_put(&reported, what, (void *)what);
    report("note: %s: the mock's class library lacks the %s; if a JDK has it, the caller is not at "
           "fault",
           function, what);
}

void report_lacking_class(Context *context, const char *function) {
    Symbol name = lacking_class(context);
    if (name) report_once(function, symbol_format("class %s", name));
}

void report_lacking_member(const char *function, const Class *class, const char *sort,
                           const char *name, const char *descriptor) {
    if (class->loader != &boot_loader || !is_jdk_name(class->name)) return;
    report_once(function, symbol_format("%s %s.%s%s%s", sort, class->name, name,
                                        *descriptor == '(' ? "" : " ", descriptor));
}
