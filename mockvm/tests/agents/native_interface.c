// The native half of programs/NativeInterface.java.
#include <jni.h>
#include <stdio.h>
#include <string.h>

#define UNUSED __attribute__((unused))
#define JNI(...) CALL(__VA_ARGS__)
#define CALL(function, ...) (*jni)->function(jni, ##__VA_ARGS__)
#define NATIVE(type, name, ...)                                            \
    JNIEXPORT type JNICALL Java_NativeInterface_##name(JNIEnv *jni UNUSED, \
                                                       jclass own UNUSED, ##__VA_ARGS__)
#define OBJECT "Ljava/lang/Object;"

// X(name, C type, member of jvalue, descriptor, a value that needs every byte and the sign)
#define PRIMITIVES(X)                           \
    X(Boolean, jboolean, z, "Z", JNI_TRUE)      \
    X(Byte, jbyte, b, "B", -50)                 \
    X(Char, jchar, c, "C", 0xFFF0)              \
    X(Short, jshort, s, "S", -12345)            \
    X(Int, jint, i, "I", -0x12345678)           \
    X(Long, jlong, j, "J", -0x1122334455667788) \
    X(Float, jfloat, f, "F", -1.5F)             \
    X(Double, jdouble, d, "D", 4294967296.25)
#define VALUES(X) PRIMITIVES(X) X(Object, jobject, l, OBJECT, JNI(NewStringUTF, "text"))

static jclass program, base;
static char line[1024];

__attribute__((format(printf, 1, 2))) static void add(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + strlen(line), sizeof line - strlen(line), format, arguments);
    va_end(arguments);
}

static void add_number(JNIEnv *jni UNUSED, long double number) {
    add(" %.20Lg", number);
}

static void add_object(JNIEnv *jni, jobject object) {
    jmethodID describe =
        JNI(GetStaticMethodID, program, "describe", "(" OBJECT ")Ljava/lang/String;");
    jstring text = JNI(CallStaticObjectMethod, program, describe, object);
    const char *bytes = JNI(GetStringUTFChars, text, NULL);
    add(" %s", bytes);
    JNI(ReleaseStringUTFChars, text, bytes);
}

#define ADD(value) _Generic((value), jobject: add_object, default: add_number)(jni, value)

// Adds the class of the pending exception, and clears it.
static void add_thrown(JNIEnv *jni) {
    jthrowable thrown = JNI(ExceptionOccurred);
    JNI(ExceptionClear);
    ADD(thrown);
}

#define THROWN(call) ((void)(call), add_thrown(jni))

static void print(JNIEnv *jni, const char *label) {
    char whole[sizeof line + 64];
    snprintf(whole, sizeof whole, "%s:%s", label, line);
    line[0] = '\0';
    jmethodID method = JNI(GetStaticMethodID, program, "print", "(Ljava/lang/String;)V");
    JNI(CallStaticVoidMethod, program, method, JNI(NewStringUTF, whole));
}

#define DEFINE_CALLS(Name, Type, member, code, sample)                                             \
    static void call_listed_##Name(JNIEnv *jni, jobject on, jmethodID get, jmethodID twice, ...) { \
        va_list lists[3];                                                                          \
        for (int i = 0; i < 3; i++)                                                                \
            va_start(lists[i], twice);                                                             \
        ADD(JNI(Call##Name##MethodV, on, get, lists[0]));                                          \
        ADD(JNI(CallNonvirtual##Name##MethodV, on, base, get, lists[1]));                          \
        ADD(JNI(CallStatic##Name##MethodV, base, twice, lists[2]));                                \
        for (int i = 0; i < 3; i++)                                                                \
            va_end(lists[i]);                                                                      \
    }                                                                                              \
    static void call_##Name(JNIEnv *jni, jobject on) {                                             \
        jmethodID get = JNI(GetMethodID, base, "get", "(" code ")" code);                          \
        jmethodID twice = JNI(GetStaticMethodID, base, "twice", "(" code ")" code);                \
        jvalue value = {.member = sample};                                                         \
        ADD(JNI(Call##Name##Method, on, get, value.member));                                       \
        ADD(JNI(CallNonvirtual##Name##Method, on, base, get, value.member));                       \
        ADD(JNI(CallStatic##Name##Method, base, twice, value.member));                             \
        ADD(JNI(Call##Name##MethodA, on, get, &value));                                            \
        ADD(JNI(CallNonvirtual##Name##MethodA, on, base, get, &value));                            \
        ADD(JNI(CallStatic##Name##MethodA, base, twice, &value));                                  \
        call_listed_##Name(jni, on, get, twice, value.member);                                     \
        print(jni, "Call" #Name);                                                                  \
    }
VALUES(DEFINE_CALLS)

static void call_void(JNIEnv *jni, jobject on, ...) {
    jmethodID get = JNI(GetMethodID, base, "get", "()V");
    jmethodID twice = JNI(GetStaticMethodID, base, "twice", "()V");
    va_list none;
    va_start(none, on);
    JNI(CallVoidMethod, on, get);
    JNI(CallVoidMethodA, on, get, NULL);
    JNI(CallVoidMethodV, on, get, none);
    JNI(CallNonvirtualVoidMethod, on, base, get);
    JNI(CallNonvirtualVoidMethodA, on, base, get, NULL);
    JNI(CallNonvirtualVoidMethodV, on, base, get, none);
    JNI(CallStaticVoidMethod, base, twice);
    JNI(CallStaticVoidMethodA, base, twice, NULL);
    JNI(CallStaticVoidMethodV, base, twice, none);
    va_end(none);
}

static jobject new_listed(JNIEnv *jni, jmethodID constructor, ...) {
    va_list list;
    va_start(list, constructor);
    jobject made = JNI(NewObjectV, base, constructor, list);
    va_end(list);
    return made;
}

#define AS_ARGUMENT(Name, Type, member, code, sample) , (Type)(sample)
#define AS_JVALUE(Name, Type, member, code, sample) {.member = sample},
#define CALL_WITH(Name, ...) call_##Name(jni, derived);

NATIVE(void, calls, jobject derived) {
    VALUES(CALL_WITH)
    call_void(jni, derived);
    jmethodID wide = JNI(GetMethodID, base, "<init>", "(ZBCSIJFD" OBJECT ")V");
    jobject made[] = {(*jni)->NewObject(jni, base, wide VALUES(AS_ARGUMENT)),
                      new_listed(jni, wide VALUES(AS_ARGUMENT)),
                      (*jni)->NewObjectA(jni, base, wide, (jvalue[]){VALUES(AS_JVALUE)}),
                      JNI(AllocObject, base)};
    for (int i = 0; i < 4; i++)
        ADD(JNI(GetObjectClass, made[i]));
    THROWN(JNI(NewObject, base, JNI(GetMethodID, base, "<init>", "(I)V"), 1));
    THROWN(JNI(AllocObject, JNI(FindClass, "NativeInterface$Abstract")));
    THROWN(JNI(AllocObject, JNI(FindClass, "NativeInterface$Shape")));
    THROWN(JNI(CallIntMethod, derived, JNI(GetMethodID, base, "fail", "()I")));
    THROWN(JNI(CallIntMethod, NULL, JNI(GetMethodID, base, "fail", "()I")));
    print(jni, "NewObject");
}

#define ACCESS(Name, Type, member, code, sample)                  \
    field = JNI(GetFieldID, derived, "of" #Name, code);           \
    JNI(Set##Name##Field, holder, field, sample);                 \
    ADD(JNI(Get##Name##Field, holder, field));                    \
    field = JNI(GetStaticFieldID, derived, "static" #Name, code); \
    JNI(SetStatic##Name##Field, base, field, sample);             \
    ADD(JNI(GetStatic##Name##Field, base, field));

NATIVE(void, fields, jobject holder) {
    jclass derived = JNI(GetObjectClass, holder);
    jfieldID field;
    VALUES(ACCESS)
    print(jni, "Field");
    THROWN(JNI(GetFieldID, base, "ofInt", "J"));
    THROWN(JNI(GetFieldID, base, "staticInt", "I"));
    THROWN(JNI(GetStaticFieldID, base, "ofInt", "I"));
    THROWN(JNI(GetMethodID, base, "twice", "()V"));
    THROWN(JNI(GetStaticMethodID, base, "get", "()V"));
    THROWN(JNI(GetMethodID, derived, "<init>", "(I)V"));
    THROWN(JNI(GetMethodID, derived, "fail", "()I"));
    print(jni, "ids");
}

#define USE_ARRAY(Name, Type, member, code, sample)                              \
    {                                                                            \
        jarray array = JNI(New##Name##Array, 5);                                 \
        Type value = sample, seen[5];                                            \
        JNI(Set##Name##ArrayRegion, array, 1, 1, &value);                        \
        Type *elements = JNI(Get##Name##ArrayElements, array, NULL);             \
        elements[2] = elements[1];                                               \
        JNI(Release##Name##ArrayElements, array, elements, JNI_COMMIT);          \
        elements[3] = value;                                                     \
        JNI(Release##Name##ArrayElements, array, elements, JNI_ABORT);           \
        elements = JNI(Get##Name##ArrayElements, array, NULL);                   \
        elements[4] = value;                                                     \
        JNI(Release##Name##ArrayElements, array, elements, 0);                   \
        elements = JNI(GetPrimitiveArrayCritical, array, NULL);                  \
        elements[0] = 1;                                                         \
        JNI(ReleasePrimitiveArrayCritical, array, elements, 0);                  \
        JNI(Get##Name##ArrayRegion, array, 0, JNI(GetArrayLength, array), seen); \
        for (int i = 0; i < 5; i++)                                              \
            ADD(seen[i]);                                                        \
        THROWN(JNI(Get##Name##ArrayRegion, array, 5, 0, seen));                  \
        THROWN(JNI(Get##Name##ArrayRegion, array, 1, 0x7FFFFFFF, seen));         \
        THROWN(JNI(Set##Name##ArrayRegion, array, -1, 1, seen));                 \
        THROWN(JNI(New##Name##Array, -1));                                       \
        print(jni, #Name "Array");                                               \
    }

NATIVE(void, arrays) {
    PRIMITIVES(USE_ARRAY)
    jobjectArray texts =
        JNI(NewObjectArray, 3, JNI(FindClass, "java/lang/String"), JNI(NewStringUTF, "x"));
    JNI(SetObjectArrayElement, texts, 1, NULL);
    JNI(SetObjectArrayElement, texts, 2, JNI(NewStringUTF, "z"));
    ADD(texts);
    ADD(JNI(GetObjectArrayElement, texts, 2));
    THROWN(JNI(GetObjectArrayElement, texts, 3));
    THROWN(JNI(SetObjectArrayElement, texts, -1, NULL));
    THROWN(JNI(SetObjectArrayElement, texts, 0, base));
    print(jni, "ObjectArray");
}

static jlong utf_length_as_long(JNIEnv *jni, jstring text) {
    enum { SLOT = 235, VERSION = 0x180000 };
    if (JNI(GetVersion) < VERSION) return JNI(GetStringUTFLength, text);
    return ((jlong(**)(JNIEnv *, jstring)) * jni)[SLOT](jni, text);
}

NATIVE(void, strings, jstring text) {
    jsize length = JNI(GetStringLength, text);
    add(" %d %d %d", length, JNI(GetStringUTFLength, text), (int)utf_length_as_long(jni, text));
    const char *bytes = JNI(GetStringUTFChars, text, NULL);
    for (const char *at = bytes; *at; at++)
        add(" %02x", *at & 0xFF);
    jstring decoded = JNI(NewStringUTF, bytes);
    JNI(ReleaseStringUTFChars, text, bytes);
    const jchar *units = JNI(GetStringChars, decoded, NULL);
    jstring copied = JNI(NewString, units, length);
    JNI(ReleaseStringChars, decoded, units);
    units = JNI(GetStringCritical, copied, NULL);
    for (jsize i = 0; i < length; i++)
        add(" %04x", units[i]);
    JNI(ReleaseStringCritical, copied, units);
    jchar pair[2];
    char encoded[8] = "";
    JNI(GetStringRegion, text, 2, 2, pair);
    JNI(GetStringUTFRegion, text, 2, 2, encoded);
    add(" %04x %04x %d", pair[0], pair[1], strcmp(encoded, "\xc3\xa9\xe2\x82\xac"));
    THROWN(JNI(GetStringRegion, text, length, 1, pair));
    THROWN(JNI(GetStringUTFRegion, text, 0, -1, encoded));
    ADD(JNI(GetStringLength, JNI(NewString, pair, 0)));
    print(jni, "String");
}

static void collect(JNIEnv *jni) {
    jclass system = JNI(FindClass, "java/lang/System");
    JNI(CallStaticVoidMethod, system, JNI(GetStaticMethodID, system, "gc", "()V"));
}

NATIVE(void, references) {
    jobject local = JNI(AllocObject, base);
    jobject global = JNI(NewGlobalRef, local), weak = JNI(NewWeakGlobalRef, local);
    add(" %d %d %d %d", JNI(GetObjectRefType, local), JNI(GetObjectRefType, global),
        JNI(GetObjectRefType, weak), JNI(GetObjectRefType, NULL));
    JNI(DeleteLocalRef, local);
    collect(jni);
    add(" kept by a global %d", JNI(IsSameObject, weak, global) && !JNI(IsSameObject, weak, NULL));
    add(" frames %d %d", JNI(PushLocalFrame, 4), JNI(EnsureLocalCapacity, 1000));
    JNI(NewLocalRef, global);
    JNI(DeleteGlobalRef, global);
    collect(jni);
    add(" kept by a local %d", !JNI(IsSameObject, weak, NULL));
    JNI(PushLocalFrame, 1);
    ADD(JNI(PopLocalFrame, JNI(PopLocalFrame, JNI(NewStringUTF, "passed out"))));
    collect(jni);
    add(" cleared %d %d", JNI(IsSameObject, weak, NULL), JNI(NewLocalRef, weak) == NULL);
    JNI(DeleteWeakGlobalRef, weak);
    JNI(DeleteLocalRef, JNI(NewGlobalRef, NULL));
    print(jni, "references");
}

NATIVE(void, classes, jbyteArray file, jobject loader) {
    jclass derived = JNI(FindClass, "NativeInterface$Derived"),
           shape = JNI(FindClass, "NativeInterface$Shape");
    JNI(FindClass, "NativeInterface$Lazy");
    ADD(JNI(GetSuperclass, derived));
    ADD(JNI(GetSuperclass, shape));
    ADD(JNI(GetSuperclass, JNI(FindClass, "[[I")));
    add(" %d %d %d %d %d", JNI(IsAssignableFrom, derived, shape),
        JNI(IsAssignableFrom, base, derived), JNI(IsInstanceOf, loader, base),
        JNI(IsInstanceOf, NULL, base), JNI(IsInstanceOf, JNI(AllocObject, derived), shape));
    ADD(JNI(GetModule, JNI(FindClass, "java/lang/String")));
    THROWN(JNI(GetModule, NULL));
    THROWN(JNI(GetModule, loader));
    THROWN(JNI(FindClass, "java.lang.String"));
    THROWN(JNI(FindClass, "Absent"));
    print(jni, "Class");
    jbyte *bytes = JNI(GetByteArrayElements, file, NULL);
    jsize length = JNI(GetArrayLength, file);
    THROWN(JNI(DefineClass, "Other", loader, bytes, length));
    THROWN(JNI(DefineClass, NULL, loader, bytes, length - 1));
    jclass defined = JNI(DefineClass, "NativeInterface$Defined", loader, bytes, length);
    ADD(defined);
    THROWN(JNI(DefineClass, NULL, loader, bytes, length));
    JNI(ReleaseByteArrayElements, file, bytes, JNI_ABORT);
    print(jni, "DefineClass");
}

NATIVE(void, reflection, jobject method, jobject constructor, jobject field) {
    add(" %d %d %d", JNI(FromReflectedMethod, method) == JNI(GetMethodID, base, "fail", "()I"),
        JNI(FromReflectedMethod, constructor) == JNI(GetMethodID, base, "<init>", "()V"),
        JNI(FromReflectedField, field) == JNI(GetFieldID, base, "ofLong", "J"));
    ADD(JNI(ToReflectedMethod, base, JNI(FromReflectedMethod, method), JNI_FALSE));
    ADD(JNI(ToReflectedMethod, base, JNI(FromReflectedMethod, constructor), JNI_FALSE));
    ADD(JNI(ToReflectedField, base, JNI(GetStaticFieldID, base, "staticInt", "I"), JNI_TRUE));
    print(jni, "reflection");
}

NATIVE(void, exceptions) {
    jclass error = JNI(FindClass, "java/lang/InternalError");
    ADD(JNI(ExceptionCheck));
    ADD(JNI(ThrowNew, error, "described on purpose"));
    JNI(PushLocalFrame, 1);
    JNI(PopLocalFrame, NULL);
    ADD(JNI(ExceptionCheck));
    JNI(ExceptionDescribe);
    ADD(JNI(ExceptionCheck));
    print(jni, "exceptions");
}

NATIVE(void, raise, jthrowable thrown, jstring message) {
    if (thrown)
        JNI(Throw, thrown);
    else
        JNI(ThrowNew, JNI(FindClass, "java/lang/IllegalArgumentException"),
            message ? "said" : NULL);
}

static void add_ownership(JNIEnv *jni, jobject lock) {
    jclass thread = JNI(FindClass, "java/lang/Thread");
    jmethodID holds = JNI(GetStaticMethodID, thread, "holdsLock", "(" OBJECT ")Z");
    add(" owned=%d", JNI(CallStaticBooleanMethod, thread, holds, lock));
}

NATIVE(void, monitors, jobject lock) {
    for (int i = 0; i < 4; i++) {
        ADD(i < 2 ? JNI(MonitorEnter, lock) : JNI(MonitorExit, lock));
        add_ownership(jni, lock);
    }
    THROWN(add(" %d", JNI(MonitorExit, lock) < 0));
    THROWN(JNI(MonitorEnter, NULL));
    print(jni, "monitors");
}

NATIVE(jobject, buffers, jobject direct, jobject plain) {
    static jbyte memory[] = {1, 2, -3};
    jbyte *bytes = JNI(GetDirectBufferAddress, direct);
    bytes[0] = (jbyte)(bytes[4] + 1);
    jobject made = JNI(NewDirectByteBuffer, memory, sizeof memory);
    ADD(JNI(GetDirectBufferCapacity, direct));
    ADD(JNI(GetDirectBufferCapacity, plain));
    ADD(JNI(GetDirectBufferCapacity, base));
    ADD(JNI(GetDirectBufferAddress, plain) == NULL);
    ADD(JNI(GetDirectBufferAddress, made) == memory);
    THROWN(JNI(NewDirectByteBuffer, memory, -1));
    print(jni, "Buffer");
    return made;
}

NATIVE(jboolean, isVirtual, jobject thread) {
    return JNI(IsVirtualThread, thread);
}

#define ECHO(type, mangled)                     \
    NATIVE(type, echo__##mangled, type value) { \
        return value;                           \
    }
ECHO(jboolean, Z)
ECHO(jbyte, B)
ECHO(jchar, C)
ECHO(jshort, S)
ECHO(jlong, J)
ECHO(jfloat, F)
ECHO(jdouble, D)
ECHO(jobject, _3Ljava_lang_String_2)

NATIVE(void, many, jboolean z, jbyte b, jchar c, jshort s, jint i, jlong j, jobject l, jfloat f1,
       jdouble d1, jfloat f2, jdouble d2, jfloat f3, jdouble d3, jfloat f4, jdouble d4, jfloat f5,
       jdouble d5, jint last) {
    add(" %d %d %d %d %d %lld %g %g %g %g %g %g %g %g %g %g %d", z, b, c, s, i, (long long)j, f1,
        d1, f2, d2, f3, d3, f4, d4, f5, d5, last);
    ADD(l);
    add_ownership(jni, own);
    print(jni, "many");
}

NATIVE(jint, d_000e9j_000e0_1vu_00024) {
    return 1;
}

static jint JNICALL answer(JNIEnv *jni UNUSED, jclass own UNUSED) {
    return 42;
}

NATIVE(jint, register, jint step) {
    const JNINativeMethod methods[] = {{"registered", "()I", (void *)answer},
                                       {"absent", "()I", (void *)answer},
                                       {"binding", "()V", (void *)answer}};
    return step < 3 ? JNI(RegisterNatives, own, &methods[step], 1) : JNI(UnregisterNatives, own);
}

JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM *vm, void *reserved UNUSED) {
    JNIEnv *jni;
    JavaVM *asked;
    if ((*vm)->GetEnv(vm, (void **)&jni, JNI_VERSION_10) != JNI_OK) return JNI_ERR;
    program = JNI(NewGlobalRef, JNI(FindClass, "NativeInterface"));
    base = JNI(NewGlobalRef, JNI(FindClass, "NativeInterface$Base"));
    JNI(RegisterNatives, program, &(JNINativeMethod){"registeredOnLoad", "()I", (void *)answer}, 1);
    ADD(JNI(GetJavaVM, &asked) == JNI_OK && asked == vm);
    ADD(JNI(GetVersion) >= JNI_VERSION_21);
    print(jni, "JNI_OnLoad");
    return JNI_VERSION_10;
}
