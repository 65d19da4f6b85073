// Takes the capabilities that HotSpot grants to one environment only, as the JDK's debugger agent
// does, so that an agent which is loaded later is refused them.
#include <jvmti.h>

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    (void)options, (void)reserved;
    const jvmtiCapabilities solo = {.can_suspend = 1,
                                    .can_generate_breakpoint_events = 1,
                                    .can_generate_field_access_events = 1,
                                    .can_generate_field_modification_events = 1};
    jvmtiEnv *jvmti = NULL;
    if ((*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11) != JNI_OK) return JNI_ERR;
    return (*jvmti)->AddCapabilities(jvmti, &solo) == JVMTI_ERROR_NONE ? JNI_OK : JNI_ERR;
}
