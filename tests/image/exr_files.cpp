#include "exr_files.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfTiledOutputPart.h>

#include <list>
#include <vector>

namespace
{

using names = std::vector<std::string>;

Imf::Header header_of(const exr_kind &kind, const char *name, const names &channels)
{
    Imf::Header header(EXR_WIDTH, EXR_HEIGHT);
    header.setName(name);
    header.setType(kind.is_tiled ? Imf::TILEDIMAGE : Imf::SCANLINEIMAGE);
    header.dataWindow().min += Imath::V2i(kind.shift);
    header.dataWindow().max += Imath::V2i(kind.shift - kind.shrink);
    header.compression() = Imf::Compression(kind.compression);
    header.lineOrder() = kind.is_bottom_up ? Imf::DECREASING_Y : Imf::INCREASING_Y;
    if (kind.is_tiled) header.setTileDescription(Imf::TileDescription(16, 16));
    if (kind.has_aces_primaries)
        Imf::addChromaticities(header, Imf::Chromaticities({0.7347F, 0.2653F}, {0, 1}, {0.0001F, -0.077F}));
    for (const std::string &channel : channels)
        header.channels().insert(channel, Imf::Channel(kind.is_half ? Imf::HALF : Imf::FLOAT));
    return header;
}

template <typename Value> void write_part(Imf::MultiPartOutputFile &file, int index, const names &channels)
{
    const Imf::Header &header = file.header(index);
    const Imath::Box2i &window = header.dataWindow();
    std::list<std::vector<Value>> planes;
    Imf::FrameBuffer frame;
    for (const std::string &name : channels) {
        std::vector<Value> &plane = planes.emplace_back();
        for (int y = window.min.y; y <= window.max.y; y++)
            for (int x = window.min.x; x <= window.max.x; x++)
                plane.emplace_back(exr_value(int(planes.size()) - 1, x, y));
        frame.insert(name, Imf::Slice::Make(header.channels()[name].type, plane.data(), window));
    }
    if (header.hasTileDescription()) {
        Imf::TiledOutputPart part(file, index);
        part.setFrameBuffer(frame);
        part.writeTiles(0, part.numXTiles() - 1, 0, part.numYTiles() - 1);
    } else {
        Imf::OutputPart part(file, index);
        part.setFrameBuffer(frame);
        part.writePixels(window.size().y + 1);
    }
}

} // namespace

void exr_write(const char *path, const exr_kind *kind)
{
    names channels;
    for (const char *name : kind->channels)
        if (name) channels.emplace_back(name);
    std::vector<names> parts = {channels.empty() ? names{"R", "G", "B"} : channels};
    std::vector<Imf::Header> headers = {header_of(*kind, "picture", parts[0])};
    if (kind->has_depth_part_first) {
        parts.insert(parts.begin(), names{"Z"});
        headers.insert(headers.begin(), header_of(*kind, "depth", parts[0]));
    }
    Imf::MultiPartOutputFile file(path, headers.data(), int(headers.size()));
    for (int i = 0; i < file.parts(); i++)
        (kind->is_half ? write_part<half> : write_part<float>)(file, i, parts[i]);
}

void exr_write_luminance_and_chroma(const char *path, float red, float green, float blue)
{
    std::vector<Imf::Rgba> row(EXR_WIDTH, Imf::Rgba(red, green, blue));
    Imf::RgbaOutputFile file(path, EXR_WIDTH, EXR_HEIGHT, Imf::WRITE_YC);
    file.setFrameBuffer(row.data(), 1, 0);
    file.writePixels(EXR_HEIGHT);
}
