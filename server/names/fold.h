/* Normalizes names, so that those that look the same compare as equal. Every name here is plain
 * text of at most FOLD_NAME_MAX bytes. */
#ifndef SERVER_NAMES_FOLD_H
#define SERVER_NAMES_FOLD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { FOLD_NAME_MAX = 64, NAME_DIGEST_SIZE = 16 };

/* A hash of a normalized name, which may be many times as long as the name. */
typedef struct NameDigest {
    uint8_t bytes[NAME_DIGEST_SIZE];
} NameDigest;

/* Copies as much as fits, without the white space at either end. */
void name_trim(char *to, size_t capacity, const char *name);

/* Whether it has nothing but white space, invisible characters and loose accents. */
bool name_is_blank(const char *name);

/* A digest that is equal for names that differ only in case, in their Unicode spelling, in
 * invisible characters, or in how much white space is between and around their words. */
NameDigest name_folded(const char *name);

/* A digest that is equal for names that differ only in spacing, or in letters that look alike. */
NameDigest name_skeleton(const char *name);

/* A digest of exactly these bytes. It never equals that of a folded name. */
NameDigest name_exact(const char *name);

bool name_digests_equal(const NameDigest *a, const NameDigest *b);

#endif
