// JSON is turned into MessagePack, so that one decoder serves both.
#include "internal.h"

#include <ctype.h>
#include <errno.h>

typedef struct Parser {
    const char *start, *next;
    Buffer out;
} Parser;

static bool expected(const Parser *parser, const char *what) {
    uint32_t line = 1, column = 1;
    for (const char *at = parser->start; at < parser->next; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + ((*at & 0xc0) != 0x80);
    }
    return caf_refuse_("expected %s at line %u column %u", what, line, column);
}

/// Passes over white space and comments, and gives the next letter.
static char peek(Parser *parser) {
    for (;;) {
        const char *at = parser->next += strspn(parser->next, " \t\r\n");
        const char *end = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
        if (at[0] == '/' && at[1] == '/') parser->next += strcspn(at, "\n");
        else if (end) parser->next = end + 2;
        else return *at;
    }
}

static bool accept_word(Parser *parser, const char *word) {
    bool is_there = strncmp(parser->next, word, strlen(word)) == 0;
    parser->next += is_there ? strlen(word) : 0;
    return is_there;
}

char *caf_put_utf8_(char *out, uint32_t character) {
    int more = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    *out++ = (char)((more ? 0xff80 >> more : 0) | character >> 6 * more);
    while (more--) *out++ = (char)(0x80 | (character >> 6 * more & 0x3f));
    return out;
}

static bool parse_unit(Parser *parser, uint32_t *unit) {
    char digits[5] = {};
    if (!accept_word(parser, "\\u")) return false;
    for (int index = 0; index < 4; index++) {
        if (!isxdigit(*parser->next)) return false;
        digits[index] = *parser->next++;
    }
    *unit = strtoul(digits, NULL, 16);
    return true;
}

static bool parse_escape(Parser *parser, uint32_t *character) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = parser->next[1] ? strchr(letters, parser->next[1]) : NULL;
    if (letter) {
        *character = (uint8_t)meanings[letter - letters];
        parser->next += 2;
        return true;
    }
    uint32_t low;
    if (!parse_unit(parser, character) || *character >> 10 == 0x37) return false;
    if (*character >> 10 != 0x36) return true;
    if (!parse_unit(parser, &low) || low >> 10 != 0x37) return false;
    *character = 0x10000 + ((*character & 0x3ff) << 10 | (low & 0x3ff));
    return true;
}

/// Writes the tag of a text, list or map whose count is to follow, and gives its end.
static size_t begin_counted(Parser *parser, uint8_t tag) {
    parser->next++;
    caf_pack_tagged_(&parser->out, tag, 0, 4);
    return parser->out.size;
}

static bool end_counted(Parser *parser, size_t start, uint32_t count) {
    parser->next++;
    count = __builtin_bswap32(count);
    memcpy(parser->out.bytes + start - sizeof count, &count, sizeof count);
    return true;
}

static bool parse_text(Parser *parser) {
    size_t start = begin_counted(parser, 0xdb);
    while (*parser->next != '"') {
        char bytes[4];
        uint32_t character;
        if ((uint8_t)*parser->next < ' ') return expected(parser, "`\"`");
        if (*parser->next != '\\') caf_put_(&parser->out, parser->next++, 1);
        else if (!parse_escape(parser, &character)) return expected(parser, "an escape");
        else caf_put_(&parser->out, bytes, (size_t)(caf_put_utf8_(bytes, character) - bytes));
    }
    return end_counted(parser, start, parser->out.size - start);
}

static bool parse_digits(Parser *parser) {
    size_t count = strspn(parser->next, "0123456789");
    parser->next += count;
    return count;
}

static bool parse_number(Parser *parser) {
    const char *start = parser->next;
    bool is_negative = accept_word(parser, "-");
    if (!accept_word(parser, "0") && !parse_digits(parser)) return expected(parser, "a value");
    const char *whole_end = parser->next;
    if (accept_word(parser, ".") && !parse_digits(parser)) return expected(parser, "a digit");
    if (accept_word(parser, "e") || accept_word(parser, "E")) {
        parser->next += *parser->next == '+' || *parser->next == '-';
        if (!parse_digits(parser)) return expected(parser, "a digit");
    }
    errno = 0;
    uint64_t bits = is_negative ? (uint64_t)strtoll(start, NULL, 10) : strtoull(start, NULL, 10);
    if (parser->next == whole_end && errno == 0) caf_pack_integer_(&parser->out, bits, is_negative);
    else caf_pack_double_(&parser->out, strtod(start, NULL));
    return true;
}

static bool parse_value(Parser *parser, uint32_t depth) {
    char first = peek(parser), last = first == '{' ? '}' : ']';
    uint8_t tag = accept_word(parser, "null")    ? 0xc0
                  : accept_word(parser, "false") ? 0xc2
                  : accept_word(parser, "true")  ? 0xc3
                                                 : 0;
    if (tag) return caf_pack_tagged_(&parser->out, tag, 0, 0), true;
    if (first == '"') return parse_text(parser);
    if (first != '{' && first != '[') return parse_number(parser);
    if (depth == MAX_DEPTH) return expected(parser, "less nesting");
    size_t start = begin_counted(parser, first == '{' ? 0xdf : 0xdd);
    uint32_t count = 0;
    for (; peek(parser) != last; count++) {
        if (first == '{') {
            if (peek(parser) != '"') return expected(parser, "a key");
            if (!parse_text(parser)) return false;
            if (peek(parser) != ':') return expected(parser, "`:`");
            parser->next++;
        }
        if (!parse_value(parser, depth + 1)) return false;
        if (peek(parser) != last && !accept_word(parser, ",")) return expected(parser, caf_format("`,` or `%c`", last));
    }
    return end_counted(parser, start, count);
}

bool caf_decode_json_(const CafType_ *type, void *out, const char *json, Source source, Arena *arena) {
    Parser parser = {json, json, {}};
    bool fits =
        parse_value(&parser, 0) && (!peek(&parser) || expected(&parser, "the end")) &&
        caf_decode_new_(type, out, (Unpacker){parser.out.bytes, parser.out.bytes + parser.out.size}, source, arena);
    free(parser.out.bytes);
    return fits;
}
