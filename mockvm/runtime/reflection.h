// The objects of java.lang.reflect.
#pragma once

#include "runtime/class.h"

#define METHOD_CLASS "java/lang/reflect/Method"
#define CONSTRUCTOR_CLASS "java/lang/reflect/Constructor"
#define FIELD_CLASS "java/lang/reflect/Field"

// A fresh Method or Constructor, or Field. They may run Java code, and fail by throwing.
Object *reflect_method(Context *context, Method *method);
Object *reflect_field(Context *context, Field *field);
// NULL if the object is not of that kind.
Method *reflected_method(Object *object);
Field *reflected_field(Object *object);
