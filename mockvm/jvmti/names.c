#include "jvmti/names.h"

#include "jvmti/environment.h"

const char *error_name(int error) {
    switch (error) {
#define ERROR(name, ...) \
    case JVMTI_ERROR_##name: return "JVMTI_ERROR_" #name;
#include "model/errors.def"
#undef ERROR
    default: return NULL;
    }
}

const char *event_name(int event) {
    switch (event) {
#define EVENT(number, ...) \
    case number: return #number;
#include "jvmti/events.def"
#undef EVENT
    default: return NULL;
    }
}
