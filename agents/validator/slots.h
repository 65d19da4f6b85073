// X(slot) for each slot of a table, to make a function for each. The slots are counted in octal.
#pragma once

// clang-format off
#define TIMES_8(X, high) \
    X(high##0) X(high##1) X(high##2) X(high##3) X(high##4) X(high##5) X(high##6) X(high##7)
#define TIMES_16(X) TIMES_8(X, 00) TIMES_8(X, 01)
#define TIMES_64(X, high) \
    TIMES_8(X, high##0) TIMES_8(X, high##1) TIMES_8(X, high##2) TIMES_8(X, high##3) \
    TIMES_8(X, high##4) TIMES_8(X, high##5) TIMES_8(X, high##6) TIMES_8(X, high##7)
#define TIMES_256(X) TIMES_64(X, 00) TIMES_64(X, 01) TIMES_64(X, 02) TIMES_64(X, 03)
