#include "shared/maps/level/key_names.h"

#include <stdio.h>
#include <string.h>

#include "shared/base/text.h"

/* Takes the next letter that counts in a key's name, in lower case. */
static int next_letter(const char **name)
{
    *name += strspn(*name, "_- \t");
    int letter = (unsigned char)**name;
    *name += letter != '\0';
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

int key_compare(const char *a, const char *b)
{
    int letter;
    int other;
    do {
        letter = next_letter(&a);
        other = next_letter(&b);
    } while (letter && letter == other);
    return letter - other;
}

int key_find(const char *const *keys, const char *name)
{
    for (int i = 0; keys[i]; i++) {
        if (key_compare(keys[i], name) == 0) {
            return i;
        }
    }
    return -1;
}

bool name_fold(const char *name, size_t size, char *folded, size_t capacity)
{
    static const char curly_apostrophe[] = "\xe2\x80\x99";
    size_t length = 0;
    for (size_t i = 0; i < size; i++) {
        unsigned char c = (unsigned char)name[i];
        if (c >= 'A' && c <= 'Z') {
            c += 'a' - 'A';
        }
        if (c >= 0x80 && size - i >= 3 && memcmp(name + i, curly_apostrophe, 3) == 0) {
            i += 2;
        } else if (c >= 0x80 || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) {
            if (length + 1 == capacity) {
                return false;
            }
            folded[length++] = (char)c;
        }
    }
    folded[length] = '\0';
    return true;
}

const char *key_nearest(const char *const *keys, const char *name, bool *likely)
{
    const char *nearest = keys[0];
    size_t best = SIZE_MAX;
    for (; *keys; keys++) {
        size_t distance = text_distance(name, *keys);
        if (distance < best) {
            best = distance;
            nearest = *keys;
        }
    }
    if (likely) {
        *likely = best <= 2 && best < strlen(nearest) && best < strlen(name);
    }
    return nearest;
}

Advice key_advice(const char *const *keys, const char *name)
{
    Advice advice = {""};
    bool likely;
    const char *nearest = key_nearest(keys, name, &likely);
    if (likely) {
        snprintf(advice.text, sizeof advice.text, " (did you mean '%s'?)", nearest);
        return advice;
    }
    for (size_t i = 0; keys[i]; i++) {
        const char *before = i == 0 ? "; expected " : keys[i + 1] ? ", " : " or ";
        size_t used = strlen(advice.text);
        snprintf(advice.text + used, sizeof advice.text - used, "%s%s", before, keys[i]);
    }
    return advice;
}
