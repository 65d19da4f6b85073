// The Module group. Every module is modifiable.
#include "jvmti/functions.h"
#include "jvmti/upcalls.h"
#include "runtime/library.h"
#include "runtime/members.h"
#include "runtime/modules.h"
#include "runtime/strings.h"

static Context *caller(void) {
    return &thread_current()->context;
}

static jvmtiError get_module(jobject reference, Object **module) {
    Class *class = module_class(caller());
    *module = dereference(reference);
    return is_instance(*module, class) ? JVMTI_ERROR_NONE : JVMTI_ERROR_INVALID_MODULE;
}

static jvmtiError get_service(jclass reference, Object **mirror) {
    Class *class;
    TRY(get_class(reference, &class));
    *mirror = class->mirror;
    return JVMTI_ERROR_NONE;
}

static bool is_named(Object *module) {
    return field_value(library_field(module->class, "name", STRING_TYPE), module)->ref;
}

// Calls a static method of java.lang.Module, unless the module is unnamed and so has every right.
static jvmtiError grant(Object *module, const char *name, const char *descriptor, Object *first,
                        Object *second) {
    if (!is_named(module)) return JVMTI_ERROR_NONE;
    Value arguments[] = {REF_VALUE(first), REF_VALUE(second)};
    return upcall(library_method(module->class, name, descriptor), arguments, NULL);
}

static jvmtiError get_base_module(Object **module) {
    TRY(initialize_for_agent(module_class(caller())));
    *module = base_module(caller());
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetAllModules(Env *env UNUSED, jint *module_count_ptr, jobject **modules_ptr) {
    Object *base;
    TRY(get_base_module(&base));
    Vector modules = {0};
    vector_push(&modules, base);
    vector_push(&modules, unnamed_module(caller(), &boot_loader));
    FOR_EACH(Loader, loader, &all_loaders) {
        Object *module = unnamed_module(caller(), loader);
        if (module) vector_push(&modules, module);
    }
    jvmtiError error = give_references(&modules, module_count_ptr, modules_ptr);
    vector_clear(&modules);
    return error;
}

jvmtiError jvmti_GetNamedModule(Env *env UNUSED, jobject class_loader, const char *package_name,
                                jobject *module_ptr) {
    if (class_loader && !is_instance(dereference(class_loader), library.class_loader))
        return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    Object *module = NULL;
    if (!class_loader && base_module_has_package(package_name)) TRY(get_base_module(&module));
    *module_ptr = give_reference(module);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_AddModuleReads(Env *env UNUSED, jobject module, jobject to_module) {
    Object *from, *to;
    TRY(get_module(module, &from));
    TRY(get_module(to_module, &to));
    return grant(from, "grantRead", "(" MODULE_TYPE ")V", to, NULL);
}

// The package's name has dots.
static jvmtiError share_package(const char *how, jobject module, const char *package,
                                jobject to_module) {
    Object *from, *to;
    TRY(get_module(module, &from));
    TRY(get_module(to_module, &to));
    if (is_named(from) &&
        (strchr(package, '/') || !base_module_has_package(symbol_replacing(package, '.', '/'))))
        return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    return grant(from, how, "(Ljava/lang/String;" MODULE_TYPE ")V", string_constant(package), to);
}

jvmtiError jvmti_AddModuleExports(Env *env UNUSED, jobject module, const char *pkg_name,
                                  jobject to_module) {
    return share_package("grantExport", module, pkg_name, to_module);
}

jvmtiError jvmti_AddModuleOpens(Env *env UNUSED, jobject module, const char *pkg_name,
                                jobject to_module) {
    return share_package("grantOpen", module, pkg_name, to_module);
}

jvmtiError jvmti_AddModuleUses(Env *env UNUSED, jobject module, jclass service) {
    Object *user, *used;
    TRY(get_module(module, &user));
    TRY(get_service(service, &used));
    return grant(user, "grantUse", "(" CLASS_TYPE ")V", used, NULL);
}

jvmtiError jvmti_AddModuleProvides(Env *env UNUSED, jobject module, jclass service,
                                   jclass impl_class) {
    Object *owner, *provided, *provider;
    TRY(get_module(module, &owner));
    TRY(get_service(service, &provided));
    TRY(get_service(impl_class, &provider));
    return grant(owner, "grantProvide", "(" CLASS_TYPE CLASS_TYPE ")V", provided, provider);
}

jvmtiError jvmti_IsModifiableModule(Env *env UNUSED, jobject module,
                                    jboolean *is_modifiable_module_ptr) {
    Object *object;
    TRY(get_module(module, &object));
    *is_modifiable_module_ptr = JNI_TRUE;
    return JVMTI_ERROR_NONE;
}
