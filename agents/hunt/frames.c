// Picking frames and locals of a thread that stands still, and keeping changes to them harmless.
#include "hunt/helpers.h"

bool pick_frame(Round *r, int depth) {
    r->depth = depth;
    return !JVMTI(GetFrameLocation, r->thread, depth, &r->frame.method, &r->frame.location);
}

bool pick_any_frame(Round *r) {
    jint count = 0;
    return !JVMTI(GetFrameCount, r->thread, &count) && count && pick_frame(r, below(count));
}

// The newest frame of that method of the work class.
bool pick_named_frame(Round *r, const char *wanted) {
    bool found = false;
    char *name = NULL;
    for (int depth = 0; !found && pick_frame(r, depth); depth++) {
        if (JVMTI(GetMethodName, r->frame.method, &name, NULL, NULL)) return false;
        found = strcmp(name, wanted) == 0 && is_in_work(r);
        FREE(name);
    }
    return found;
}

// A variable that is in scope in the picked frame, of this type and with this start of its name.
bool pick_local(Round *r, int type, const char *prefix) {
    jvmtiLocalVariableEntry *table = NULL;
    jint count = 0, matches = 0;
    if (JVMTI(GetLocalVariableTable, r->frame.method, &count, &table)) return false;
    for (jvmtiLocalVariableEntry *it = table; it < table + count; it++) {
        jlocation offset = r->frame.location - it->start_location;
        if (offset >= 0 && offset < it->length && *it->signature == type &&
            strstr(it->name, prefix) == it->name && below(++matches) == 0)
            r->slot = it->slot;
        FREE(it->name), FREE(it->signature), FREE(it->generic_signature);
    }
    FREE(table);
    return matches > 0;
}

bool is_in_work(Round *r) {
    jclass klass = NULL;
    JVMTI(GetMethodDeclaringClass, r->frame.method, &klass);
    return JNI(IsSameObject, klass, work_class);
}

// Whether the caller is in its own work, so that it holds no lock of the class library.
bool is_calm(Round *r) {
    return pick_self(r) && pick_frame(r, 0) && is_in_work(r);
}

// The specification leaves a stack undefined until a pop or a forced return has taken place.
bool is_settled(Round *r) {
    return !reshaped[r->index];
}

bool has_receiver(Round *r) {
    enum { ACC_STATIC = 0x8 };
    jint modifiers = 0;
    return !JVMTI(GetMethodModifiers, r->frame.method, &modifiers) && !(modifiers & ACC_STATIC);
}

bool returns(Round *r, int type) {
    char *signature = NULL;
    if (!pick_frame(r, 0) || JVMTI(GetMethodName, r->frame.method, NULL, &signature, NULL))
        return false;
    bool fits = strchr(signature, ')')[1] == type;
    FREE(signature);
    return fits;
}

// Only within the work class, and once in a lap.
bool may_reshape(Round *r) {
    return pick_frame(r, 1) && is_in_work(r) && pick_frame(r, 0) && is_in_work(r) &&
           r->frame.location >= 0 && !atomic_exchange(&reshaped[r->index], true);
}

bool count_write(Round *r) {
    return ++writes[r->index] > 0;
}

void note_reshaped(Round *r) {
    if (r->error) reshaped[r->index] = false;
}

// At the end of a lap, nothing is left of what was done to its frames.
void settle(Round *r) {
    reshaped[r->index] = false;
    writes[r->index] = 0;
    laps[r->index]++;
}
