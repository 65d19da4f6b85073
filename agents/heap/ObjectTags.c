#include "support/gate.h"
#include "support/heap_labels.h"

#define WIDE 0x1122334455667788LL
// Differs from WIDE only above the low 32 bits.
#define TWIN (-0x6EDDCCBBAA998878LL)

static void check_tag(const char *id, jvmtiEnv *env, jobject object) {
    jlong tag = 1;
    CHECK(id, CALL(env, GetTag, object, &tag), "%llx", (long long)tag);
}

static Text found_text(JNIEnv *jni, jint count, jobject *objects, jlong *tags) {
    forget_sightings();
    for (jint i = 0; i < count; i++) {
        sighted("found", "%s=%s", objects ? object_name(jni, objects[i]).s : "?",
                tags ? text("%llx", (long long)tags[i]).s : "?");
    }
    return text("%d: %s", count, sightings("found").s);
}

static void check_search(JNIEnv *jni, const char *id, jint tag_count, bool wants_objects,
                         bool wants_tags) {
    const jlong wanted[] = {WIDE, 5, TWIN};
    jint count = -1;
    jobject *objects = NULL;
    jlong *tags = NULL;
    CHECK(ID("GetObjectsWithTags/%s", id),
          JVMTI(GetObjectsWithTags, tag_count, wanted, &count, wants_objects ? &objects : NULL,
                wants_tags ? &tags : NULL),
          "%s", found_text(jni, count, objects, tags).s);
    deallocate(objects);
    deallocate(tags);
}

static void check_second_environment(jobject object) {
    jvmtiEnv *second = new_environment();
    if (!second) return;
    if (add_for_checks("GetTag/other-environment", second, CAPABILITIES(.can_tag_objects = 1))) {
        check_tag("GetTag/other-environment", second, object);
        REQUIRE(CALL(second, SetTag, object, 9));
    }
    CALL(second, DisposeEnvironment);
    check_tag("GetTag/after-other-environment", jvmti, object);
}

static void check_sizes(JNIEnv *jni) {
    jlong small = 0, large = 0;
    if (!CHECK("GetObjectSize/empty-array", JVMTI(GetObjectSize, JNI(NewLongArray, 0), &small),
               "%s", small > 0 ? "positive" : "none"))
        return;
    CHECK("GetObjectSize/large-array", JVMTI(GetObjectSize, JNI(NewLongArray, 100000), &large),
          "%s",
          large > small + 700000 && large < small + 900000 ? "near its elements' size"
                                                           : "far from its elements' size");
}

// Sizes, hash codes and collections need no capability.
static void need_tags(void) {
    const char *functions[] = {"GetTag", "SetTag", "GetObjectsWithTags"};
    for (int i = 0; i < COUNT_OF(functions); i++)
        HOLDS(functions[i], .can_tag_objects = 1);
}

NATIVE(void, ObjectTags_check, jobject first, jobject second, jobject third) {
    IN_SEQUENCE("SetTag", "GetTag", "GetObjectsWithTags");
    IN_SEQUENCE("GetObjectHashCode");
    IN_SEQUENCE("GetObjectSize");
    need_tags();
    check_tag("GetTag/untagged", jvmti, first);
    CHECK_ERROR("SetTag/first", JVMTI(SetTag, first, 5));
    CHECK_ERROR("SetTag/again", JVMTI(SetTag, first, WIDE));
    CHECK_ERROR("SetTag/same-tag", JVMTI(SetTag, second, WIDE));
    CHECK_ERROR("SetTag/negative", JVMTI(SetTag, third, TWIN));
    jint hash = 0, later_hash = 1;
    CHECK_ERROR("GetObjectHashCode/first", JVMTI(GetObjectHashCode, first, &hash));
    CHECK_ERROR("ForceGarbageCollection", JVMTI(ForceGarbageCollection));
    CHECK("GetObjectHashCode/after-collection",
          JVMTI(GetObjectHashCode, JNI(NewLocalRef, first), &later_hash), "%s",
          hash == later_hash ? "same" : "changed");
    check_tag("GetTag/replaced", jvmti, first);
    check_tag("GetTag/negative", jvmti, third);
    check_second_environment(first);

    check_search(jni, "no-tags", 0, true, true);
    check_search(jni, "one-tag", 1, true, true);
    check_search(jni, "three-tags", 3, true, true);
    check_search(jni, "objects-only", 3, true, false);
    check_search(jni, "tags-only", 3, false, true);
    CHECK_ERROR("SetTag/zero", JVMTI(SetTag, first, 0));
    check_tag("GetTag/removed", jvmti, first);
    check_search(jni, "after-removal", 1, true, true);
    JVMTI(SetTag, second, 0);
    JVMTI(SetTag, third, 0);
    check_sizes(jni);
}

NATIVE(void, ObjectTags_checkErrors, jobject object) {
    jlong tag = WIDE;
    jint count;
    jvmtiEnv *bare = new_environment();
    if (!bare) return;
    CHECK_ERROR("GetTag/no-capability", CALL(bare, GetTag, object, &tag));
    CHECK_ERROR("SetTag/no-capability", CALL(bare, SetTag, object, WIDE));
    CHECK_ERROR("GetObjectsWithTags/no-capability",
                CALL(bare, GetObjectsWithTags, 1, &(jlong){WIDE}, &count, NULL, NULL));
    CALL(bare, DisposeEnvironment);
    need_tags();
    CHECK_ERROR("GetTag/null-object", JVMTI(GetTag, NULL, &tag));
    CHECK_ERROR("SetTag/null-object", JVMTI(SetTag, NULL, WIDE));
    CHECK_ERROR("GetObjectSize/null-object", JVMTI(GetObjectSize, NULL, &tag));
    CHECK_ERROR("GetObjectHashCode/null-object", JVMTI(GetObjectHashCode, NULL, &count));
    CHECK_ERROR("GetTag/null-result", JVMTI(GetTag, object, NULL));
    CHECK_ERROR("GetObjectSize/null-result", JVMTI(GetObjectSize, object, NULL));
    CHECK_ERROR("GetObjectHashCode/null-result", JVMTI(GetObjectHashCode, object, NULL));
    CHECK_ERROR("GetObjectsWithTags/null-result",
                JVMTI(GetObjectsWithTags, 1, &(jlong){WIDE}, NULL, NULL, NULL));
    CHECK_ERROR("GetObjectsWithTags/null-tags",
                JVMTI(GetObjectsWithTags, 1, NULL, &count, NULL, NULL));
    CHECK_ERROR("GetObjectsWithTags/negative-count",
                JVMTI(GetObjectsWithTags, -1, &(jlong){WIDE}, &count, NULL, NULL));
    CHECK_ERROR("GetObjectsWithTags/zero-tag",
                JVMTI(GetObjectsWithTags, 2, (jlong[]){WIDE, 0}, &count, NULL, NULL));
}

ON_LOAD {
    WANT(.can_tag_objects = 1);
}
