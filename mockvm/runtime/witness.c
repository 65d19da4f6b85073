#include "runtime/witness.h"

Witness vm_witness;
