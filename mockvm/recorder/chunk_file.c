// A reader wants the last chunk to end exactly where the file does. So the file grows in large
// steps, and the room that is left is one filler record. A record is added by a single write, which
// puts it and the head of a shorter filler over the head of the old one.
#include "recorder/chunk_file.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "recorder/encoding.h"
#include "recorder/schema.h"
#include "sched/clock.h"
#include "util/report.h"

enum {
    MAJOR_VERSION = 2,
    MINOR_VERSION = 1,
    HEADER_SIZE = 68,
    COMPRESSED_NUMBERS = 1,
    TICKS_PER_SECOND = 1000000000,
    FILLER_HEAD_SIZE = RECORD_SIZE_BYTES + 6,
    GROWTH = 256 * 1024,
};

static const char *name;
static int file;
static pid_t owner;
static atomic_bool is_open;
// Only exit comes here without the baton: any pthread may call it.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int64_t limit, used, size;
static int failure; // the errno of the first call that failed

static struct {
    int64_t position, last_checkpoint;
    int64_t start_time, end_time, stated_end_time;
} chunk;

static void write_at(int64_t position, const Bytes *bytes) {
    for (size_t done = 0; done < bytes->length && !failure;) {
        ssize_t count = pwrite(file, bytes->data + done, bytes->length - done, position + done);
        if (count >= 0) done += count;
        if (count < 0 && errno != EINTR) failure = errno;
    }
}

static void put_u8(Bytes *out, int64_t value) {
    bytes_add_u4(out, (uint64_t)value >> 32);
    bytes_add_u4(out, (uint32_t)value);
}

static void put_header(Bytes *out, int64_t chunk_size) {
    bytes_add(out, "FLR", sizeof "FLR");
    bytes_add_u2(out, MAJOR_VERSION);
    bytes_add_u2(out, MINOR_VERSION);
    put_u8(out, chunk_size);
    put_u8(out, chunk.last_checkpoint - chunk.position);
    put_u8(out, HEADER_SIZE); // where the metadata is
    put_u8(out, CLOCK_START_MILLIS * NANOS_PER_MILLI + chunk.start_time);
    put_u8(out, chunk.end_time - chunk.start_time);
    put_u8(out, chunk.start_time);
    put_u8(out, TICKS_PER_SECOND);
    // Its first byte, 0, says that the chunk is finished. A reader would wait for any other.
    bytes_add_u4(out, COMPRESSED_NUMBERS);
}

static void write_header(void) {
    Bytes header = {0};
    put_header(&header, size - chunk.position);
    write_at(chunk.position, &header);
    bytes_clear(&header);
    chunk.stated_end_time = chunk.end_time;
}

// `link` leads back to the checkpoint before, and is 0 in the first.
static size_t begin_checkpoint(Bytes *out, int64_t time, int64_t link, int pool_count) {
    size_t record = begin_record(out, TYPE_CHECKPOINT);
    put_number(out, time);
    put_number(out, 0); // the duration
    put_number(out, link);
    bytes_add_u1(out, 0); // of no special kind
    put_number(out, pool_count);
    return record;
}

// A filler is an empty checkpoint that nothing links to.
static void put_filler_head(Bytes *out, int64_t filler_size) {
    set_record_size(out, begin_checkpoint(out, 0, 0, 0), filler_size);
}

static void grow(size_t wanted) {
    size_t room = wanted + GROWTH;
    Bytes filler = {must_calloc(room, 1), 0, room};
    put_filler_head(&filler, room);
    filler.length = room;
    write_at(size, &filler);
    bytes_clear(&filler);
    if (failure) return;
    size += room;
    write_header();
}

// Ends the chunk and the file at the last record.
static void trim(void) {
    if (ftruncate(file, used) != 0 && !failure) failure = errno;
    size = used;
    if (used > chunk.position) write_header();
}

static void append(const Bytes *records) {
    int64_t end = used + (int64_t)records->length;
    if (end + FILLER_HEAD_SIZE > size) grow(records->length);
    if (failure) return;
    static Bytes out;
    out.length = 0;
    bytes_add(&out, records->data, records->length);
    put_filler_head(&out, size - end);
    write_at(used, &out);
    if (!failure) used = end;
}

static void close_file(void) {
    failure = 0;
    trim();
    close(file);
    is_open = false;
}

static void close_at_exit(void) {
    // An agent may have forked.
    if (getpid() != owner) return;
    pthread_mutex_lock(&lock);
    if (is_open) close_file();
    pthread_mutex_unlock(&lock);
}

// If true, `end_change` must follow.
static bool begin_change(void) {
    pthread_mutex_lock(&lock);
    if (!is_open) {
        pthread_mutex_unlock(&lock);
        return false;
    }
    chunk.end_time = clock_now();
    return true;
}

static void end_change(void) {
    int error = failure;
    bool must_end = error || used >= limit;
    if (must_end) close_file();
    pthread_mutex_unlock(&lock);
    if (must_end) {
        report("the recording %s ends here: %s", name,
               error ? strerror(error) : "it has reached its maxsize");
    }
}

void chunk_begin(void) {
    if (!begin_change()) return;
    trim();
    __typeof__(chunk) ended = chunk;
    Bytes records = {0}, whole = {0};
    put_metadata(&records);
    size_t checkpoint = begin_checkpoint(&records, chunk.end_time, 0, 0);
    end_record(&records, checkpoint);
    chunk.position = used;
    chunk.last_checkpoint = used + HEADER_SIZE + (int64_t)checkpoint;
    chunk.start_time = chunk.end_time;
    put_header(&whole, HEADER_SIZE + (int64_t)records.length);
    bytes_add(&whole, records.data, records.length);
    write_at(used, &whole);
    if (failure) {
        chunk = ended;
    } else {
        size = used += (int64_t)whole.length;
    }
    bytes_clear(&records);
    bytes_clear(&whole);
    end_change();
}

void chunk_add_constants(const Bytes *pools, int count) {
    if (!begin_change()) return;
    int64_t position = used;
    Bytes out = {0};
    size_t record = begin_checkpoint(&out, chunk.end_time, chunk.last_checkpoint - used, count);
    bytes_add(&out, pools->data, pools->length);
    end_record(&out, record);
    append(&out);
    bytes_clear(&out);
    if (!failure) chunk.last_checkpoint = position;
    write_header();
    end_change();
}

void chunk_add_event(const Bytes *record) {
    if (!begin_change()) return;
    append(record);
    if (chunk.end_time - chunk.stated_end_time >= NANOS_PER_MILLI) write_header();
    end_change();
}

// Why the open file cannot take a recording, or NULL.
static const char *take_over_file(void) {
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) return "it is not a regular file";
    if (flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return "another process is recording to it";
    return ftruncate(file, 0) == 0 ? NULL : strerror(errno);
}

bool chunk_file_open(const char *path, uint64_t size_limit) {
    file = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666);
    const char *refusal = file < 0 ? strerror(errno) : take_over_file();
    if (refusal) {
        report("cannot write the recording %s: %s", path, refusal);
        if (file >= 0) close(file);
        return false;
    }
    name = path;
    limit = (int64_t)size_limit;
    owner = getpid();
    atexit(close_at_exit);
    is_open = true;
    return true;
}

bool chunk_file_is_open(void) {
    return is_open;
}
