// The native half of gate.Trace: logs the eight events of execution, for the methods of classes
// whose name contains "$Traced". An entry names its place as method@location:
//
//     step sum@0            entry sum@0           throw boom thrower@3 to catcher@4
//     break sum@2           exit sum@3 5          catch boom catcher@4
//     read Box.i of box get@1                     write Box.i of box put@2 I 5
//
// A native method has no location. An entry ends in "on NAME" if its thread is not named "target",
// and says so if its thread is not the current one or its method is not in the top frame.
#ifndef SUPPORT_TRACE_H
#define SUPPORT_TRACE_H

#include <jvmti.h>
#include <stdbool.h>

#include "support/event_log.h"

extern EventLog trace_log;

// If set, runs in the callback after each entry is logged.
extern void (*after_traced_event)(jvmtiEvent event, jmethodID method, jlocation location);

// Call in ON_LOAD, after NEED or WANT for the events. gate.Trace leaves out the checks of an event
// that the VM refused to WANT, and ignores requests to enable it or to set its breakpoints or
// watches.
void use_trace(void);

// Gives a further environment the same callbacks. Its entries begin with "second".
bool trace_second_environment(jvmtiEnv *env);

// A field that the class declares; NULL, with the scope blocked, if none.
jfieldID find_declared_field(jclass klass, const char *name);

// The parts of an entry, for callbacks that write their own.
// "sum@3", or only the name of a native method
Text place_name(jmethodID method, jlocation location);
Text field_name(jclass klass, jfieldID field);
// `type` is the first letter of a descriptor, such as result_type gives for a method.
Text value_text(JNIEnv *jni, char type, jvalue value);
char result_type(jmethodID method);
// Of the calling thread. The method is NULL if it has no frame.
jvmtiFrameInfo top_frame(void);

#endif
