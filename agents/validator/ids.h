// The rules for method and field ids.
#pragma once

#include <stdarg.h>

#include "references.h"

typedef enum { VIRTUAL_CALL, NONVIRTUAL_CALL, STATIC_CALL, CONSTRUCTOR_CALL } CallStyle;

// What a function of the family Call<Type>Method or NewObject was given. `result` is the first
// character of a descriptor, and L for any reference.
typedef struct {
    CallStyle style;
    char result;
    jobject receiver;
    jclass class;
    jmethodID method;
    va_list *list; // the arguments are in one of these two
    const jvalue *array;
} Invocation;

void check_invocation(AgentCall *call, Invocation invocation);
// Whether the method can still be used.
void check_method(AgentCall *call, jmethodID method);
// `holder` is the object, or the class of a static field. `type` is 0 for any.
void check_field(AgentCall *call, jobject holder, jfieldID field, bool is_static, char type);

// An id that JNI has looked up. It may be NULL.
void gives_method(AgentCall *call, jmethodID method);
void gives_field(AgentCall *call, jclass class, jfieldID field);
// A field id that has come without its class.
void gives_bare_field(jfieldID field);
