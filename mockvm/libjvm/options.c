#include "libjvm/options.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#include "checker/checker.h"
#include "faults/faults.h"
#include "libjvm/agents.h"
#include "libjvm/attach_listener.h"
#include "libjvm/option_parts.h"
#include "recorder/recorder.h"
#include "runtime/properties.h"
#include "runtime/settings.h"
#include "runtime/stack_size.h"
#include "util/report.h"

enum { OLDEST_SPEC = 19, NEWEST_SPEC = 99, SMALLEST_HEAP = 1 << 20, SMALLEST_RECORDING = 16 << 10 };

SchedOptions sched_options = {.seed = 1, .grace_nanos = 1000 * NANOS_PER_MILLI};

char *appended_boot_class_path;
bool ignores_unknown_options;

const char *option_at_hand, *option_source;

bool refuse_option(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *why = text_vformat(format, arguments);
    va_end(arguments);
    report("bad option '%s'%s%s: %s", option_at_hand, option_source ? " in " : "",
           option_source ? option_source : "", why);
    free(why);
    return false;
}

// Where the digits end, or NULL if there are none or too many.
static const char *parse_digits(const char *text, uint64_t *number) {
    if (!isdigit((unsigned char)*text)) return NULL;
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return errno ? NULL : end;
}

static bool take_number(const char *text, uint64_t least, uint64_t most, uint64_t *number) {
    const char *end = parse_digits(text, number);
    if (end && !*end && *number >= least && *number <= most) return true;
    return refuse_option("expected a whole number from %" PRIu64 " to %" PRIu64, least, most);
}

// `words` is a list with bars.
static bool take_word(const char *text, const char *words, uint8_t *index) {
    const char *word = words;
    for (uint8_t i = 0; *word; i++) {
        size_t length = strcspn(word, "|");
        if (strlen(text) == length && strncmp(text, word, length) == 0) {
            *index = i;
            return true;
        }
        word += length + (word[length] == '|');
    }
    return refuse_option("expected one of %s", words);
}

// Gives the part before the first '=', which the caller frees, and the part after it.
static char *split_at_equals(const char *text, const char **value) {
    int length = (int)strcspn(text, "=");
    *value = text + length + (text[length] == '=');
    return text_format("%.*s", length, text);
}

static bool take_property(const char *text) {
    if (!*text || *text == '=') return refuse_option("the property has no name");
    const char *value;
    char *key = split_at_equals(text, &value);
    property_set(key, value);
    free(key);
    return true;
}

// In place of an attach time: the agent is loaded when the VM starts.
enum { AT_START = -1 };

static bool take_agent(const char *text, bool is_path, int64_t attach_time) {
    if (!*text || *text == '=') return refuse_option("it names no agent");
    const char *options;
    char *name = split_at_equals(text, &options);
    Agent *agent = agent_create(name, is_path, strchr(text, '=') ? options : NULL);
    free(name);
    if (attach_time == AT_START)
        agents_add(agent);
    else
        attach_at(attach_time, agent);
    return true;
}

static bool take_agent_path(const char *text) {
    return take_agent(text, true, AT_START);
}

static bool take_agent_name(const char *text) {
    return take_agent(text, false, AT_START);
}

static bool take_attachment(const char *text) {
    uint64_t millis = 0;
    const char *end = parse_digits(text, &millis);
    if (!end || *end != ':' || millis > INT64_MAX)
        return refuse_option("expected MILLIS:FILE[=OPTIONS]");
    return take_agent(end + 1, true, millis_to_nanos((int64_t)millis));
}

static bool take_size(const char *text, uint64_t *bytes) {
    static const char units[] = "kmg";
    uint64_t size = 0;
    const char *end = parse_digits(text, &size);
    const char *unit = end && *end ? strchr(units, tolower((unsigned char)*end)) : NULL;
    if (!end || end[unit ? 1 : 0]) return refuse_option("expected a size, such as 64m");
    int shift = unit ? 10 * (int)(unit - units + 1) : 0;
    if (size > (SIZE_MAX / 2) >> shift) return refuse_option("that size is too large");
    *bytes = size << shift;
    return true;
}

static bool take_heap_limit(const char *text) {
    uint64_t size = 0;
    if (!take_size(text, &size)) return false;
    if (size < SMALLEST_HEAP) return refuse_option("the heap needs at least 1m");
    settings.heap_limit = size;
    return true;
}

static bool take_stack_size(const char *text) {
    uint64_t size = 0;
    if (!take_size(text, &size)) return false;
    if (size > LARGEST_STACK_SIZE) return refuse_option("a stack has at most 1g");
    settings.stack_size = size ? usable_stack_size((int64_t)size) : DEFAULT_STACK_SIZE;
    return true;
}

static bool take_boot_class_path(const char *text) {
    char *earlier = appended_boot_class_path;
    if (!*text) return true;
    appended_boot_class_path = earlier ? text_format("%s:%s", earlier, text) : must_strdup(text);
    free(earlier);
    return true;
}

static bool take_file_name(const char *text, char **name) {
    free(*name);
    *name = must_strdup(text);
    return *text || refuse_option("a file's name is empty");
}

static bool take_recording_setting(const char *text) {
    RecorderOptions *options = &recorder_options;
    const char *value = strchr(text, '=') ? strchr(text, '=') + 1 : "";
    if (strstr(text, "filename=") == text) return take_file_name(value, &options->filename);
    if (strstr(text, "follow=") == text) return take_file_name(value, &options->followed);
    if (strstr(text, "maxsize=") != text)
        return refuse_option("'%s' is none of filename=FILE, maxsize=SIZE and follow=FILE", text);
    if (!take_size(value, &options->size_limit)) return false;
    return options->size_limit >= SMALLEST_RECORDING ||
           refuse_option("maxsize must be at least 16k");
}

// There is one recording, so a later option replaces an earlier one.
static bool take_recording(const char *text) {
    free(recorder_options.filename);
    free(recorder_options.followed);
    recorder_options = (RecorderOptions){.size_limit = DEFAULT_RECORDING_LIMIT};
    char *copy = must_strdup(text), *rest;
    bool taken = true;
    for (char *at = strtok_r(copy, ",", &rest); at && taken; at = strtok_r(NULL, ",", &rest))
        taken = take_recording_setting(at);
    free(copy);
    return taken && (recorder_options.filename || refuse_option("it needs filename=FILE"));
}

static bool take_seed(const char *text) {
    return take_number(text, 0, UINT64_MAX, &sched_options.seed);
}

static bool take_schedule(const char *text) {
    uint8_t policy = POLICY_RANDOM;
    if (!take_word(text, "random|pct", &policy)) return false;
    sched_options.policy = policy;
    return true;
}

static bool take_step_limit(const char *text) {
    return take_number(text, 0, UINT64_MAX, &sched_options.step_limit);
}

static bool take_grace(const char *text) {
    uint64_t millis = 0;
    if (!take_number(text, 1, INT32_MAX, &millis)) return false;
    sched_options.grace_nanos = millis_to_nanos((int64_t)millis);
    return true;
}

static bool take_spec_version(const char *text) {
    uint64_t version = 0;
    if (!take_number(text, OLDEST_SPEC, NEWEST_SPEC, &version)) return false;
    settings.spec_version = (int)version;
    return true;
}

static bool take_choice(const char *text) {
#define CHOICE(field, name, values, meaning)                                        \
    if (strncmp(text, name "=", strlen(name "=")) == 0) {                           \
        return take_word(text + strlen(name "="), values, &settings.choices.field); \
    }
#include "runtime/choices.def"
#undef CHOICE
    return refuse_option("expected NAME=VALUE, with one of the names that -help lists");
}

static bool take_bound_threads(UNUSED const char *text) {
    return take_choice("virtual-threads-bound=yes");
}

static bool take_carried_threads(UNUSED const char *text) {
    return take_choice("virtual-threads-bound=no");
}

static bool take_fault(const char *name) {
    return fault_select(name) || refuse_option("there is no such fault; -help lists them");
}

static bool take_check(UNUSED const char *text) {
    return checker_options.enabled = true;
}

static bool take_check_status(const char *text) {
    checker_options.has_exit_status = true;
    return take_check(text) && take_number(text, 0, UINT8_MAX, &checker_options.exit_status);
}

static bool take_check_rule(const char *text) {
    return checker_ignore(text) ||
           refuse_option("expected KIND[,NAME]..., with one of the kinds%s", checker_kind_names);
}

static bool take_failing_allocation(const char *text) {
    return take_number(text, 1, UINT64_MAX, &checker_options.failing_allocation);
}

static bool take_assertions(UNUSED const char *text) {
    return settings.assertions = true;
}

static bool take_collect_always(UNUSED const char *text) {
    return settings.collect_always = true;
}

static bool take_spurious_wakeups(UNUSED const char *text) {
    return settings.spurious_wakeups = true;
}

static bool take_verbosity(const char *text) {
    bool *const topics[] = {&verbose.gc, &verbose.classes, &verbose.jni};
    uint8_t topic = 0;
    if (!take_word(text, "gc|class|jni", &topic)) return false;
    return *topics[topic] = true;
}

static bool refuse_java_agent(UNUSED const char *text) {
    return refuse_option("this VM has no java.lang.instrument, and runs only native agents");
}

static bool ignore_size(const char *text) {
    uint64_t size = 0;
    return take_size(text, &size);
}

static bool ignore(UNUSED const char *text) {
    return true;
}

typedef struct {
    bool (*take)(const char *rest);
    const char *start, *rest;
} Option;

static const Option table[] = {
#define OPTION(take, start, rest, meaning) {take, start, rest},
#include "libjvm/options.def"
#undef OPTION
};

static const Option *find_option(const char *text) {
    for (const Option *option = table; option < table + COUNT_OF(table); option++) {
        size_t length = strlen(option->start);
        if (strncmp(text, option->start, length) == 0 && (*option->rest || !text[length]))
            return option;
    }
    return NULL;
}

bool take_option(const char *text) {
    option_at_hand = text;
    const Option *option = find_option(text);
    if (!option && ignores_unknown_options) return true;
    if (!option) return refuse_option("this VM has no such option; -help lists those that it has");
    return option->take(text + strlen(option->start));
}

bool is_option(const char *text) {
    return find_option(text);
}
