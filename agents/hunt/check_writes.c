// Oracles that a write is read back and takes effect, and that watching changes nothing.
#include "hunt/helpers.h"

// The slots of the parameters of HuntWork.outer, which all have one value.
enum { INT_SLOT = 1, LONG_SLOT = 2, FLOAT_SLOT = 4, DOUBLE_SLOT = 5, OBJECT_SLOT = 7 };
enum { MARK = 77 };
// The sums of a lap: the right one, and those for an exception of the scenario's and for any other.
enum { RIGHT_SUM = 50, DISTURBED = -1, FAILED = -2 };

static atomic_bool is_marked[OUTSIDER + 1];
static atomic_int editions[OUTSIDER + 1];

void check_locals(Round *r) {
    jint number = 0, element = 0;
    jlong wide = 0;
    jfloat single = 0;
    jdouble precise = 0;
    jobject array = NULL;
    bool is_read = !JVMTI(GetLocalInt, r->thread, r->depth, INT_SLOT, &number) &&
                   !JVMTI(GetLocalLong, r->thread, r->depth, LONG_SLOT, &wide) &&
                   !JVMTI(GetLocalFloat, r->thread, r->depth, FLOAT_SLOT, &single) &&
                   !JVMTI(GetLocalDouble, r->thread, r->depth, DOUBLE_SLOT, &precise) &&
                   !JVMTI(GetLocalObject, r->thread, r->depth, OBJECT_SLOT, &array);
    EXPECT(is_read, "get-local-reads-value", "a parameter cannot be read");
    if (writes[r->index]) return;
    EXPECT(number >= 1 && number <= 4 && wide == number && single == number && precise == number,
           "hunt-local-holds-value", "a primitive parameter has the wrong value");
    EXPECT(array, "hunt-local-holds-value", "an object reads as NULL");
    JNI(GetIntArrayRegion, array, 0, 1, &element);
    EXPECT(element == number || writes[r->index], "hunt-local-holds-value", "an object is another");
}

// No other actor writes locals.
void check_rewrite(Round *r) {
    writes[r->index]++;
    jlong written = 0x1234567800 + below(100), wide = 0;
    jint before = 0, after = 0;
    if (JVMTI(GetLocalInt, r->thread, r->depth, INT_SLOT, &before) ||
        JVMTI(SetLocalLong, r->thread, r->depth, LONG_SLOT, written) ||
        JVMTI(GetLocalLong, r->thread, r->depth, LONG_SLOT, &wide) ||
        JVMTI(GetLocalInt, r->thread, r->depth, INT_SLOT, &after))
        return;
    EXPECT(wide == written, "hunt-local-holds-value", "a write is not read back");
    EXPECT(after == before, "hunt-local-holds-value", "a write changes another local");
}

// The picked frame is that of HuntWork.outer, so its caller has yet to read its variable.
void write_mark(Round *r) {
    if (pick_frame(r, r->depth + 1) && pick_local(r, 'I', "mark") &&
        !JVMTI(SetLocalInt, r->thread, r->depth, r->slot, MARK))
        is_marked[r->index] = true;
}

void check_mark(Round *r) {
    bool was_marked = atomic_exchange(&is_marked[r->index], false);
    EXPECT(r->lap.sum < 0 || r->lap.mark == (was_marked ? MARK : 0), "hunt-local-holds-value",
           "the frame does not see what was written");
}

// Only one actor writes the storage of this lasting thread.
void check_storage(Round *r) {
    static void *stored[OUTSIDER + 1];
    void *found = NULL, *next = (char *)stored + below(sizeof stored);
    if (JVMTI(GetThreadLocalStorage, r->thread, &found)) return;
    void *last = stored[r->index];
    if (!JVMTI(SetThreadLocalStorage, r->thread, next)) stored[r->index] = next;
    EXPECT(found == last, "storage-keeps-value", "the storage has lost its value");
}

// `data` has a tag, and how often it was met.
static jint JNICALL count_tagged(jlong class_tag UNUSED, jlong size UNUSED, jlong *tag,
                                 jint length UNUSED, void *data) {
    ((jlong *)data)[1] += *tag == *(jlong *)data;
    return 0;
}

void check_tags(Round *r) {
    static _Atomic jlong last_tag = 1LL << 40;
    jlong search[2] = {++last_tag}, tag = 0;
    jvmtiHeapCallbacks table = {.heap_iteration_callback = count_tagged};
    jobject *found = NULL;
    jint count = 0;
    if (ENV(SetTag, r->object, *search)) return;
    if (ENV(IterateThroughHeap, JVMTI_HEAP_FILTER_UNTAGGED, NULL, &table, search)) return;
    EXPECT(search[1] == 1, "iterate-reports-each-object", "a tagged object is not reported once");
    if (ENV(GetTag, r->object, &tag) || ENV(GetObjectsWithTags, 1, search, &count, &found, NULL))
        return;
    bool is_found = count == 1 && JNI(IsSameObject, *found, r->object);
    ENV(Deallocate, (unsigned char *)found);
    EXPECT(tag == *search, "tags-are-kept", "an object has lost its tag");
    EXPECT(is_found, "objects-with-tags", "a tagged object is not found once");
}

// Only this instruction changes the work class.
void check_redefinition(Round *r) {
    jvmtiError error = JVMTI(RedefineClasses, 1, &r->definition);
    free_definition(r);
    if (error || !await_whole_lap(r)) return;
    EXPECT(editions[r->index] == r->edition || !editions[r->index], "replace-installs-new-code",
           "a new call runs an old version");
}

void note_edition(Round *r) {
    editions[r->index] = r->lap.sum < 0 || reshaped[r->index] ? 0 : r->lap.edition;
}

// A stop can land while the VM links the work class, and that error then stays.
void check_result(Round *r, int may_be_stopped) {
    if (r->lap.keeps_lock) reshaped[r->index] = false;
    EXPECT(!r->lap.keeps_lock, "frame-left-releases-monitors", "a lap ends with a monitor held");
    if (writes[r->index] || r->lap.sum == DISTURBED) return;
    EXPECT(r->lap.sum != FAILED || may_be_stopped, "hunt-watching-changes-nothing",
           "the work throws an exception");
    EXPECT(r->lap.sum == RIGHT_SUM || r->lap.sum == FAILED, "hunt-watching-changes-nothing",
           "the work computes another result");
}
