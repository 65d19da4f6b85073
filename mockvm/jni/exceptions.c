// Throwing, and the pending exception.
#include "runtime/exceptions.h"

#include "jni/entry.h"
#include "runtime/calls.h"
#include "runtime/library.h"
#include "runtime/members.h"
#include "runtime/strings.h"
#include "util/report.h"

static jint JNICALL Throw(JNIEnv *env, jthrowable exception) {
    ENTER(env);
    call->context->exception = instance_argument(call, exception, library.throwable);
    return JNI_OK;
}

static jint JNICALL ThrowNew(JNIEnv *env, jclass clazz, const char *message) {
    ENTER(env);
    Context *context = call->context;
    Class *class = class_argument(call, clazz);
    if (!is_assignable(class, library.throwable))
        misuse(call, "%s is no Throwable", class_java_name(class));
    Symbol descriptor = symbol(message ? "(Ljava/lang/String;)V" : "()V");
    Method *constructor = declared_method(class, symbol("<init>"), descriptor);
    if (!constructor) {
        throw_new(context, "java/lang/NoSuchMethodError", "%s.<init>%s", class_java_name(class),
                  descriptor);
        return JNI_ERR;
    }
    Object *text = message ? string_from_text(message) : NULL;
    HOLD(context, text);
    Object *exception = construct(context, constructor, (Value[]){VOID_VALUE, REF_VALUE(text)});
    if (context->exception) return JNI_ERR;
    context->exception = exception;
    return JNI_OK;
}

static jthrowable JNICALL ExceptionOccurred(JNIEnv *env) {
    ENTER_ALLOWING_EXCEPTION(env);
    return new_local(call->self, call->context->exception);
}

static jboolean JNICALL ExceptionCheck(JNIEnv *env) {
    ENTER_ALLOWING_EXCEPTION(env);
    return call->context->exception != NULL;
}

static void JNICALL ExceptionDescribe(JNIEnv *env) {
    ENTER_ALLOWING_EXCEPTION(env);
    if (call->context->exception) print_exception(call->context);
}

static void JNICALL ExceptionClear(JNIEnv *env) {
    ENTER_ALLOWING_EXCEPTION(env);
    take_exception(call->context);
}

static void JNICALL FatalError(JNIEnv *env, const char *message) {
    ENTER_ALLOWING_EXCEPTION(env);
    fatal("FATAL ERROR in native method: %s", message ? message : "");
}

void install_exception_functions(JniTable *table) {
    INSTALL(Throw);
    INSTALL(ThrowNew);
    INSTALL(ExceptionOccurred);
    INSTALL(ExceptionCheck);
    INSTALL(ExceptionDescribe);
    INSTALL(ExceptionClear);
    INSTALL(FatalError);
}
