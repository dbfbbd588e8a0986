#include "image/codecs.h"

#include <webp/decode.h>

glint_result image_decode_webp(const uint8_t *data, size_t size, glint_report *report, image_bytes *out)
{
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(data, size, &features) != VP8_STATUS_OK)
        return report_bad_input(report, "the header is damaged or cut short");
    if (features.has_animation) return report_bad_input(report, "animations are not supported");
    TRY(image_bytes_create(features.width, features.height, report, out));
    int row_size = 4 * features.width;
    if (!WebPDecodeRGBAInto(data, size, out->rgba, (size_t)row_size * out->height, row_size))
        return report_bad_input(report, "the file is damaged or cut short");
    return GLINT_OK;
}
