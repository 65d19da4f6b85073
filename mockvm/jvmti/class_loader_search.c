// The Class Loader Search group.
#include "jvmti/functions.h"
#include "jvmti/upcalls.h"
#include "runtime/library.h"
#include "runtime/loader.h"
#include "runtime/members.h"
#include "runtime/strings.h"

static jvmtiError require_jar(const char *segment) {
    ClassPath trial = {0};
    PathKind kind = class_path_add(&trial, segment);
    class_path_clear(&trial);
    return kind == PATH_JAR ? JVMTI_ERROR_NONE : JVMTI_ERROR_ILLEGAL_ARGUMENT;
}

jvmtiError jvmti_AddToBootstrapClassLoaderSearch(Env *env UNUSED, const char *segment) {
    if (jvmti_phase == JVMTI_PHASE_LIVE) TRY(require_jar(segment));
    class_path_add(&boot_class_path, segment);
    return JVMTI_ERROR_NONE;
}

static jvmtiError append_to_custom_loader(Context *context, Object *loader, const char *segment) {
    Method *append = find_method(loader->class, symbol("appendToClassPathForInstrumentation"),
                                 symbol("(Ljava/lang/String;)V"));
    if (!append || append->access & ACC_STATIC) return JVMTI_ERROR_CLASS_LOADER_UNSUPPORTED;
    Object *text = string_from_text(segment);
    HOLD(context, text);
    return upcall(append, (Value[]){REF_VALUE(loader), REF_VALUE(text)}, NULL);
}

jvmtiError jvmti_AddToSystemClassLoaderSearch(Env *env UNUSED, const char *segment) {
    if (jvmti_phase == JVMTI_PHASE_LIVE) {
        TRY(require_jar(segment));
        Value loader;
        TRY(upcall(library_method(library.class_loader, "getSystemClassLoader",
                                  "()Ljava/lang/ClassLoader;"),
                   NULL, &loader));
        if (loader.ref->class->loader != &boot_loader)
            return append_to_custom_loader(&thread_current()->context, loader.ref, segment);
    }
    class_path_add(&application_class_path, segment);
    return JVMTI_ERROR_NONE;
}
