// A call site while its class is being written: what call_sites.c and the bootstraps share.
#pragma once

#include "classfile/writer.h"

// The static method that stands for the site.
#define SITE_METHOD "call$site"

typedef struct {
    const ClassFile *host;
    Symbol name, descriptor; // of the instruction
    const BootstrapMethod *bootstrap;
    Symbol class_name; // of the class that is being written
    ClassWriter *writer;
} Site;

// Writes SITE_METHOD and whatever it needs. False if the bootstrap method's arguments are not
// those that javac gives. Types that do not fit each other are left to the verifier.
typedef bool Bootstrap(const Site *site);

// site_lambda.c
Bootstrap write_lambda, write_alternative_lambda;
// site_expressions.c
Bootstrap write_concatenation, write_plain_concatenation, write_record_method, write_type_switch,
    write_enum_switch;

// A constant with no tag if there is no such argument.
static inline const Constant *bootstrap_argument(const ClassFile *file,
                                                 const BootstrapMethod *bootstrap, uint32_t index) {
    return &file->constants[index < bootstrap->argument_count ? bootstrap->arguments[index] : 0];
}

// NULL unless the argument is there and has this tag.
static inline const Constant *site_argument(const Site *site, uint32_t index, ConstantTag tag) {
    const Constant *argument = bootstrap_argument(site->host, site->bootstrap, index);
    return argument->tag == tag ? argument : NULL;
}

static inline Symbol member_class_name(const ClassFile *file, const Constant *member) {
    return file->constants[member->first].text;
}

static inline void add_site_method(const Site *site, uint16_t max_stack) {
    writer_add_method(site->writer, ACC_PRIVATE | ACC_STATIC, SITE_METHOD, site->descriptor,
                      max_stack, descriptor_parameter_slots(site->descriptor));
}

// site_conversions.c: casts, boxes, unboxes or widens the top of the stack. Each type is where a
// field type starts.
void emit_conversion(ClassWriter *writer, const char *from, const char *to);
