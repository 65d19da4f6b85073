#include <errno.h>

#include "check.h"
#include "util/bytes.h"
#include "util/list.h"
#include "util/map.h"
#include "util/pool.h"
#include "util/random.h"
#include "util/symbol.h"
#include "util/vector.h"

static void test_map_agrees_with_an_array(void) {
    enum { KEYS = 500, STEPS = 50000 };
    static char keys[KEYS], values[STEPS];
    static void *model[KEYS];
    Map map = {0};
    Random random = {1};
    CHECK(!map_get(&map, keys) && !map_remove(&map, keys) && !map_next(&map, NULL));
    for (int step = 0; step < STEPS; step++) {
        uint32_t key = random_below(&random, KEYS);
        CHECK(map_get(&map, &keys[key]) == model[key]);
        if (random_below(&random, 3) == 0) {
            CHECK(map_remove(&map, &keys[key]) == model[key]);
            model[key] = NULL;
        } else {
            model[key] = &values[step];
            map_put(&map, &keys[key], model[key]);
        }
    }
    uint32_t visited = 0;
    FOR_EACH_ENTRY(entry, &map) {
        void **modelled = &model[(const char *)entry->key - keys];
        CHECK(entry->value == *modelled);
        *modelled = NULL;
        visited++;
    }
    CHECK(visited == map.count);
    for (int key = 0; key < KEYS; key++)
        CHECK(!model[key]);
    map_clear(&map);
    CHECK(map.count == 0 && !map_get(&map, keys));
}

static const char *spelling(const Vector *letters) {
    static char text[16];
    char *end = text;
    FOR_EACH(const char, letter, letters) *end++ = *letter;
    *end = '\0';
    return text;
}

static void test_vector_keeps_order(void) {
    static char letters[] = "abcdef";
    Vector vector = {0};
    CHECK(!vector_pop(&vector));
    for (char *letter = letters; *letter; letter++)
        vector_push(&vector, letter);
    vector_push(&vector, &letters[1]);
    CHECK_TEXT(spelling(&vector), "abcdefb");
    CHECK(vector_remove(&vector, &letters[1]));
    CHECK_TEXT(spelling(&vector), "abcdef");
    vector_remove_at(&vector, 2);
    CHECK(vector_pop(&vector) == &letters[5]);
    CHECK_TEXT(spelling(&vector), "abde");
    CHECK(vector_contains(&vector, &letters[4]) && !vector_contains(&vector, &letters[2]));
    CHECK(!vector_remove(&vector, &letters[2]));
    vector_clear(&vector);
    CHECK_TEXT(spelling(&vector), "");
}

static void test_list_is_a_queue(void) {
    Link links[5];
    List list = {0};
    for (int i = 0; i < 5; i++)
        list_append(&list, &links[i]);
    CHECK(list_length(&list) == 5);
    for (int i = 0; i < 5; i += 2)
        list_remove(&list, &links[i]);
    list_append(&list, &links[0]);
    CHECK(list_take(&list) == &links[1]);
    CHECK(list_take(&list) == &links[3]);
    CHECK(list_take(&list) == &links[0]);
    CHECK(!list_take(&list) && !list.last);
}

static void test_symbols_stay_unique_as_the_table_grows(void) {
    Symbol first = symbol("name 0");
    for (int i = 0; i < 20000; i++)
        CHECK(strtol(symbol_format("name %d", i) + 5, NULL, 10) == i);
    CHECK(symbol_of("name 0 and more", 6) == first);
    CHECK(symbol_replacing("/a/b/", '/', '.') == symbol(".a.b."));
    CHECK_TEXT(symbol(""), "");
}

static void test_bytes_are_big_endian(void) {
    Bytes bytes = {0};
    bytes_add(&bytes, NULL, 0);
    bytes_add_u1(&bytes, 0x01);
    bytes_add_u2(&bytes, 0x8203);
    bytes_add_u4(&bytes, 0xF4050607);
    CHECK(bytes.length == 7 && memcmp(bytes.data, "\x01\x82\x03\xF4\x05\x06\x07", 7) == 0);
    CHECK(read_u2(bytes.data + 1) == 0x8203 && read_u4(bytes.data + 3) == 0xF4050607);
    bytes_clear(&bytes);
}

static void test_only_regular_files_are_read(const char *program) {
    Bytes bytes = {0};
    bytes_add_u1(&bytes, '>');
    CHECK(!bytes_add_file(&bytes, ".") && errno == EISDIR);
    CHECK(!bytes_add_file(&bytes, "/dev/null") && errno == EINVAL);
    CHECK(!bytes_add_file(&bytes, "") && errno == ENOENT);
    CHECK(bytes_add_file(&bytes, program) && memcmp(bytes.data, ">\177ELF", 5) == 0);
    bytes_clear(&bytes);
}

// Recorded seeds would mean other runs if these changed.
static void test_random_is_splitmix64(void) {
    Random random = {0};
    CHECK(random_next(&random) == 0xE220A8397B1DCDAFU);
    CHECK(random_next(&random) == 0x6E789E6AA1B965F4U);
}

// Enough blocks to outgrow malloc's share, and several huge pages of the pool.
static void test_pool_keeps_blocks_apart_and_reuses_them(void) {
    enum { BLOCKS = 60000, SIZES = POOL_LARGEST_BLOCK / POOL_GRAIN + 2 };
    static uint8_t *blocks[BLOCKS];
    size_t used_at_first = 0;
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < BLOCKS; i++) {
            size_t size = (1 + i % SIZES) * POOL_GRAIN;
            blocks[i] = pool_take_zeroed(size);
            CHECK(blocks[i][0] == 0 && blocks[i][size - 1] == 0);
            memset(blocks[i], (uint8_t)i, size);
        }
        for (size_t i = 0; i < BLOCKS; i++) {
            size_t size = (1 + i % SIZES) * POOL_GRAIN;
            CHECK(blocks[i][0] == (uint8_t)i && blocks[i][size - 1] == (uint8_t)i);
            pool_give_back(blocks[i], size);
        }
        CHECK(pool.blocks_outside == 0 && (pool.used > 0) != POOL_IS_OFF);
        if (round == 0) used_at_first = pool.used;
    }
    CHECK(pool.used <= used_at_first * 3 / 2);
}

int main(UNUSED int count, char **arguments) {
    test_map_agrees_with_an_array();
    test_pool_keeps_blocks_apart_and_reuses_them();
    test_vector_keeps_order();
    test_list_is_a_queue();
    test_symbols_stay_unique_as_the_table_grows();
    test_bytes_are_big_endian();
    test_only_regular_files_are_read(arguments[0]);
    test_random_is_splitmix64();
    return 0;
}
