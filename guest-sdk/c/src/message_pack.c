// MessagePack's tokens. Numbers are written in their shortest form.
#include "internal.h"

void caf_pack_tagged_(Buffer *out, uint8_t tag, uint64_t number, size_t size) {
    uint8_t bytes[9] = {tag};
    for (size_t at = size; at; at--, number >>= 8) bytes[at] = (uint8_t)number;
    caf_put_(out, bytes, size + 1);
}

void caf_pack_integer_(Buffer *out, uint64_t bits, bool is_signed) {
    bool is_negative = is_signed && (int64_t)bits < 0;
    uint64_t span = is_negative ? ~bits << 1 : bits;
    uint8_t step = span >> 32 ? 3 : span >> 16 ? 2 : span >> 8 ? 1 : 0;
    if (span < (is_negative ? 64 : 128)) caf_pack_tagged_(out, (uint8_t)bits, 0, 0);
    else caf_pack_tagged_(out, (is_negative ? 0xd0 : 0xcc) + step, bits, (size_t)1 << step);
}

void caf_pack_double_(Buffer *out, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    caf_pack_tagged_(out, 0xcb, bits, 8);
}

void caf_pack_text_(Buffer *out, const char *text, size_t size) {
    uint8_t step = size >> 16 ? 2 : size >> 8 ? 1 : 0;
    if (size < 32) caf_pack_tagged_(out, (uint8_t)(0xa0 | size), 0, 0);
    else caf_pack_tagged_(out, 0xd9 + step, size, (size_t)1 << step);
    caf_put_(out, text, size);
}

void caf_pack_start_(Buffer *out, CafValueKind kind, uint32_t count) {
    bool is_map = kind == CAF_VALUE_MAP, is_long = count >> 16;
    if (count < 16) caf_pack_tagged_(out, (uint8_t)((is_map ? 0x80 : 0x90) | count), 0, 0);
    else caf_pack_tagged_(out, (is_map ? 0xde : 0xdc) + is_long, count, is_long ? 4 : 2);
}

static bool take_bits(Unpacker *in, size_t size, uint64_t *bits) {
    if ((size_t)(in->end - in->next) < size) return false;
    for (*bits = 0; size; size--) *bits = *bits << 8 | *in->next++;
    return true;
}

static bool take_number(Unpacker *in, uint8_t tag, Token *token) {
    size_t size = tag < 0xca || tag >= 0xe0 ? 0 : (size_t)1 << (tag & 3);
    token->bits = tag;
    if (size && !take_bits(in, size, &token->bits)) return false;
    if (tag == 0xca || tag == 0xcb) {
        float single;
        memcpy(&single, &token->bits, sizeof single);
        memcpy(&token->number, &token->bits, sizeof token->number);
        token->number = tag == 0xca ? single : token->number;
        token->kind = CAF_VALUE_FLOAT;
        return true;
    }
    uint64_t sign = tag >= 0xd0 ? 1ULL << ((size ? size : 1) * 8 - 1) : 0;
    token->is_negative = token->bits & sign;
    token->bits = (token->bits ^ sign) - sign;
    token->number = token->is_negative ? (double)(int64_t)token->bits : (double)token->bits;
    token->kind = CAF_VALUE_INTEGER;
    return true;
}

/// Each item takes a byte at least, which bounds what a false count can make a reader allocate.
static bool take_count(Unpacker *in, CafValueKind kind, size_t size, uint64_t count, Token *token) {
    if ((size && !take_bits(in, size, &count)) || count > (size_t)(in->end - in->next)) return false;
    *token = (Token){.kind = kind, .text = (const char *)in->next, .count = (uint32_t)count};
    if (kind == CAF_VALUE_TEXT) in->next += count;
    return true;
}

bool caf_unpack_(Unpacker *in, Token *token) {
    *token = (Token){};
    if (in->next == in->end) return false;
    uint8_t tag = *in->next++;
    switch (tag) {
    case 0x00 ... 0x7f:
    case 0xca ... 0xd3:
    case 0xe0 ... 0xff: return take_number(in, tag, token);
    case 0x80 ... 0x8f: return take_count(in, CAF_VALUE_MAP, 0, tag & 15, token);
    case 0x90 ... 0x9f: return take_count(in, CAF_VALUE_LIST, 0, tag & 15, token);
    case 0xa0 ... 0xbf: return take_count(in, CAF_VALUE_TEXT, 0, tag & 31, token);
    case 0xc0: return true;
    case 0xc2 ... 0xc3: *token = (Token){.kind = CAF_VALUE_BOOL, .boolean = tag & 1}; return true;
    case 0xc4 ... 0xc6: return take_count(in, CAF_VALUE_TEXT, (size_t)1 << (tag - 0xc4), 0, token);
    case 0xd9 ... 0xdb: return take_count(in, CAF_VALUE_TEXT, (size_t)1 << (tag - 0xd9), 0, token);
    case 0xdc ... 0xdd: return take_count(in, CAF_VALUE_LIST, (size_t)2 << (tag & 1), 0, token);
    case 0xde ... 0xdf: return take_count(in, CAF_VALUE_MAP, (size_t)2 << (tag & 1), 0, token);
    default: return false;
    }
}

bool caf_skip_(Unpacker *in, Token token) {
    for (uint64_t left = 0;; left--) {
        left += token.kind == CAF_VALUE_MAP ? 2ULL * token.count : token.kind == CAF_VALUE_LIST ? token.count : 0;
        if (!left) return true;
        if (!caf_unpack_(in, &token)) return false;
    }
}
