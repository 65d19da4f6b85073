// The native methods of Lists. Each times the functions that take or return one kind of list.
#include "ci/bench/agent.h"

enum { SAMPLES = 3, TOP_FRAMES = 4 };
static const double SHORTEST_SAMPLE_SECONDS = 0.01;

// Times the statements, which give their memory back. A short call is repeated within a sample.
#define TIME(name, ...)                                                      \
    for (int sample = 0; sample < SAMPLES; sample++) {                       \
        double start = now(), seconds = 0;                                   \
        int calls = 0;                                                       \
        for (int batch = 1; seconds < SHORTEST_SAMPLE_SECONDS; batch *= 2) { \
            for (; calls < batch; calls++) {                                 \
                (*jni)->PushLocalFrame(jni, 1);                              \
                __VA_ARGS__;                                                 \
                (*jni)->PopLocalFrame(jni, NULL);                            \
            }                                                                \
            seconds = now() - start;                                         \
        }                                                                    \
        print_seconds(name, seconds / calls);                                \
    }

// For a function whose last two parameters are the count and the list.
#define TIME_GETTER(function, Element, ...)                                                   \
    TIME(#function, jint count; Element * list; MUST(function, ##__VA_ARGS__, &count, &list); \
         release(list))

static void release(void *memory) {
    MUST(Deallocate, memory);
}

static void *allocate(jint count, size_t size) {
    unsigned char *memory = NULL;
    MUST(Allocate, (jlong)(count * size), &memory);
    return memory;
}

static jobject *elements_of(JNIEnv *jni, jobjectArray array, jint *count) {
    *count = (*jni)->GetArrayLength(jni, array);
    jobject *elements = allocate(*count, sizeof(jobject));
    for (jint i = 0; i < *count; i++)
        elements[i] = (*jni)->GetObjectArrayElement(jni, array, i);
    return elements;
}

JNIEXPORT void JNICALL Java_Lists_timeTexts(JNIEnv *jni, jclass lists, jint length) {
    (void)lists;
    // Lists calls this first.
    static const jvmtiCapabilities wanted = {.can_suspend = 1,
                                             .can_tag_objects = 1,
                                             .can_get_monitor_info = 1,
                                             .can_get_owned_monitor_info = 1,
                                             .can_get_owned_monitor_stack_depth_info = 1,
                                             .can_redefine_classes = 1,
                                             .can_retransform_classes = 1,
                                             .can_get_constant_pool = 1,
                                             .can_get_bytecodes = 1,
                                             .can_get_line_numbers = 1,
                                             .can_access_local_variables = 1,
                                             .can_set_native_method_prefix = 1};
    MUST(AddCapabilities, &wanted);
    jint count;
    char **keys;
    TIME("GetSystemProperties", MUST(GetSystemProperties, &count, &keys);
         while (count-- > 0) release(keys[count]); release(keys))
    char **prefixes = allocate(length, sizeof(char *));
    for (jint i = 0; i < length; i++)
        prefixes[i] = "prefix";
    TIME("SetNativeMethodPrefixes", MUST(SetNativeMethodPrefixes, length, prefixes))
    MUST(SetNativeMethodPrefixes, 0, prefixes);
    release((void *)prefixes);
}

static jvmtiClassDefinition definition_of(JNIEnv *jni, jclass class, jbyteArray file) {
    jint length = (*jni)->GetArrayLength(jni, file);
    jbyte *bytes = allocate(length, 1);
    (*jni)->GetByteArrayRegion(jni, file, 0, length, bytes);
    return (jvmtiClassDefinition){class, length, (unsigned char *)bytes};
}

static void get_variables(jmethodID method) {
    jint count;
    jvmtiLocalVariableEntry *table;
    MUST(GetLocalVariableTable, method, &count, &table);
    while (count-- > 0) {
        release(table[count].name);
        release(table[count].signature);
    }
    release(table);
}

JNIEXPORT void JNICALL Java_Lists_timeMembers(JNIEnv *jni, jclass lists, jclass large,
                                              jbyteArray file) {
    (void)lists;
    jint constants;
    TIME_GETTER(GetClassMethods, jmethodID, large)
    TIME_GETTER(GetClassFields, jfieldID, large)
    TIME_GETTER(GetImplementedInterfaces, jclass, large)
    TIME_GETTER(GetConstantPool, unsigned char, large, &constants)
    jmethodID method = (*jni)->GetStaticMethodID(jni, large, "lengthy", "()V");
    TIME_GETTER(GetBytecodes, unsigned char, method)
    TIME_GETTER(GetLineNumberTable, jvmtiLineNumberEntry, method)
    TIME("GetLocalVariableTable", get_variables(method))
    jvmtiClassDefinition definition = definition_of(jni, large, file);
    TIME("RedefineClasses/members", MUST(RedefineClasses, 1, &definition))
    release((void *)definition.class_bytes);
}

JNIEXPORT void JNICALL Java_Lists_timeClasses(JNIEnv *jni, jclass lists, jobjectArray array,
                                              jbyteArray file, jobject initiator) {
    (void)lists;
    jint length, found;
    jobject *results;
    TIME("GetLoadedClasses", MUST(GetLoadedClasses, &found, &results); release((void *)results))
    TIME("GetAllModules", MUST(GetAllModules, &found, &results); release((void *)results))
    TIME_GETTER(GetClassLoaderClasses, jclass, initiator)
    jclass *classes = elements_of(jni, array, &length);
    jvmtiClassDefinition first = definition_of(jni, NULL, file);
    jvmtiClassDefinition *definitions = allocate(length, sizeof first);
    for (jint i = 0; i < length; i++)
        definitions[i] =
            (jvmtiClassDefinition){classes[i], first.class_byte_count, first.class_bytes};
    TIME("RedefineClasses", MUST(RedefineClasses, length, definitions))
    TIME("RetransformClasses", MUST(RetransformClasses, length, classes))
    release((void *)first.class_bytes);
    release(definitions);
    release((void *)classes);
}

JNIEXPORT void JNICALL Java_Lists_timeFrames(JNIEnv *jni, jclass lists, jint depth) {
    (void)lists;
    jint found;
    jvmtiFrameInfo *frames = allocate(depth, sizeof *frames);
    TIME("GetStackTrace", MUST(GetStackTrace, NULL, 0, depth, frames, &found))
    release(frames);
    TIME_GETTER(GetOwnedMonitorInfo, jobject, NULL)
    TIME_GETTER(GetOwnedMonitorStackDepthInfo, jvmtiMonitorStackDepthInfo, NULL)
}

JNIEXPORT void JNICALL Java_Lists_timePlatformThreads(JNIEnv *jni, jclass lists, jobject group,
                                                      jobject monitor) {
    (void)lists;
    jint count, group_count;
    jobject *threads, *groups;
    jvmtiStackInfo *stacks;
    jvmtiMonitorUsage usage;
    TIME("GetAllThreads", MUST(GetAllThreads, &count, &threads); release((void *)threads))
    TIME("GetAllStackTraces", MUST(GetAllStackTraces, TOP_FRAMES, &stacks, &count); release(stacks))
    TIME("GetThreadGroupChildren",
         MUST(GetThreadGroupChildren, group, &count, &threads, &group_count, &groups);
         release((void *)threads); release((void *)groups))
    TIME("GetObjectMonitorUsage", MUST(GetObjectMonitorUsage, monitor, &usage);
         release((void *)usage.waiters); release((void *)usage.notify_waiters))
}

JNIEXPORT void JNICALL Java_Lists_timeTags(JNIEnv *jni, jclass lists, jobjectArray array) {
    (void)lists;
    jint length, found;
    jobject *objects = elements_of(jni, array, &length), *results;
    jlong *tags = allocate(length, sizeof *tags);
    for (jint i = 0; i < length; i++)
        MUST(SetTag, objects[i], tags[i] = i + 1);
    TIME("GetObjectsWithTags", MUST(GetObjectsWithTags, length, tags, &found, &results, NULL);
         release((void *)results))
    for (jint i = 0; i < length; i++)
        MUST(SetTag, objects[i], 0);
    release(tags);
    release((void *)objects);
}

JNIEXPORT void JNICALL Java_Lists_timeVirtualThreads(JNIEnv *jni, jclass lists,
                                                     jobjectArray array) {
    (void)lists;
    jint count;
    jthread *threads = elements_of(jni, array, &count);
    jvmtiError *results = allocate(count, sizeof *results);
    jvmtiStackInfo *stacks;
    TIME("SuspendThreadList+ResumeThreadList", MUST(SuspendThreadList, count, threads, results);
         MUST(ResumeThreadList, count, threads, results))
    TIME("SuspendAllVirtualThreads/excepted", MUST(SuspendAllVirtualThreads, count, threads))
    TIME("ResumeAllVirtualThreads/excepted", MUST(ResumeAllVirtualThreads, count, threads))
    TIME("GetThreadListStackTraces",
         MUST(GetThreadListStackTraces, count, threads, TOP_FRAMES, &stacks);
         release(stacks))
    release(results);
    release((void *)threads);
}
