/* URIs: data in place, or the name of a local file. Nothing is ever fetched. */
#include "import/gltf/reader.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { NOT_A_DIGIT = 64 };

/* In place; gives the new length. A '%' that starts no escape stays. */
static size_t decode_percents(char *text)
{
    char *to = text + strcspn(text, "%");
    for (const char *from = to; *from; from++) {
        if (from[0] == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) {
            *to++ = (char)strtol((char[]){from[1], from[2], 0}, NULL, 16);
            from += 2;
        } else {
            *to++ = *from;
        }
    }
    *to = 0;
    return (size_t)(to - text);
}

/* In place. Takes the URL-safe alphabet too, and passes over white space and padding. */
static bool decode_base64(file_bytes *bytes)
{
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t digits[256], *data = bytes->data;
    memset(digits, NOT_A_DIGIT, sizeof digits);
    for (int i = 0; alphabet[i]; i++)
        digits[(uint8_t)alphabet[i]] = (uint8_t)i;
    digits['-'] = digits['+'], digits['_'] = digits['/'];

    size_t size = 0, length = bytes->size;
    uint32_t bits = 0, bit_count = 0;
    for (size_t i = 0; i < length; i++) {
        uint8_t digit = digits[data[i]];
        if (digit == NOT_A_DIGIT) {
            if (data[i] == '=' || isspace(data[i])) continue;
            return false;
        }
        bits = bits << 6 | digit;
        bit_count += 6;
        if (bit_count >= 8) data[size++] = (uint8_t)(bits >> (bit_count -= 8));
    }
    bytes->size = size;
    return true;
}

static char *copy_text(gltf_document *doc, const char *text, const json_t *owner)
{
    size_t size = strlen(text) + 1;
    char *copy = gltf_allocate(doc, size, 1, owner);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool gltf_uri_is_data(const char *uri)
{
    return strncasecmp(uri, "data:", 5) == 0;
}

bool gltf_decode_data_uri(gltf_document *doc, const json_t *owner, file_bytes *out)
{
    const char *uri = gltf_string(doc, owner, "uri", ""), *comma = strchr(uri, ',');
    if (!comma) return gltf_fail(doc, owner, "uri", "the data URI has no comma before its data");
    char *payload = copy_text(doc, comma + 1, owner);
    if (!payload) return false;
    *out = (file_bytes){(uint8_t *)payload, decode_percents(payload)};
    bool is_base64 = comma - uri >= 7 && strncasecmp(comma - 7, ";base64", 7) == 0;
    if (!is_base64 || decode_base64(out)) return true;
    free(payload);
    *out = (file_bytes){0};
    return gltf_fail(doc, owner, "uri", "the data URI is not valid base64");
}

/* "scheme://host" or "//host". A drive letter is no scheme. */
static bool names_a_host(const char *uri)
{
    size_t scheme = strspn(uri, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-.");
    return strncmp(uri, "//", 2) == 0 || (scheme > 1 && strncmp(uri + scheme, "://", 3) == 0);
}

static bool is_found(const gltf_document *doc, const char *name)
{
    char *path = import_find_file(doc->path, name, doc->report);
    bool found = path != NULL;
    free(path);
    return found;
}

char *gltf_uri_file_name(gltf_document *doc, const json_t *owner)
{
    const char *uri = gltf_string(doc, owner, "uri", "");
    if (strncasecmp(uri, "file:///", 8) == 0) uri += 7;
    if (names_a_host(uri))
        gltf_set_error(doc, owner, "uri", "\"%.200s\" is on a network, and only local files are read", uri);
    char *name = copy_text(doc, uri, owner);
    if (!name) return NULL;
    /* Some exporters do not escape a '%' in a file's name. */
    size_t length = strlen(uri);
    if (decode_percents(name) != length && !is_found(doc, name) && is_found(doc, uri)) memcpy(name, uri, length + 1);
    return name;
}
