// The native methods for floating-point numbers: their functions, bits and decimal forms.
#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>

#include "runtime/intrinsic_arguments.h"
#include "runtime/strings.h"

#define MATH_FUNCTION(name)                                               \
    static Value math_##name(UNUSED Context *context, Value *arguments) { \
        return DOUBLE_VALUE(name(arguments[0].d));                        \
    }

MATH_FUNCTION(sqrt)
MATH_FUNCTION(sin)
MATH_FUNCTION(cos)
MATH_FUNCTION(tan)
MATH_FUNCTION(exp)
MATH_FUNCTION(log)
MATH_FUNCTION(floor)
MATH_FUNCTION(ceil)
MATH_FUNCTION(rint)

// Java permits an error of one unit in the last place. glibc's log10 and cbrt for doubles exceed
// it.
static Value math_log10(UNUSED Context *context, Value *arguments) {
    return DOUBLE_VALUE((double)log10l(arguments[0].d));
}

static Value math_cbrt(UNUSED Context *context, Value *arguments) {
    return DOUBLE_VALUE((double)cbrtl(arguments[0].d));
}

static Value math_atan2(UNUSED Context *context, Value *arguments) {
    return DOUBLE_VALUE(atan2(arguments[0].d, arguments[2].d));
}

static Value math_hypot(UNUSED Context *context, Value *arguments) {
    return DOUBLE_VALUE(hypot(arguments[0].d, arguments[2].d));
}

static Value math_pow(UNUSED Context *context, Value *arguments) {
    double base = arguments[0].d, exponent = arguments[2].d;
    // C gives 1 here.
    if (fabs(base) == 1 && !isfinite(exponent)) return DOUBLE_VALUE(NAN);
    return DOUBLE_VALUE(pow(base, exponent));
}

// A Value is a union, so the caller reads the same bits as the other type.
static Value same_bits(UNUSED Context *context, Value *arguments) {
    return arguments[0];
}

// An agent or an embedder may have chosen a locale with a decimal comma.
static locale_t use_c_locale(void) {
    static locale_t c_locale;
    if (!c_locale) c_locale = newlocale(LC_ALL_MASK, "C", NULL);
    return uselocale(c_locale);
}

static double read_decimal(const char *text, bool is_float) {
    return is_float ? strtof(text, NULL) : strtod(text, NULL);
}

static Value shortest_decimal(UNUSED Context *context, Value *arguments) {
    double value = arguments[0].d;
    char text[sizeof "-1.2345678901234567e-308"];
    locale_t previous = use_c_locale();
    for (int decimals = 1; decimals < DBL_DECIMAL_DIG; decimals++) {
        snprintf(text, sizeof text, "%.*e", decimals, value);
        if (read_decimal(text, arguments[2].i) == value) break;
    }
    uselocale(previous);
    return REF_VALUE(string_from_text(text));
}

static Value parse_decimal(Context *context, Value *arguments) {
    char *text = require_text(context, arguments[0]);
    if (!text) return VOID_VALUE;
    locale_t previous = use_c_locale();
    double value = read_decimal(text, arguments[1].i);
    uselocale(previous);
    free(text);
    return DOUBLE_VALUE(value);
}

const IntrinsicEntry number_intrinsics[] = {
    {"java/lang/Math", "sqrt", math_sqrt},
    {"java/lang/Math", "pow", math_pow},
    {"java/lang/Math", "sin", math_sin},
    {"java/lang/Math", "cos", math_cos},
    {"java/lang/Math", "tan", math_tan},
    {"java/lang/Math", "atan2", math_atan2},
    {"java/lang/Math", "exp", math_exp},
    {"java/lang/Math", "log", math_log},
    {"java/lang/Math", "log10", math_log10},
    {"java/lang/Math", "cbrt", math_cbrt},
    {"java/lang/Math", "hypot", math_hypot},
    {"java/lang/Math", "floor", math_floor},
    {"java/lang/Math", "ceil", math_ceil},
    {"java/lang/Math", "rint", math_rint},
    {"java/lang/Double", "doubleToRawLongBits", same_bits},
    {"java/lang/Double", "longBitsToDouble", same_bits},
    {"java/lang/Float", "floatToRawIntBits", same_bits},
    {"java/lang/Float", "intBitsToFloat", same_bits},
    {"jdk/internal/vm/VM", "shortestDecimal", shortest_decimal},
    {"jdk/internal/vm/VM", "parseDecimal", parse_decimal},
    {0},
};
