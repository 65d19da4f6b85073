#include <string.h>

#include "support/gate.h"
#include "support/trace.h"

// Where the calls put what they return. The memory in `lists` is deallocated after each call.
static struct {
    void *lists[3];
    jint number, second_number;
    jlong wide, second_wide;
    jboolean flag;
    jobject object;
} out;
#define LIST(index) ((void *)&out.lists[index])

static jvmtiCapabilities capabilities_of(const char *function) {
    jvmtiCapabilities used = {0};
#define CAN(capability) (used.capability = 1)
#define ARG(...) (void)0
#define PTR(...) (void)0
#define SINCE(version) (void)0
#define NOTHING (void)0
#define FUNCTION(slot, Name, phases, safe, errors, ...) \
    if (strcmp(function, #Name) == 0) (void)(__VA_ARGS__);
#include "model/functions.def"
#undef FUNCTION
    return used;
}

static bool begin(JNIEnv *jni, jthrowable pending, const char *function, const char *variant) {
    Text id = text("%s%s", variant, function);
    jvmtiCapabilities used = capabilities_of(function);
    if (!holds_capabilities(id.s, &used) || !check_begin("%s", id.s)) return false;
    JNI(Throw, pending);
    return true;
}

static void finish(JNIEnv *jni, jthrowable pending, const char *answer) {
    jthrowable now = JNI(ExceptionOccurred);
    JNI(ExceptionClear);
    if (JNI(IsSameObject, now, pending))
        check_result("%s, exception kept", answer);
    else
        check_result("%s, exception replaced by %s", answer, object_name(jni, now).s);
    JNI(DeleteLocalRef, now);
    for (int i = 0; i < COUNT_OF(out.lists); i++) {
        deallocate(out.lists[i]);
        out.lists[i] = NULL;
    }
}

// Each call has a local frame of its own, for the references that it returns.
#define WHILE_PENDING(function, variant, answer)                                  \
    do {                                                                          \
        if (JNI(PushLocalFrame, MAX_REFERENCES) != JNI_OK) break;                 \
        if (begin(jni, pending, function, variant)) finish(jni, pending, answer); \
        JNI(PopLocalFrame, NULL);                                                 \
    } while (0)
enum { MAX_REFERENCES = 4096 };

#define GOOD(Name, ...) WHILE_PENDING(#Name, "", error_name(JVMTI(Name, ##__VA_ARGS__)).s)
#define ON_FRAME(Name, ...) \
    WHILE_PENDING(#Name, "", error_name(need_frame(#Name, JVMTI(Name, __VA_ARGS__))).s)
// Which error a bad call gives is for other cases to check.
#define BAD(Name, ...) \
    WHILE_PENDING(#Name, "refused/", JVMTI(Name, __VA_ARGS__) ? "an error" : "NONE")

static jint JNICALL stop_walking(jlong class_tag UNUSED, jlong size UNUSED, jlong *tag UNUSED,
                                 jint length UNUSED, void *data UNUSED) {
    return JVMTI_VISIT_ABORT;
}

static jvmtiIterationControl JNICALL stop_old_walk(jlong class_tag UNUSED, jlong size UNUSED,
                                                   jlong *tag UNUSED, void *data UNUSED) {
    return JVMTI_ITERATION_ABORT;
}

static void JNICALL do_nothing(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, void *data UNUSED) {
}

static jthread new_thread(JNIEnv *jni) {
    jclass klass = JNI(FindClass, "java/lang/Thread");
    if (!no_exception(jni)) return NULL;
    jmethodID constructor = JNI(GetMethodID, klass, "<init>", "()V");
    if (!no_exception(jni)) return NULL;
    jthread thread = JNI(NewObject, klass, constructor);
    return no_exception(jni) ? thread : NULL;
}

static void call_on_raw_monitor(JNIEnv *jni, jthrowable pending) {
    jrawMonitorID monitor = NULL;
    if (!REQUIRE(JVMTI(CreateRawMonitor, "pending", &monitor))) return;
    IN_SEQUENCE("RawMonitorEnter", "RawMonitorNotify", "RawMonitorWait", "RawMonitorExit");
    GOOD(RawMonitorEnter, monitor);
    GOOD(RawMonitorNotify, monitor);
    GOOD(RawMonitorWait, monitor, 1);
    GOOD(RawMonitorExit, monitor);
    GOOD(DestroyRawMonitor, monitor);
}

NATIVE(void, PendingException_callGeneral, jthrowable pending, jthreadGroup group) {
    jvmtiThreadGroupInfo info = {0};
    jvmtiCapabilities capabilities = {0};
    GOOD(GetThreadGroupInfo, group, &info);
    deallocate(info.name);
    GOOD(GetThreadGroupChildren, group, &out.number, LIST(0), &out.second_number, LIST(1));
    GOOD(GetTopThreadGroups, &out.number, LIST(0));
    GOOD(GetAllThreads, &out.number, LIST(0));
    GOOD(GetCurrentThread, &out.object);
    GOOD(GetAllStackTraces, 4, LIST(0), &out.number);
    jthread fresh = new_thread(jni);
    if (fresh) GOOD(RunAgentThread, fresh, do_nothing, NULL, JVMTI_THREAD_NORM_PRIORITY);
    GOOD(GetCurrentThreadCpuTime, &out.wide);
    GOOD(GetTime, &out.wide);
    GOOD(GetAvailableProcessors, &out.number);
    GOOD(GetSystemProperty, "java.vm.name", LIST(0));
    GOOD(GetErrorName, JVMTI_ERROR_INTERNAL, LIST(0));
    GOOD(Allocate, 8, LIST(0));
    GOOD(AddCapabilities, &capabilities);
    GOOD(GetPotentialCapabilities, &capabilities);
    GOOD(SetEventCallbacks, &agent_callbacks, (jint)sizeof agent_callbacks);
    GOOD(SetEventNotificationMode, JVMTI_DISABLE, JVMTI_EVENT_THREAD_END, NULL);
    GOOD(GetJNIFunctionTable, LIST(0));
    GOOD(SetNativeMethodPrefix, "unused_");
    GOOD(ForceGarbageCollection);
    GOOD(GetObjectHashCode, group, &out.number);
    GOOD(GetObjectSize, group, &out.wide);
    GOOD(GetObjectMonitorUsage, pending, &(jvmtiMonitorUsage){0});
    GOOD(SetTag, group, 1);
    GOOD(GetTag, group, &out.wide);
    GOOD(GetObjectsWithTags, 1, (jlong[]){1}, &out.number, LIST(0), LIST(1));
    GOOD(FollowReferences, 0, NULL, pending, &(jvmtiHeapCallbacks){0}, NULL);
    GOOD(IterateThroughHeap, 0, NULL,
         &(jvmtiHeapCallbacks){.heap_iteration_callback = stop_walking}, NULL);
    GOOD(IterateOverHeap, JVMTI_HEAP_OBJECT_EITHER, stop_old_walk, NULL);
    BAD(AddToSystemClassLoaderSearch, "no-such.jar");
    BAD(AddToBootstrapClassLoaderSearch, "no-such.jar");
    call_on_raw_monitor(jni, pending);
}

static void call_on_members(JNIEnv *jni, jthrowable pending, jclass type) {
    jfieldID field = find_declared_field(type, "field");
    jmethodID method = find_method(type, "method");
    if (!field || !method) return;
    GOOD(GetFieldName, type, field, LIST(0), LIST(1), LIST(2));
    GOOD(GetFieldDeclaringClass, type, field, &out.object);
    GOOD(GetFieldModifiers, type, field, &out.number);
    GOOD(GetMethodName, method, LIST(0), LIST(1), LIST(2));
    GOOD(GetMethodDeclaringClass, method, &out.object);
    GOOD(GetMethodLocation, method, &out.wide, &out.second_wide);
    GOOD(GetLineNumberTable, method, &out.number, LIST(0));
    GOOD(GetBytecodes, method, &out.number, LIST(0));
    IN_SEQUENCE("SetBreakpoint", "ClearBreakpoint");
    GOOD(SetBreakpoint, method, 0);
    GOOD(ClearBreakpoint, method, 0);
    IN_SEQUENCE("SetFieldAccessWatch", "ClearFieldAccessWatch");
    GOOD(SetFieldAccessWatch, type, field);
    GOOD(ClearFieldAccessWatch, type, field);
}

NATIVE(void, PendingException_callOnClass, jthrowable pending, jobject subject, jobject loader,
       jbyteArray file) {
    jclass type = JNI(GetObjectClass, subject);
    GOOD(GetLoadedClasses, &out.number, LIST(0));
    GOOD(GetClassLoaderClasses, loader, &out.number, LIST(0));
    GOOD(GetClassSignature, type, LIST(0), LIST(1));
    GOOD(GetClassStatus, type, &out.number);
    GOOD(GetClassModifiers, type, &out.number);
    GOOD(GetSourceFileName, type, LIST(0));
    GOOD(GetClassMethods, type, &out.number, LIST(0));
    GOOD(GetClassFields, type, &out.number, LIST(0));
    GOOD(GetImplementedInterfaces, type, &out.number, LIST(0));
    GOOD(GetClassLoader, type, &out.object);
    GOOD(GetConstantPool, type, &out.number, &out.second_number, LIST(0));
    GOOD(IsModifiableClass, type, &out.flag);
    call_on_members(jni, pending, type);

    jbyte *bytes = JNI(GetByteArrayElements, file, NULL);
    if (!bytes) return;
    jvmtiClassDefinition whole = {type, JNI(GetArrayLength, file), (unsigned char *)bytes};
    jvmtiClassDefinition cut = {type, whole.class_byte_count / 2, whole.class_bytes};
    GOOD(RedefineClasses, 1, &whole);
    BAD(RedefineClasses, 1, &cut);
    GOOD(RetransformClasses, 1, &type);
    JNI(ReleaseByteArrayElements, file, bytes, JNI_ABORT);
}

NATIVE(void, PendingException_callOnModules, jthrowable pending, jobject named, jobject unnamed) {
    GOOD(GetAllModules, &out.number, LIST(0));
    GOOD(GetNamedModule, NULL, "java/lang", &out.object);
    GOOD(IsModifiableModule, named, &out.flag);
    jboolean is_modifiable = JNI_FALSE;
    jclass service = JNI(FindClass, "java/lang/Runnable");
    if (!no_exception(jni)) return;
    jclass provider = JNI(FindClass, "java/lang/Thread");
    if (!no_exception(jni) || !REQUIRE(JVMTI(IsModifiableModule, named, &is_modifiable))) return;
    if (!is_modifiable) {
        unsupported("", "java.base is not modifiable");
        return;
    }
    GOOD(AddModuleReads, named, unnamed);
    GOOD(AddModuleExports, named, "java.lang", unnamed);
    BAD(AddModuleExports, named, "no.such.name", unnamed);
    GOOD(AddModuleOpens, named, "java.lang", unnamed);
    BAD(AddModuleOpens, named, "no.such.name", unnamed);
    GOOD(AddModuleUses, named, service);
    GOOD(AddModuleProvides, named, service, provider);
}

NATIVE(void, PendingException_callOnFrame, jthrowable pending) {
    jint depth = find_frame(NULL, "withLocals");
    if (depth < 0) return;
    ON_FRAME(GetLocalObject, NULL, depth, 0, &out.object);
    ON_FRAME(GetLocalInt, NULL, depth, 1, &out.number);
    ON_FRAME(GetLocalLong, NULL, depth, 2, &out.wide);
    ON_FRAME(GetLocalFloat, NULL, depth, 4, &(jfloat){0});
    ON_FRAME(GetLocalDouble, NULL, depth, 5, &(jdouble){0});
    ON_FRAME(SetLocalInt, NULL, depth, 1, 7);
    ON_FRAME(SetLocalObject, NULL, depth, 0, pending);
    ON_FRAME(NotifyFramePop, NULL, depth);
    // The top frame is this native method's.
    BAD(ForceEarlyReturnVoid, NULL);
}

NATIVE(void, PendingException_callOnThread, jthrowable pending, jthread other) {
    jvmtiThreadInfo info = {0};
    jvmtiFrameInfo frame;
    void *stored = NULL;
    GOOD(GetThreadInfo, other, &info);
    deallocate(info.name);
    GOOD(GetThreadState, other, &out.number);
    GOOD(GetFrameCount, other, &out.number);
    GOOD(GetFrameLocation, other, 0, &frame.method, &frame.location);
    GOOD(GetStackTrace, other, 0, 1, &frame, &out.number);
    GOOD(GetThreadListStackTraces, 1, &other, 4, LIST(0));
    GOOD(GetOwnedMonitorInfo, other, &out.number, LIST(0));
    GOOD(GetOwnedMonitorStackDepthInfo, other, &out.number, LIST(0));
    GOOD(GetCurrentContendedMonitor, other, &out.object);
    GOOD(SetThreadLocalStorage, other, &out);
    GOOD(GetThreadLocalStorage, other, &stored);
    IN_SEQUENCE("SuspendThread", "ResumeThread");
    GOOD(SuspendThread, other);
    GOOD(ResumeThread, other);
    // A skipped check must not leave the thread suspended.
    if (HAS(.can_suspend = 1)) JVMTI(ResumeThread, other);
    GOOD(InterruptThread, other);
}

ON_LOAD {
    WANT(.can_tag_objects = 1, .can_get_current_thread_cpu_time = 1, .can_get_monitor_info = 1,
         .can_set_native_method_prefix = 1, .can_get_source_file_name = 1,
         .can_get_constant_pool = 1, .can_get_line_numbers = 1, .can_get_bytecodes = 1,
         .can_generate_breakpoint_events = 1, .can_generate_field_access_events = 1,
         .can_redefine_classes = 1, .can_retransform_classes = 1, .can_access_local_variables = 1,
         .can_generate_frame_pop_events = 1, .can_force_early_return = 1,
         .can_get_owned_monitor_info = 1, .can_get_owned_monitor_stack_depth_info = 1,
         .can_get_current_contended_monitor = 1, .can_suspend = 1, .can_signal_thread = 1);
}
