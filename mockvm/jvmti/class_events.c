#include "jvmti/class_events.h"

#include "jvmti/events.h"
#include "jvmti/functions.h"
#include "runtime/modules.h"

static void offer_to(Env *env, Thread *self, Transformation *class_file) {
    jint length = 0;
    unsigned char *replacement = NULL;
    Delivery to;
    delivery_begin(&to, self, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK);
    jclass redefined =
        class_file->redefined ? new_local(self, class_file->redefined->mirror) : NULL;
    jobject loader = new_local(self, class_file->loader->object);
    jobject domain = new_local(self, class_file->domain);
    DELIVER(&to, env, ClassFileLoadHook, to.jni, redefined, loader, class_file->name, domain,
            (jint)class_file->bytes.length, class_file->bytes.data, &length, &replacement);
    if (!replacement) return;
    env->hooks_used |= EVENT_BIT(JVMTI_EVENT_CLASS_FILE_LOAD_HOOK);

    Bytes copy = {0};
    if (length > 0) bytes_add(&copy, replacement, length);
    if (env->retransformation_capable && !class_file->retransform_base.data)
        class_file->retransform_base = class_file->bytes;
    else
        bytes_clear(&class_file->bytes);
    class_file->bytes = copy;
    free(replacement);
    module_note_transformed(class_file->loader, class_file->name);
}

static void offer_to_all(bool capable, Thread *self, Transformation *class_file) {
    FOR_EACH_LISTENER(env, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, self) {
        if (env->retransformation_capable == capable) offer_to(env, self, class_file);
    }
}

void send_class_file_load_hook(Thread *self, Transformation *class_file, bool is_retransformation) {
    if (!is_retransformation) offer_to_all(false, self, class_file);
    offer_to_all(true, self, class_file);
}

static void on_class_file_load(Context *context, Transformation *class_file) {
    send_class_file_load_hook(thread_of_context(context), class_file, false);
}

static void on_class_load(Context *context, Class *class) {
    Thread *self = thread_of_context(context);
    FOR_EACH_LISTENER(env, JVMTI_EVENT_CLASS_LOAD, self) {
        Delivery to;
        delivery_begin(&to, self, JVMTI_EVENT_CLASS_LOAD);
        jclass klass = new_local(self, class->mirror);
        DELIVER(&to, env, ClassLoad, to.jni, to.thread, klass);
    }
}

static void on_class_prepare(Context *context, Class *class) {
    Thread *self = thread_of_context(context);
    FOR_EACH_LISTENER(env, JVMTI_EVENT_CLASS_PREPARE, self) {
        Delivery to;
        delivery_begin(&to, self, JVMTI_EVENT_CLASS_PREPARE);
        jclass klass = new_local(self, class->mirror);
        DELIVER(&to, env, ClassPrepare, to.jni, to.thread, klass);
    }
}

static void listen_to_classes(void) {
    vm_events.class_file_load =
        event_wanted(JVMTI_EVENT_CLASS_FILE_LOAD_HOOK) ? on_class_file_load : NULL;
    vm_events.class_load = event_wanted(JVMTI_EVENT_CLASS_LOAD) ? on_class_load : NULL;
    vm_events.class_prepare = event_wanted(JVMTI_EVENT_CLASS_PREPARE) ? on_class_prepare : NULL;
}

const Group class_events_group = {.listen = listen_to_classes};
