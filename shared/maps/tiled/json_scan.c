#include "shared/maps/tiled/json_scan.h"

#include <string.h>

#include "shared/maps/tiled/model.h"
#include "shared/maps/tiled/white_space.h"

/* A string with its quotes, a number, or any other one character. */
typedef struct Token {
    const char *text;
    size_t size;
} Token;

typedef struct Scanner {
    const char *next, *end;
    Token token;
    Token key;     /* the string before the last colon */
    bool is_value; /* the token is the first after that colon */
    int depth;     /* brackets that are open, after the token */
} Scanner;

static bool is_token(Token token, const char *text)
{
    return token.size == strlen(text) && memcmp(token.text, text, token.size) == 0;
}

static bool starts_number(char c)
{
    return c == '-' || (c >= '0' && c <= '9');
}

static size_t token_size(const char *text, size_t most)
{
    size_t size = 1;
    if (text[0] == '"') {
        while (size < most && text[size] != '"') {
            size += text[size] == '\\' ? 2 : 1;
        }
        return MIN(size + 1, most);
    }
    while (starts_number(text[0]) && size < most &&
           (starts_number(text[size]) || (text[size] && strchr(".eE+", text[size])))) {
        size++;
    }
    return size;
}

static bool advance(Scanner *scanner)
{
    const char *text =
        scanner->next + white_space_skip(scanner->next, (size_t)(scanner->end - scanner->next));
    if (text == scanner->end) {
        return false;
    }
    scanner->is_value = is_token(scanner->token, ":");
    if (*text == ':') {
        scanner->key = scanner->token;
    }
    scanner->depth += (*text == '[' || *text == '{') - (*text == ']' || *text == '}');
    scanner->token = (Token){text, token_size(text, (size_t)(scanner->end - text))};
    scanner->next = text + scanner->token.size;
    return true;
}

/* Passes over the array that has just opened, if it is a layer's tiles. */
static bool skip_tile_data(Scanner *scanner)
{
    if (!scanner->is_value || scanner->token.text[0] != '[' ||
        !is_token(scanner->key, "\"data\"")) {
        return false;
    }
    const char *at = scanner->next;
    while (at < scanner->end && *at != ']' && *at != '[' && *at != '{') {
        at++;
    }
    if (at < scanner->end && *at != ']') {
        return false;
    }
    scanner->next = at;
    advance(scanner);
    return true;
}

static void write_token(Scanner *scanner, const char *text, Buffer *json)
{
    Token token = scanner->token;
    if (skip_tile_data(scanner)) {
        buffer_printf(json, "%td", token.text + 1 - text);
    } else if (starts_number(token.text[0])) {
        buffer_append(json, "\"", 1);
        buffer_append(json, token.text, token.size);
        buffer_append(json, "\"", 1);
    } else {
        buffer_append(json, token.text, token.size);
    }
}

ScanResult scan_rewrite(const char *text, size_t size, size_t most, Buffer *json, size_t *offset)
{
    /* An element is an object in an array, and a polygon's points go two deeper than it does. */
    enum { MAX_BRACKETS = 2 * TILED_MAX_DEPTH + 2 };
    Scanner scanner = {text, text + size};
    size_t values = 0;
    while (json->size < most && advance(&scanner)) {
        char first = scanner.token.text[0];
        *offset = (size_t)(scanner.token.text - text);
        values += first == ',' || first == '[' || first == '{';
        if (scanner.depth > MAX_BRACKETS) {
            return SCAN_TOO_DEEP;
        }
        if (values > TILED_MAX_JSON_VALUES) {
            return SCAN_TOO_MANY;
        }
        write_token(&scanner, text, json);
    }
    return scanner.depth > 0 ? SCAN_UNFINISHED : SCAN_OK;
}

bool scan_is_map(const char *text, size_t size, bool presumed)
{
    Scanner scanner = {text, text + size};
    bool has_layers = false;
    bool has_map_key = false;
    bool has_tile_size = false;
    for (int depth = 0; advance(&scanner); depth = scanner.depth) {
        Token key = scanner.key;
        if (depth != 1 || !scanner.is_value) {
            skip_tile_data(&scanner);
        } else if (is_token(key, "\"type\"") && is_token(scanner.token, "\"map\"")) {
            return true;
        } else if (is_token(key, "\"type\"") && (is_token(scanner.token, "\"tileset\"") ||
                                                 is_token(scanner.token, "\"template\""))) {
            return false;
        } else {
            has_layers |= is_token(key, "\"layers\"");
            has_tile_size |= is_token(key, "\"tilewidth\"");
            has_map_key |= is_token(key, "\"infinite\"") || is_token(key, "\"orientation\"") ||
                           is_token(key, "\"compressionlevel\"");
        }
    }
    /* Tiled writes keys in alphabetical order, so a truncated map has lost its "type". */
    bool is_broken = scanner.depth != 0;
    return presumed || (is_broken ? has_layers || has_map_key : has_layers && has_tile_size);
}

bool scan_is_ldtk(const char *text, size_t size)
{
    static const char *const keys[] = {"\"__header__\"", "\"defaultGridSize\"",
                                       "\"layerInstances\"", "\"neighbourLevels\""};
    Scanner scanner = {text, text + size};
    for (int depth = 0; advance(&scanner); depth = scanner.depth) {
        for (size_t i = 0; depth == 1 && scanner.is_value && i < COUNT_OF(keys); i++) {
            if (is_token(scanner.key, keys[i])) {
                return true;
            }
        }
    }
    return false;
}
