// -XX:FailAllocation: makes one allocation of JVMTI memory fail.
#pragma once

void fail_an_allocation(void);
void report_unreached_allocation(void);
