// Where options come from: JAVA_TOOL_OPTIONS, the embedder's arguments, and profiles.
#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdio.h>

#include "libjvm/home.h"
#include "libjvm/option_parts.h"
#include "libjvm/options.h"
#include "util/bytes.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define PROFILE_SUFFIX ".flags"
#define PROFILE_FORMAT "format=1"

static bool in_profile;

static bool refuse_profile_name(void) {
    char *folder = home_path("lib/profiles");
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    Bytes names = {0};
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name, *suffix = strrchr(name, '.');
        if (suffix && strcmp(suffix, PROFILE_SUFFIX) == 0) {
            bytes_add_u1(&names, ' ');
            bytes_add(&names, name, suffix - name);
        }
        free(entries[i]);
    }
    bytes_add_u1(&names, '\0');
    refuse_option("there is no such profile; %s has%s", folder,
                  names.length > 1 ? (char *)names.data : " none");
    bytes_clear(&names);
    free(entries);
    free(folder);
    return false;
}

// A profile has an option on each line, but for empty lines, comments and the number of its format.
static bool take_profile_lines(char *text) {
    char *rest;
    if (strstr(text, BYTE_ORDER_MARK) == text) text += strlen(BYTE_ORDER_MARK);
    for (char *line = strtok_r(text, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        if (*line == '#' || strcmp(line, PROFILE_FORMAT) == 0) continue;
        option_at_hand = line;
        if (strstr(line, "format=") == line) return refuse_option("this VM reads " PROFILE_FORMAT);
        if (!take_option(line)) return false;
    }
    return true;
}

bool take_profile(const char *name) {
    if (in_profile) return refuse_option("a profile cannot name another");
    const char *suffix = strrchr(name, '.');
    if (suffix && strcmp(suffix, ".toml") == 0)
        return refuse_option(
            "convert it first: python -m jvmti_gate.profiles IN.toml OUT" PROFILE_SUFFIX);
    bool is_path = strchr(name, '/') || strstr(name, PROFILE_SUFFIX);
    char *path = is_path ? must_strdup(name)
                         : text_format("%s/lib/profiles/%s" PROFILE_SUFFIX, home_folder(), name);
    Bytes text = {0};
    bool taken;
    if (bytes_add_file(&text, path)) {
        const char *outer = option_source;
        option_source = path;
        in_profile = true;
        bytes_add_u1(&text, '\0');
        taken = take_profile_lines((char *)text.data);
        in_profile = false;
        option_source = outer;
    } else {
        taken =
            is_path ? refuse_option("cannot read it: %s", strerror(errno)) : refuse_profile_name();
    }
    bytes_clear(&text);
    free(path);
    return taken;
}

// Options are parted by white space, which quotes of either kind protect.
static bool take_words(const char *text) {
    char *word = must_malloc(strlen(text) + 1);
    bool taken = true;
    while (taken && *text) {
        size_t length = 0;
        char quote = 0;
        for (; *text && (quote || !isspace((unsigned char)*text)); text++) {
            if (quote ? *text == quote : *text == '"' || *text == '\'') {
                quote = quote ? 0 : *text;
            } else {
                word[length++] = *text;
            }
        }
        while (isspace((unsigned char)*text))
            text++;
        word[length] = '\0';
        option_at_hand = word;
        taken = quote ? refuse_option("a quote is not closed") : !length || take_option(word);
    }
    option_at_hand = NULL;
    free(word);
    return taken;
}

static bool may_be_ignored(const char *option) {
    return (option[0] == '_' || strstr(option, "-X") == option) && !is_option(option);
}

// As on HotSpot, the option also covers those before it, and the last of its two forms wins.
static void look_for_leniency(const char *text) {
    static const char name[] = "IgnoreUnrecognizedVMOptions";
    for (const char *at = text; (at = strstr(at, "-XX:")); at++) {
        const char *sign = at + strlen("-XX:");
        if (*sign && strncmp(sign + 1, name, strlen(name)) == 0)
            ignores_unknown_options = *sign == '+';
    }
}

bool options_take(const JavaVMInitArgs *arguments) {
    option_source = "JAVA_TOOL_OPTIONS";
    const char *words = secure_getenv(option_source);
    if (words) look_for_leniency(words);
    for (jint i = 0; i < arguments->nOptions; i++) {
        const char *option = arguments->options[i].optionString;
        if (strstr(option, "-XX:") == option) look_for_leniency(option);
    }
    if (words && *words) {
        fprintf(stderr, "Picked up %s: %s\n", option_source, words);
        if (!take_words(words)) return false;
    }
    option_source = NULL;
    for (jint i = 0; i < arguments->nOptions; i++) {
        const char *option = arguments->options[i].optionString;
        if (arguments->ignoreUnrecognized && may_be_ignored(option)) continue;
        if (!take_option(option)) return false;
    }
    return true;
}
