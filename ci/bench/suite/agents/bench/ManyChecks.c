#include "support/gate.h"

ON_LOAD {
}
