#include "runtime/call_sites.h"

#include "runtime/exceptions.h"
#include "runtime/loader.h"
#include "runtime/members.h"
#include "runtime/site.h"

typedef struct {
    const char *class_name, *method_name;
    const char *purpose; // for the name of the site's class
    Bootstrap *write;
} KnownBootstrap;

static const KnownBootstrap known_bootstraps[] = {
    {"java/lang/invoke/LambdaMetafactory", "metafactory", "Lambda", write_lambda},
    {"java/lang/invoke/LambdaMetafactory", "altMetafactory", "Lambda", write_alternative_lambda},
    {"java/lang/invoke/StringConcatFactory", "makeConcatWithConstants", "Concat",
     write_concatenation},
    {"java/lang/invoke/StringConcatFactory", "makeConcat", "Concat", write_plain_concatenation},
    {"java/lang/runtime/ObjectMethods", "bootstrap", "Record", write_record_method},
    {"java/lang/runtime/SwitchBootstraps", "typeSwitch", "TypeSwitch", write_type_switch},
    {"java/lang/runtime/SwitchBootstraps", "enumSwitch", "EnumSwitch", write_enum_switch},
};

static const KnownBootstrap *find_bootstrap(Context *context, const ClassFile *host,
                                            const BootstrapMethod *bootstrap) {
    const Constant *method = &host->constants[host->constants[bootstrap->handle].second];
    Symbol class_name = member_class_name(host, method);
    for (size_t i = 0; i < COUNT_OF(known_bootstraps); i++) {
        const KnownBootstrap *known = &known_bootstraps[i];
        if (!strcmp(known->method_name, method->name) && !strcmp(known->class_name, class_name))
            return known;
    }
    throw_new(context, "java/lang/BootstrapMethodError",
              "this VM does not have the bootstrap method %s.%s",
              symbol_replacing(class_name, '/', '.'), method->name);
    return NULL;
}

static Class *define_site_class(Context *context, Loader *loader, const Site *site,
                                const KnownBootstrap *known) {
    Bytes file = {0};
    Class *class = NULL;
    if (known->write(site) && writer_finish(site->writer, ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC,
                                            site->class_name, &file)) {
        class = define_hidden_class(context, loader, file.data, file.length);
    } else {
        throw_new(context, "java/lang/BootstrapMethodError",
                  "this VM cannot link %s%s through %s with these arguments", site->name,
                  site->descriptor, known->method_name);
    }
    bytes_clear(&file);
    return class;
}

Method *link_call_site(Context *context, Version *version, uint16_t index) {
    const ClassFile *host = version->file;
    const Constant *constant = &host->constants[index];
    const BootstrapMethod *bootstrap = &host->bootstraps[constant->first];
    const KnownBootstrap *known = find_bootstrap(context, host, bootstrap);
    if (!known) return NULL;
    ClassWriter writer = {0};
    Site site = {
        .host = host,
        .name = constant->name,
        .descriptor = constant->descriptor,
        .bootstrap = bootstrap,
        .class_name = symbol_format("%s$$%s", host->name, known->purpose),
        .writer = &writer,
    };
    Class *class = define_site_class(context, version->class->loader, &site, known);
    writer_clear(&writer);
    if (!class) return NULL;
    class->host = version->class;
    vector_push(&class->host->guests, class);
    if (!initialize_class(context, class)) return NULL;
    return declared_method(class, symbol(SITE_METHOD), site.descriptor);
}
