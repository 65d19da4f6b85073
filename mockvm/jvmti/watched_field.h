// What other function groups need of field watches.
#pragma once

#include "runtime/class.h"

// Clears the watches of every environment on the fields that the class declares.
void watches_clear_class(const Class *class);
