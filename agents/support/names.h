// Symbolic names, free of addresses and ids. If a look-up fails, the name says so: "<ERROR>".
#ifndef SUPPORT_NAMES_H
#define SUPPORT_NAMES_H

#include <jvmti.h>
#include <stdbool.h>

#include "support/text.h"

// "THREAD_NOT_ALIVE"
Text error_name(jvmtiError error);
// "can_suspend can_tag_objects" in the order of the structure, or "none"
Text capability_names(const jvmtiCapabilities *capabilities);
// "ALIVE WAITING WAITING_INDEFINITELY PARKED SUSPENDED", or "0"; no vendor or reserved bits
Text state_names(jint state);
// "true" or "false"
const char *truth(bool value);

// "java/lang/String"; arrays and primitives keep their signature
Text class_name(jclass klass);
// "inner"
Text method_name(jmethodID method);
// "gate/Target.inner"
Text qualified_method_name(JNIEnv *jni, jmethodID method);
// The thread's role: its name, "carrier", "unnamed" or "null"
Text thread_name(JNIEnv *jni, jthread thread);
// "null", a string's text, a thread's role, "class X" for a class, the label of a gate.Named,
// else the name of the object's class. Runs no Java code, so a callback may use it.
Text object_name(JNIEnv *jni, jobject object);
// The characters of a string, or "null"
Text string_text(JNIEnv *jni, jstring string);

#endif
