// Writes values at the edges of their types, and uses slots whose variable depends on the location.
#include <math.h>
#include <stdint.h>

#include "frames/values.h"

// The effect, and the read `later` if there is one, say nothing once a write is declined.
static jvmtiError write_before(const char *later, Frame frame, jint slot, Type type, jvalue value) {
    return need_frame("effect", need_frame(later, set_local(frame, slot, type, value)));
}

static void write_value(const char *name, Frame frame, jint slot, Type type, jvalue value) {
    CHECK_ERROR(ID("%s/SetLocal%s", name, type_name(type)),
                write_before(ID("%s/GetLocal%s", name, type_name(type)), frame, slot, type, value));
}

static void read_value(JNIEnv *jni, const char *name, Frame frame, jint slot, Type type) {
    OBSERVE(ID("%s/GetLocal%s", name, type_name(type)), "%s", local_text(jni, frame, slot, type).s);
}

static void write_narrow(Frame frame) {
    write_value("boolean", frame, 0, INT, (jvalue){.i = JNI_TRUE});
    write_value("byte", frame, 1, INT, (jvalue){.i = INT8_MIN});
    write_value("char", frame, 2, INT, (jvalue){.i = UINT16_MAX});
    write_value("short", frame, 3, INT, (jvalue){.i = INT16_MIN});
}

static void write_bits(JNIEnv *jni, Frame frame) {
    IN_SEQUENCE("zero");
    write_value("zero", frame, 0, FLOAT, (jvalue){.f = -0.0F});
    write_value("nan", frame, 1, FLOAT, (jvalue){.f = NAN});
    write_value("zero", frame, 2, DOUBLE, (jvalue){.d = -0.0});
    write_value("nan", frame, 4, DOUBLE, (jvalue){.d = NAN});
    read_value(jni, "zero", frame, 0, FLOAT);
    read_value(jni, "zero", frame, 2, DOUBLE);
}

static void use_scopes(JNIEnv *jni, Frame frame) {
    read_value(jni, "changed-argument", frame, 0, INT);
    read_value(jni, "reused", frame, 1, INT);
    read_wrongly("reused", frame, 1, OBJECT);
    read_value(jni, "wide", frame, 2, LONG);
    read_wrongly("second-half", frame, 3, INT);
    read_wrongly("out-of-scope", frame, 4, INT);
    read_wrongly("unassigned", frame, 5, INT);
    write_value("reused", frame, 1, INT, (jvalue){.i = INT32_MIN});
    write_value("wide", frame, 2, LONG, (jvalue){.j = INT64_MAX});
    write_value("unassigned", frame, 5, INT, (jvalue){.i = 1});
}

static void act(JNIEnv *jni, const Stop *stop) {
    Frame frame = {jvmti, stop->thread, 0};
    if (same(stop->story, "narrow")) {
        write_narrow(frame);
    } else if (same(stop->story, "bits")) {
        write_bits(jni, frame);
    } else if (same(stop->story, "scopes")) {
        use_scopes(jni, frame);
    } else {
        IN_SEQUENCE("");
        CHECK_ERROR("SetLocalObject",
                    write_before("written", frame, 0, OBJECT, (jvalue){.l = stop->gift}));
        if (same(stop->story, "null")) read_value(jni, "written", frame, 0, OBJECT);
    }
}

// An instance method: `klass` is the receiver.
NATIVE(void, LocalTypes_readReceiver) {
    jobject instance = NULL;
    CHECK("GetLocalInstance", JVMTI(GetLocalInstance, NULL, 0, &instance), "%s",
          JNI(IsSameObject, instance, klass) ? "this" : object_name(jni, instance).s);
    CHECK_ERROR("GetLocalObject", JVMTI(GetLocalObject, NULL, 0, 0, &instance));
}

ON_LOAD {
    if (NEED(.can_access_local_variables = 1)) use_stops(act);
}
