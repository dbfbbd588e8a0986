/* EXR through OpenEXR's C++ library, since the C one of version 3.1 lacks the DWA compressions. No exception leaves. */
#include "image/codecs.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStringAttribute.h>
#include <ImfVersion.h>
#include <ImfXdr.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <map>
#include <omp.h>
#include <stdexcept>
#include <string_view>
#include <strings.h>

namespace
{

constexpr size_t pixel_bytes = 3 * sizeof(float);
using channel_names = std::array<std::string, 3>;

class memory_reader : public Imf::IStream
{
  public:
    memory_reader(const uint8_t *data, size_t size) : Imf::IStream(""), data_(data), size_(size)
    {
    }
    bool read(char *into, int count) override
    {
        if (count < 0 || position_ > size_ || size_t(count) > size_ - position_)
            throw std::runtime_error("the file is cut short");
        std::copy_n(data_ + position_, count, into);
        position_ += count;
        return position_ < size_;
    }
    uint64_t tellg() override
    {
        return position_;
    }
    void seekg(uint64_t position) override
    {
        position_ = position;
    }

  private:
    const uint8_t *data_;
    size_t size_, position_ = 0;
};

class stream_writer : public Imf::OStream
{
  public:
    explicit stream_writer(FILE *stream) : Imf::OStream(""), stream_(stream)
    {
    }
    void write(const char *data, int count) override
    {
        if (std::fwrite(data, 1, count, stream_) != size_t(count)) throw std::runtime_error(std::strerror(errno));
    }
    uint64_t tellp() override
    {
        return ftello(stream_);
    }
    void seekp(uint64_t position) override
    {
        if (fseeko(stream_, off_t(position), SEEK_SET) != 0) throw std::runtime_error(std::strerror(errno));
    }

  private:
    FILE *stream_;
};

/* OpenEXR has one pool for the whole process, which is left alone if the program has set it up. */
void start_threads_for(int64_t pixels)
{
    if (pixels >= IMAGE_PARALLEL_PIXELS && Imf::globalThreadCount() == 0)
        Imf::setGlobalThreadCount(omp_get_max_threads());
}

int64_t width_of(const Imath::Box2i &window)
{
    return int64_t(window.max.x) - window.min.x + 1;
}

int64_t height_of(const Imath::Box2i &window)
{
    return int64_t(window.max.y) - window.min.y + 1;
}

/* Skips a string, and gives whether there was one. */
bool skip_text(memory_reader &stream)
{
    size_t length = 0;
    for (char letter; stream.read(&letter, 1), letter != 0;)
        length++;
    return length > 0;
}

/* Throws if an attribute of the next header claims more bytes than the file has. Stays where it was. */
void check_attribute_sizes(memory_reader &stream)
{
    uint64_t start = stream.tellg();
    while (skip_text(stream)) { /* the name */
        skip_text(stream);      /* the type */
        unsigned size;
        Imf::Xdr::read<Imf::StreamIO>(stream, size);
        stream.seekg(stream.tellg() + size);
    }
    stream.seekg(start);
}

/* Opening a file allocates by the sizes that it declares, so they are read on their own first. */
glint_result check_headers(memory_reader stream, glint_report *report)
{
    int version;
    char next = 0;
    stream.seekg(sizeof Imf::MAGIC);
    Imf::Xdr::read<Imf::StreamIO>(stream, version);
    do {
        check_attribute_sizes(stream);
        Imf::Header header;
        header.readFrom(stream, version);
        for (const Imath::Box2i &window : {header.displayWindow(), header.dataWindow()})
            TRY(image_check_size(width_of(window), height_of(window), report));
        if (header.hasTileDescription())
            TRY(image_check_size(header.tileDescription().xSize, header.tileDescription().ySize, report));
        start_threads_for(width_of(header.dataWindow()) * height_of(header.dataWindow()));
        stream.read(&next, 1);
        stream.seekg(stream.tellg() - 1);
    } while (Imf::isMultiPart(version) && next != 0);
    return GLINT_OK;
}

struct layer {
    int part = 0;
    std::string prefix; /* such as "ViewLayer.Combined." */
    channel_names channels;
    enum { none, grey, colour, named_beauty, unnamed } rank = none;
};

bool names_the_beauty(const std::string &name)
{
    return strcasestr(name.c_str(), "combined") || strcasestr(name.c_str(), "beauty") ||
           strcasestr(name.c_str(), "rgba");
}

/* The layer that starts at the channel called `name`. */
layer layer_at(const Imf::Header &header, int part, const std::string &name)
{
    static const channel_names spellings[] = {{"R", "G", "B"}, {"r", "g", "b"}, {"red", "green", "blue"}};
    const Imf::ChannelList &channels = header.channels();
    std::string prefix = name.substr(0, name.rfind('.') + 1);
    for (const channel_names &spelling : spellings) {
        channel_names rgb = {prefix + spelling[0], prefix + spelling[1], prefix + spelling[2]};
        if (name != rgb[0] || !channels.findChannel(rgb[1]) || !channels.findChannel(rgb[2])) continue;
        if (prefix.empty()) return {part, prefix, rgb, layer::unnamed};
        return {part, prefix, rgb, names_the_beauty(prefix) ? layer::named_beauty : layer::colour};
    }
    bool is_alone = ++channels.begin() == channels.end();
    return {part, prefix, {name}, name == "Y" || is_alone ? layer::grey : layer::none};
}

layer choose_layer(const Imf::MultiPartInputFile &file)
{
    layer best;
    for (int part = 0; part < file.parts(); part++) {
        const Imf::Header &header = file.header(part);
        for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
            layer candidate = layer_at(header, part, channel.name());
            if (candidate.rank > best.rank) best = candidate;
        }
    }
    return best;
}

/* Empty names are left out. */
Imf::FrameBuffer frame_of(const glint_image &image, const channel_names &names, const Imath::Box2i &window)
{
    Imf::FrameBuffer frame;
    for (size_t i = 0; i < names.size() && !names[i].empty(); i++)
        frame.insert(names[i], Imf::Slice::Make(Imf::FLOAT, image.rgb + i, window, pixel_bytes));
    return frame;
}

void read_layer(Imf::MultiPartInputFile &file, const layer &chosen, const glint_image &image)
{
    Imf::InputPart part(file, chosen.part);
    const Imath::Box2i &window = part.header().dataWindow();
    part.setFrameBuffer(frame_of(image, chosen.channels, window));
    part.readPixels(window.min.y, window.max.y);
    if (chosen.rank != layer::grey) return;
    for (size_t i = 0; i < size_t(image.width) * image.height; i++)
        std::fill_n(image.rgb + 3 * i + 1, 2, image.rgb[3 * i]);
}

/* Luminance with subsampled chroma, which only the half-float interface rebuilds. */
void read_luminance_and_chroma(memory_reader stream, const glint_image &image)
{
    Imf::RgbaInputFile file(stream);
    const Imath::Box2i &window = file.dataWindow();
    std::vector<Imf::Rgba> row(image.width);
    file.setFrameBuffer(Imf::ComputeBasePointer(row.data(), Imath::V2i(window.min.x, 0), image.width), 1, 0);
    float *rgb = image.rgb;
    for (int y = window.min.y; y <= window.max.y; y++) {
        file.readPixels(y);
        for (const Imf::Rgba &pixel : row)
            *rgb++ = pixel.r, *rgb++ = pixel.g, *rgb++ = pixel.b;
    }
}

/* Crops the stored pixels to the display window, or pads them with black. */
glint_result fit_to_display(const Imf::Header &header, glint_report *report, glint_image *image)
{
    const Imath::Box2i &stored = header.dataWindow(), &shown = header.displayWindow();
    if (stored == shown) return GLINT_OK;
    glint_image fitted;
    TRY(glint_image_create(width_of(shown), height_of(shown), report, &fitted));
    int64_t left = std::max(stored.min.x, shown.min.x), right = std::min(stored.max.x, shown.max.x);
    int64_t top = std::max(stored.min.y, shown.min.y), bottom = std::min(stored.max.y, shown.max.y);
    for (int64_t y = top; y <= bottom && left <= right; y++)
        std::memcpy(fitted.rgb + 3 * ((y - shown.min.y) * fitted.width + left - shown.min.x),
                    image->rgb + 3 * ((y - stored.min.y) * image->width + left - stored.min.x),
                    (right - left + 1) * pixel_bytes);
    glint_image_destroy(image);
    *image = fitted;
    return GLINT_OK;
}

bool is_rec_709(const Imf::Header &header)
{
    if (!Imf::hasChromaticities(header)) return true;
    const Imf::Chromaticities rec_709, &stated = Imf::chromaticities(header);
    const float tolerance = 0.025F; /* takes in Photoshop's sRGB primaries, which are adapted to D50 */
    return stated.red.equalWithAbsError(rec_709.red, tolerance) &&
           stated.green.equalWithAbsError(rec_709.green, tolerance) &&
           stated.blue.equalWithAbsError(rec_709.blue, tolerance);
}

glint_result decode(const uint8_t *data, size_t size, glint_report *report, glint_image *out)
{
    TRY(check_headers(memory_reader(data, size), report));
    memory_reader stream(data, size);
    Imf::MultiPartInputFile file(stream);
    layer chosen = choose_layer(file);
    if (chosen.rank == layer::none) return report_bad_input(report, "no layer has R, G and B, or Y");
    if (!file.partComplete(chosen.part)) return report_bad_input(report, "the file is cut short");
    if (!chosen.prefix.empty())
        report_note(report, "reading the EXR layer '%.*s'", int(chosen.prefix.size() - 1), chosen.prefix.c_str());
    const Imf::Header &header = file.header(chosen.part);
    if (!is_rec_709(header)) report_note(report, "an EXR file states other primaries, but is read as Rec. 709");

    TRY(glint_image_create(width_of(header.dataWindow()), height_of(header.dataWindow()), report, out));
    if (chosen.rank == layer::grey && chosen.part == 0 && header.channels().findChannel("RY"))
        read_luminance_and_chroma(memory_reader(data, size), *out);
    else
        read_layer(file, chosen, *out);
    return fit_to_display(header, report, out);
}

/* Films */

constexpr std::string_view attribute_prefix = "glint/";

Imath::Box2i box_of(const glint_rectangle &area)
{
    return {{int(area.x), int(area.y)}, {int(area.x + area.width - 1), int(area.y + area.height - 1)}};
}

Imf::FrameBuffer frame_of(const glint_film &film)
{
    Imf::FrameBuffer frame;
    for (const glint_layer *each = film.layers; each < film.layers + film.layer_count; each++) {
        std::string prefix = *each->name ? std::string(each->name) + "." : "";
        Imf::PixelType type = each->type == GLINT_VALUES_UINT32 ? Imf::UINT : Imf::FLOAT;
        size_t count = std::strlen(each->channels);
        for (size_t i = 0; i < count; i++)
            frame.insert(prefix + each->channels[i], Imf::Slice::Make(type, static_cast<float *>(each->values) + i,
                                                                      box_of(film.window), count * sizeof(float)));
    }
    return frame;
}

glint_result encode(const glint_film &film, bool compress, FILE *stream)
{
    Imf::Header header(box_of({0, 0, film.width, film.height}), box_of(film.window));
    header.compression() = compress ? Imf::ZIP_COMPRESSION : Imf::NO_COMPRESSION;
    header.zipCompressionLevel() = 1; /* more effort gains little on noisy floats */
    Imf::addChromaticities(header, Imf::Chromaticities());
    for (const glint_attribute *each = film.attributes; each < film.attributes + film.attribute_count; each++)
        header.insert(std::string(attribute_prefix) + each->name, Imf::StringAttribute(each->text));
    Imf::FrameBuffer frame = frame_of(film);
    for (auto slice = frame.begin(); slice != frame.end(); ++slice)
        header.channels().insert(slice.name(), Imf::Channel(slice.slice().type));

    start_threads_for(int64_t(film.window.width) * film.window.height);
    stream_writer writer(stream);
    Imf::OutputFile file(writer, header);
    file.setFrameBuffer(frame);
    file.writePixels(int(film.window.height));
    return GLINT_OK;
}

/* EXR sorts channels by name, so their usual order has to be restored. */
glint_result add_layers(const Imf::ChannelList &channels, glint_report *report, glint_film *film)
{
    std::map<std::pair<std::string, glint_values>, std::string> layers;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
        std::string name = channel.name();
        if (name.size() != 1 && (name.size() < 3 || name[name.size() - 2] != '.'))
            return report_bad_input(report, "not a file of Glint's: it has the channel '%s'", name.c_str());
        glint_values type = channel.channel().type == Imf::UINT ? GLINT_VALUES_UINT32 : GLINT_VALUES_FLOAT;
        layers[{name.substr(0, std::max<size_t>(name.size(), 2) - 2), type}] += name.back();
    }
    for (auto &[key, letters] : layers) {
        constexpr std::string_view order = "RGBAXYZ";
        std::stable_sort(letters.begin(), letters.end(), [&](char a, char b) { return order.find(a) < order.find(b); });
        glint_layer *added;
        TRY(glint_film_add_layer(film, key.first.c_str(), letters.c_str(), key.second, report, &added));
    }
    return GLINT_OK;
}

glint_result decode_film(const uint8_t *data, size_t size, glint_report *report, glint_film *out)
{
    TRY(check_headers(memory_reader(data, size), report));
    memory_reader stream(data, size);
    Imf::MultiPartInputFile file(stream);
    if (!file.partComplete(0)) return report_bad_input(report, "the file is cut short");
    Imf::InputPart part(file, 0);
    const Imf::Header &header = part.header();
    const Imath::Box2i &stored = header.dataWindow(), &shown = header.displayWindow();
    if (file.parts() > 1 || shown.min != Imath::V2i(0, 0))
        return report_bad_input(report, "not a file of Glint's: it has several parts, or a shifted display window");
    out->width = width_of(shown), out->height = height_of(shown);
    out->window = {uint32_t(stored.min.x), uint32_t(stored.min.y), uint32_t(width_of(stored)),
                   uint32_t(height_of(stored))};
    for (auto attribute = header.begin(); attribute != header.end(); ++attribute) {
        const auto *text = header.findTypedAttribute<Imf::StringAttribute>(attribute.name());
        if (text && std::string_view(attribute.name()).substr(0, attribute_prefix.size()) == attribute_prefix)
            TRY(glint_film_set_attribute(out, attribute.name() + attribute_prefix.size(), text->value().c_str(),
                                         report));
    }
    TRY(add_layers(header.channels(), report, out));
    part.setFrameBuffer(frame_of(*out));
    part.readPixels(stored.min.y, stored.max.y);
    return GLINT_OK;
}

template <typename Work> glint_result catch_errors(glint_report *report, glint_result failure, Work work)
{
    try {
        return work();
    } catch (const std::bad_alloc &) {
        return report_no_memory(report);
    } catch (const std::exception &error) {
        const char nameless[] = "\"\". ", *cause = std::strstr(error.what(), nameless); /* OpenEXR names the stream */
        return report_fail(report, failure, "%s", cause ? cause + std::strlen(nameless) : error.what());
    }
}

} // namespace

glint_result image_decode_exr(const uint8_t *data, size_t size, glint_report *report, glint_image *out)
{
    return catch_errors(report, GLINT_ERROR_INPUT, [&] { return decode(data, size, report, out); });
}

glint_result image_decode_film(const uint8_t *data, size_t size, glint_report *report, glint_film *out)
{
    return catch_errors(report, GLINT_ERROR_INPUT, [&] { return decode_film(data, size, report, out); });
}

glint_result image_encode_exr(const glint_film *film, bool compress, FILE *stream, glint_report *report)
{
    return catch_errors(report, GLINT_ERROR_OUTPUT, [&] { return encode(*film, compress, stream); });
}
