// The names of errors and events, as jvmti.h spells them. NULL for a number that is none.
#pragma once

const char *error_name(int error);
const char *event_name(int event);
