// bin/java. It reaches the VM only through JNI, as any other embedder does.
#include <errno.h>
#include <jni.h>
#include <malloc.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "launcher/fork_server.h"
#include "launcher/program.h"

enum { HELP_COLUMN = 32 };

typedef struct {
    JavaVMOption *options;
    int option_count;
    const char *class_path;
    FILE *version_to; // NULL unless the version is asked for
    bool runs_jar;
    char **program; // the main class or the JAR file, then its arguments
    int program_length;
} Command;

__attribute__((format(printf, 1, 2))) _Noreturn static void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("mockvm: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

static void *checked(void *memory) {
    if (!memory) fail("the host has no memory left");
    return memory;
}

static void print_option(FILE *to, const char *start, const char *rest, const char *meaning) {
    if (*meaning)
        fprintf(to, "  %s%-*s %s\n", start, HELP_COLUMN - (int)strlen(start), rest, meaning);
}

static void print_help(FILE *to) {
    fputs("Usage: java [OPTION]... CLASS [ARGUMENT]...\n"
          "       java [OPTION]... -jar FILE [ARGUMENT]...\n"
          "Runs a class on jvmti-gate's deterministic mock VM.\n\n",
          to);
    print_option(to, "-cp, -classpath, --class-path ", "P",
                 "folders and JAR files (CLASSPATH, or .)");
    print_option(to, "-version, --version", "", "print the version and exit");
    print_option(to, "-help, --help", "", "print this and exit");
    fputs("\nThese may also be in JAVA_TOOL_OPTIONS:\n", to);
#define OPTION(take, start, rest, meaning) print_option(to, start, rest, meaning);
#include "libjvm/options.def"
#undef OPTION
    fputs("\nChoices, each with its default first:\n", to);
#define CHOICE(field, name, values, meaning) \
    fprintf(to, "  %s=%s\n      %s\n", name, values, meaning);
#include "runtime/choices.def"
#undef CHOICE
    fputs("\nFaults:\n", to);
#define FAULT(symbol, name, kind, vm, report, link, mechanism, checks) \
    fputs("  " name "\n      " mechanism "\n", to);
#include "faults/faults.def"
#undef FAULT
}

static bool is(const char *argument, const char *option) {
    return strcmp(argument, option) == 0;
}

// What follows the start, or NULL.
static const char *after(const char *argument, const char *start) {
    return strncmp(argument, start, strlen(start)) == 0 ? argument + strlen(start) : NULL;
}

static void add_option(Command *command, const char *start, const char *joint, const char *rest) {
    char *text = NULL;
    command->options[command->option_count++].optionString =
        checked(asprintf(&text, "%s%s%s", start, joint, rest) < 0 ? NULL : text);
}

static bool takes_next_word(const char *option) {
    return is(option, "--enable-native-access") || is(option, "--add-opens") ||
           is(option, "--add-exports") || is(option, "--add-modules");
}

// Takes the option at the start of a list that ends with NULL, and says how many words it has.
static int take_option(Command *command, char **words) {
    const char *word = words[0];
    if (is(word, "-cp") || is(word, "-classpath") || is(word, "--class-path")) {
        if (!words[1]) fail("%s needs a class path after it", word);
        command->class_path = words[1];
        return 2;
    }
    if (takes_next_word(word) && words[1]) {
        add_option(command, word, "=", words[1]);
        return 2;
    }
    if (is(word, "-help") || is(word, "--help") || is(word, "-h") || is(word, "-?")) {
        print_help(stdout);
        exit(EXIT_SUCCESS);
    }
    if (is(word, "-version") || is(word, "--version")) {
        command->version_to = is(word, "-version") ? stderr : stdout;
    } else if (is(word, "-jar")) {
        command->runs_jar = true;
    } else if (after(word, "--class-path=") || after(word, "-Djava.class.path=")) {
        command->class_path = strchr(word, '=') + 1;
    } else {
        add_option(command, word, "", "");
    }
    return 1;
}

static void parse(Command *command, int count, char **words) {
    command->options = checked(calloc(count + 1, sizeof(JavaVMOption)));
    command->class_path = getenv("CLASSPATH");
    int at = 1;
    while (at < count && words[at][0] == '-')
        at += take_option(command, words + at);
    command->program = words + at;
    command->program_length = count - at;
    if (command->runs_jar) {
        if (at == count) fail("-jar needs a JAR file after it");
        if (access(words[at], R_OK) != 0) fail("cannot read %s: %s", words[at], strerror(errno));
        command->class_path = words[at];
    }
    if (command->class_path) add_option(command, "-Djava.class.path", "=", command->class_path);
}

static JavaVM *create_vm(Command *command, JNIEnv **env) {
    JavaVMInitArgs arguments = {JNI_VERSION_21, command->option_count, command->options, JNI_FALSE};
    JavaVM *vm;
    if (JNI_CreateJavaVM(&vm, (void **)env, &arguments) != JNI_OK) exit(EXIT_FAILURE);
    for (int i = 0; i < command->option_count; i++)
        free(command->options[i].optionString);
    free(command->options);
    return vm;
}

static bool print_version(JNIEnv *env, FILE *to) {
    jclass system = (*env)->FindClass(env, "java/lang/System");
    const char *type = "(Ljava/lang/String;)Ljava/lang/String;";
    jmethodID get = system ? (*env)->GetStaticMethodID(env, system, "getProperty", type) : NULL;
    jstring key = get ? (*env)->NewStringUTF(env, "java.version") : NULL;
    jstring value = key ? (*env)->CallStaticObjectMethod(env, system, get, key) : NULL;
    const char *version =
        !(*env)->ExceptionCheck(env) && value ? (*env)->GetStringUTFChars(env, value, NULL) : NULL;
    if (!version) return false;
    fprintf(to, "mockvm version \"%s\"\njvmti-gate mock VM (JVMTI %s)\n", version, version);
    (*env)->ReleaseStringUTFChars(env, value, version);
    return true;
}

// One thread runs at a time, so an arena for each would only cost mappings and page faults.
static void tune_malloc(void) {
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_TOP_PAD, 2 << 20);
#endif
}

int main(int count, char **words) {
    static Command command;
    tune_malloc();
    if (count > 1 && is(words[1], FORK_SERVER_OPTION)) serve_forks(&count, &words);
    parse(&command, count, words);
    if (count <= 1) {
        print_help(stderr);
        return EXIT_FAILURE;
    }
    JNIEnv *env;
    JavaVM *vm = create_vm(&command, &env);
    bool succeeded = false;
    if (command.version_to) {
        succeeded = print_version(env, command.version_to);
    } else if (command.program_length > 0) {
        succeeded = (command.runs_jar ? run_jar : run_class)(
            env, command.program[0], command.program + 1, command.program_length - 1);
    } else {
        fputs("mockvm: no main class is given; -help shows the usage\n", stderr);
    }
    (*vm)->DetachCurrentThread(vm);
    (*vm)->DestroyJavaVM(vm);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
