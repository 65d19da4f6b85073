// The objects of java.lang.reflect.
#pragma once

#include "runtime/class.h"

// A fresh Method or Constructor, or Field. They may run Java code, and fail by throwing.
Object *reflect_method(Context *context, Method *method);
Object *reflect_field(Context *context, Field *field);
// NULL if the object is not of that kind.
Method *reflected_method(Context *context, Object *object);
Field *reflected_field(Context *context, Object *object);
