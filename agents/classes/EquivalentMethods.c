#include "classes/replacer.h"

NATIVE(void, EquivalentMethods_askAboutFrameOf, jclass type) {
    jvmtiFrameInfo frame;
    jboolean obsolete = UNSET;
    if (find_frames_of(jni, NULL, type, &frame, 1))
        CHECK("IsMethodObsolete", JVMTI(IsMethodObsolete, frame.method, &obsolete), "%s",
              boolean_name(obsolete));
}

ON_LOAD {
    use_replacer();
}
