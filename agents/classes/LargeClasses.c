#include "classes/class_set.h"

ON_LOAD {
    use_class_sets();
}
