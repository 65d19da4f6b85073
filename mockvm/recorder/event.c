#include "recorder/event.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "recorder/chunk_file.h"
#include "recorder/constants.h"
#include "recorder/encoding.h"

// A longer line is cut.
#define MAX_LINE 4096

static struct {
    const char *path;
    int file; // -1 until it exists
    off_t position;
    Bytes line;
} followed;

static void put_field(Bytes *out, FieldKind kind, Datum value) {
    switch (kind) {
    case AS_TEXT: put_text(out, value.text); break;
    case AS_THREAD: put_number(out, mention_thread(value.thread)); break;
    case AS_CLASS: put_number(out, mention_class(value.class)); break;
    default: put_number(out, value.number);
    }
}

static void write_event(TypeId id, const Event *event) {
    if (!chunk_file_is_open() || (event->thread && event->thread->is_excluded)) return;
    const TypeSpec *type = &recorded_types[id];
    static Bytes out;
    out.length = 0;
    size_t record = begin_record(&out, id);
    put_number(&out, type->shape & SPAN ? event->start : clock_now());
    if (type->shape & SPAN) put_number(&out, clock_now() - event->start);
    put_number(&out, mention_thread(event->thread));
    if (type->shape & TRACED) put_number(&out, mention_stack(event->stack));
    for (int i = 0; type->fields[i].name; i++)
        put_field(&out, type->fields[i].kind, event->fields[i]);
    end_record(&out, record);
    write_descriptions();
    chunk_add_event(&out);
}

void record_event(TypeId type, const Event *event) {
    record_followed_lines();
    write_event(type, event);
}

void follow_file(const char *path) {
    followed.path = path;
    followed.file = -1;
}

static void take_followed_byte(char byte) {
    Bytes *line = &followed.line;
    if (byte != '\n') {
        if (line->length < MAX_LINE && byte && byte != '\r') bytes_add_u1(line, byte);
        return;
    }
    bytes_add_u1(line, '\0');
    write_event(TYPE_LINE, &(Event){.thread = current_identity(),
                                    .fields = {{.text = (const char *)line->data}}});
    line->length = 0;
}

void record_followed_lines(void) {
    if (!followed.path || !chunk_file_is_open()) return;
    int saved = errno;
    if (followed.file < 0) followed.file = open(followed.path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    // Only a regular file has a size, so a device cannot keep this loop going.
    off_t end = followed.file >= 0 && fstat(followed.file, &status) == 0 ? status.st_size : 0;
    if (end < followed.position) followed.position = 0; // it has been begun anew
    while (followed.position < end) {
        char block[MAX_LINE];
        ssize_t count = pread(followed.file, block, sizeof block, followed.position);
        if (count <= 0) break;
        followed.position += count;
        for (ssize_t i = 0; i < count; i++)
            take_followed_byte(block[i]);
    }
    errno = saved;
}
