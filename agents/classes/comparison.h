// Holds the outlines of many classes to those that they should have, and says where they differ.
#ifndef CLASSES_COMPARISON_H
#define CLASSES_COMPARISON_H

#include "classes/outline.h"

enum { MAX_COUNTED_CLASSES = 9 };

// What counts against a part that should be there.
typedef enum {
    IF_OTHER = 1,  // it has other content, or it is there and should not be
    IF_ABSENT = 2, // it is missing
    IF_EITHER = 3,
} Objection;

// One check: some aspects of some members, in all the classes.
typedef struct {
    const char *id;
    uint64_t aspects; // bits, as ABOUT gives them; none to ask whether the bytes are well formed
    MemberKind kinds;
    Objection objection;
    jvmtiCapabilities needs;
    // The answer so far.
    int present, absent, classes, last_class;
    Text first;
} Question;

#define ABOUT(aspect) ((uint64_t)1 << ASPECT_##aspect)
// The arguments after the objection are the capabilities that it needs.
#define QUESTION(id_, aspects_, kinds_, objection_, ...)                                  \
    {                                                                                     \
        .id = (id_), .aspects = (aspects_), .kinds = (kinds_), .objection = (objection_), \
        .needs = {__VA_ARGS__}                                                            \
    }

typedef struct {
    Question *questions;
    int count;
    int classes; // how many have been compared
} Comparison;

// "method size()I of java/util/Vector"
static inline Text member_title(const Outline *outline, const Member *member) {
    if (member->kind == OF_CLASS) return text("%s", outline->first->label);
    const char *kind = member->kind == OF_FIELD    ? "field"
                       : member->kind == OF_METHOD ? "method"
                                                   : "component";
    return text("%s %s of %s", kind, member->label, outline->first->label);
}

// Counts the class that is being compared. True if it is the first that the question objects to.
static inline bool is_first_objection(const Comparison *comparison, Question *question) {
    if (question->last_class == comparison->classes) return false;
    question->last_class = comparison->classes;
    return ++question->classes == 1;
}

static inline Text difference(const Part *expected, const Part *actual) {
    if (actual->error) return text("%s for", error_name(actual->error).s);
    if (!actual->entries) return text("absent from");
    if (!expected->entries) return text("added to");
    if (actual->entries == expected->entries) return text("differs in");
    return text("%d entries, not %d, in", actual->entries, expected->entries);
}

static inline void ask(const Comparison *comparison, Question *question, const Outline *outline,
                       const Member *expected, const Member *actual, uint64_t aspects) {
    for (; aspects; aspects &= aspects - 1) {
        int aspect = __builtin_ctzll(aspects);
        const Part *wanted = &expected->parts[aspect], *found = &actual->parts[aspect];
        bool is_absent = wanted->entries && !found->entries && !found->error;
        question->present += found->entries > 0;
        question->absent += is_absent;
        if (!found->error && wanted->entries == found->entries && wanted->content == found->content)
            continue;
        if (!(question->objection & (is_absent ? IF_ABSENT : IF_OTHER))) continue;
        if (is_first_objection(comparison, question)) {
            question->first = text("%s %s", difference(wanted, found).s,
                                   member_title(outline, expected->kind ? expected : actual).s);
        }
    }
}

// Either member may be NULL. Only the questions about its presence hear of that.
static inline void compare_members(const Comparison *comparison, const Outline *outline,
                                   const Member *expected, const Member *actual) {
    static const Member missing;
    MemberKind kind = (expected ? expected : actual)->kind;
    for (int i = 0; i < comparison->count; i++) {
        Question *question = &comparison->questions[i];
        if (!(question->kinds & kind)) continue;
        ask(comparison, question, outline, expected ? expected : &missing,
            actual ? actual : &missing,
            question->aspects & (expected && actual ? UINT64_MAX : ABOUT(PRESENCE)));
    }
}

static inline int compare_keys(const void *first, const void *second) {
    Digest one = (*(Member *const *)first)->key, other = (*(Member *const *)second)->key;
    return (one > other) - (one < other);
}

static inline void match_members(const Comparison *comparison, const Outline *expected,
                                 const Outline *actual) {
    size_t count = 0;
    Member **sorted = (Member **)zeroed(actual->count, sizeof(Member *));
    for (Member *member = actual->first; member; member = member->next)
        sorted[count++] = member;
    qsort((void *)sorted, count, sizeof(Member *), compare_keys);
    for (const Member *member = expected->first; member; member = member->next) {
        Member **match = (Member **)bsearch((const void *)&member, (const void *)sorted, count,
                                            sizeof(Member *), compare_keys);
        if (match) (*match)->is_matched = true;
        compare_members(comparison, expected, member, match ? *match : NULL);
    }
    // The first of these is named in the answer, and the VM's own order may change from run to run.
    for (size_t i = 0; i < count; i++)
        if (!sorted[i]->is_matched) compare_members(comparison, expected, NULL, sorted[i]);
    free((void *)sorted);
}

// Frees both outlines. One with a flaw is only reported as malformed.
static inline void compare_class(Comparison *comparison, Outline expected, Outline actual) {
    comparison->classes++;
    const char *flaw = actual.flaw ? actual.flaw : expected.flaw;
    for (int i = 0; flaw && i < comparison->count; i++) {
        Question *question = &comparison->questions[i];
        if (!question->aspects && is_first_objection(comparison, question))
            question->first = text("%s in %s", flaw, expected.first ? expected.first->label : "?");
    }
    if (!flaw) match_members(comparison, &expected, &actual);
    free_outline(&expected);
    free_outline(&actual);
}

static inline Text answer(const Comparison *comparison, const Question *question) {
    if (!comparison->classes) return text("no class to compare");
    if (!question->classes && !question->aspects) return text("well formed");
    if (!question->classes) return text(question->objection == IF_ABSENT ? "kept" : "same");
    if (question->absent && !question->present) return text("always absent");
    if (question->classes == 1) return question->first;
    // A larger count would differ from one build of a class library to the next.
    if (question->classes > MAX_COUNTED_CLASSES)
        return text("%s, and in many other classes", question->first.s);
    return text("%s, and %d classes in all", question->first.s, question->classes);
}

// Prints each answer as a check.
static inline void report_answers(const Comparison *comparison) {
    for (int i = 0; i < comparison->count; i++) {
        const Question *question = &comparison->questions[i];
        if (holds_capabilities(question->id, &question->needs))
            OBSERVE(question->id, "%s", answer(comparison, question).s);
    }
}

// "Code: differs in method ...; Signature: ...", or "" if no question objects.
static inline Text objections(const Comparison *comparison) {
    Text all = {""};
    if (!comparison->classes) return answer(comparison, comparison->questions);
    for (int i = 0; i < comparison->count; i++) {
        const Question *question = &comparison->questions[i];
        if (question->classes && has_capabilities(&question->needs))
            text_add(&all, "; ", "%s: %s", question->id, answer(comparison, question).s);
    }
    return all;
}

#endif
