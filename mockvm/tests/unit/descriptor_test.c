#include "classfile/descriptor.h"

#include "check.h"

static void check_forms(bool (*is_legal)(const char *), const char *texts, bool expected) {
    char *copy = must_strdup(texts), *rest = copy;
    for (const char *text; (text = strsep(&rest, " "));) {
        CHECK_THAT(is_legal(text) == expected, "\"%s\" is %s", text,
                   expected ? "refused" : "accepted");
    }
    free(copy);
}

static void test_forms(void) {
    check_forms(is_field_descriptor, "Z B C S I J F D La; La/b$c; [[J [La; La)b;", true);
    check_forms(is_field_descriptor, " V [V [ II L L; La La;I L/a; La/; La//b; La.b; L[I; ()V",
                false);
    check_forms(is_method_descriptor, "()V (IJ)D ([La;La)b;)[I", true);
    check_forms(is_method_descriptor, " ( () )V (V)V (I (La)V ()VV ()II I", false);
    check_forms(is_class_name, "a a/b I [I [[La/b;", true);
    check_forms(is_class_name, " a.b a/ /a a//b a; a[ [a [V La;", false);
}

static void test_dimension_limit(void) {
    char type[MAX_DIMENSIONS + 3] = "";
    memset(type, '[', MAX_DIMENSIONS + 1);
    type[MAX_DIMENSIONS + 1] = 'I';
    CHECK(!is_field_descriptor(type) && is_field_descriptor(type + 1));
}

static void test_parts(void) {
    const char *descriptor = "(J[DLa)b;Z)[La;";
    CHECK(descriptor_parameter_slots(descriptor) == 5);
    CHECK_TEXT(descriptor_result(descriptor), "[La;");
    CHECK_TEXT(descriptor_class_name(descriptor + 2), "[D");
    CHECK_TEXT(descriptor_class_name(descriptor + 4), "a)b");
    CHECK(kind_of('Z') == KIND_INT && kind_of('[') == KIND_REFERENCE && kind_of('V') == KIND_NONE);
}

int main(void) {
    test_forms();
    test_dimension_limit();
    test_parts();
    return 0;
}
