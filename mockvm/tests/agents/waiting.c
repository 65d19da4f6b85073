// The native methods of Launched: one waits where the VM cannot see it, and one where it can.
#include <jvmti.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

#define IGNORED __attribute__((unused))

enum { RACERS = 3, LAPS = 20, AN_HOUR = 3600 };

static int pipe_ends[2];
static char order[RACERS * LAPS + 1];
static atomic_int marks;

JNIEXPORT jint JNICALL Agent_OnLoad(IGNORED JavaVM *vm, IGNORED char *options,
                                    IGNORED void *reserved) {
    return pipe(pipe_ends);
}

JNIEXPORT jint JNICALL Java_Launched_readPipe(IGNORED JNIEnv *jni, IGNORED jclass class) {
    jint value;
    return read(pipe_ends[0], &value, sizeof value) == sizeof value ? value : -1;
}

JNIEXPORT void JNICALL Java_Launched_writePipe(JNIEnv *jni, IGNORED jclass class, jint value) {
    if (write(pipe_ends[1], &value, sizeof value) < 0) (*jni)->FatalError(jni, "cannot write");
}

static void *race(void *mark) {
    for (int lap = 0; lap < LAPS; lap++) {
        order[marks++] = *(char *)mark;
        sched_yield();
    }
    sleep(AN_HOUR);
    return NULL;
}

JNIEXPORT jstring JNICALL Java_Launched_raceNativeThreads(JNIEnv *jni, IGNORED jclass class) {
    pthread_t racers[RACERS];
    for (int i = 0; i < RACERS; i++) {
        if (pthread_create(&racers[i], NULL, race, &"abc"[i]) != 0) return NULL;
    }
    for (int i = 0; i < RACERS; i++)
        pthread_join(racers[i], NULL);
    return (*jni)->NewStringUTF(jni, order);
}
