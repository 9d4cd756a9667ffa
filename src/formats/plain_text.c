#include "formats/plain_text.h"

#include <fontconfig/fontconfig.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define REPLACEMENT_CHARACTER 0xfffd

uint32_t plain_text_next(const char **text) {
    if (!**text) return 0;
    FcChar32 c;
    int length = FcUtf8ToUcs4((const FcChar8 *)*text, &c, (int)strnlen(*text, 4));
    *text += length > 0 ? length : 1;
    if (length <= 0 || (c >= 0xd800 && c <= 0xdfff) || c == 0xfffe || c == 0xffff || c > 0x10ffff)
        return REPLACEMENT_CHARACTER;
    return c < ' ' || (c >= 0x7f && c < 0xa0) || c == 0x2028 || c == 0x2029 ? ' ' : c;
}

static const char *xml_entity(uint32_t character) {
    switch (character) {
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '&': return "&amp;";
    case '"': return "&quot;";
    case '\'': return "&#39;";
    default: return NULL;
    }
}

static void write_text(const char *text, bool is_xml, FILE *file) {
    for (uint32_t character; (character = plain_text_next(&text));) {
        FcChar8 bytes[FC_UTF8_MAX_LEN + 1] = {0};
        FcUcs4ToUtf8(character, bytes);
        fputs((is_xml ? xml_entity(character) : NULL) ?: (const char *)bytes, file);
    }
}

void plain_text_write(const char *text, FILE *file) { write_text(text, false, file); }
void plain_text_write_xml(const char *text, FILE *file) { write_text(text, true, file); }

char *plain_text_copy(const char *text) {
    char *copy = calloc(strlen(text) + 1, strlen("\ufffd")), *next = copy;
    for (uint32_t character; copy && (character = plain_text_next(&text));)
        next += FcUcs4ToUtf8(character, (FcChar8 *)next);
    return copy;
}
