// Finding a program's main method, and running it.
#pragma once

#include <jni.h>
#include <stdbool.h>

// Both are false after a message, or with an exception pending that detaching reports.
bool run_class(JNIEnv *env, const char *name, char **arguments, int count);
// The file must be the class path.
bool run_jar(JNIEnv *env, const char *file, char **arguments, int count);
