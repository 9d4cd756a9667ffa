/* Reads OpenEXR pixels with the C++ library, behind a C interface. */
#include <openexr.h>

extern "C" {
#include "formats/image/exr_pixels.h"
}

#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfRgbaFile.h>
#include <cstdio>
#include <stdexcept>
#include <vector>

namespace {

/* The C and C++ libraries can read a damaged header differently, and the buffer was sized by the C library. */
void check_window(const Imath::Box2i &found, const exr_attr_box2i_t &expected) {
    if (found != Imath::Box2i({expected.min.x, expected.min.y}, {expected.max.x, expected.max.y}))
        throw std::runtime_error("its data window is ambiguous");
}

void read_channels(const exr_selection &selection, float *rgb) {
    Imf::MultiPartInputFile file(selection.path, 0, false);
    const Imath::Box2i &window = file.header(selection.part).dataWindow();
    check_window(window, selection.data_window);
    Imf::FrameBuffer buffer;
    for (int c = 0; c < 3 && selection.channels[c]; c++)
        buffer.insert(selection.channels[c], Imf::Slice::Make(Imf::FLOAT, rgb + c, window, 3 * sizeof *rgb));
    Imf::InputPart part(file, selection.part);
    part.setFrameBuffer(buffer);
    part.readPixels(window.min.y, window.max.y);
}

void read_luminance_and_chroma(const exr_selection &selection, float *rgb) {
    Imf::RgbaInputFile file(selection.path, 0);
    const Imath::Box2i &window = file.dataWindow();
    check_window(window, selection.data_window);
    std::vector<Imf::Rgba> row(static_cast<size_t>(window.size().x) + 1);
    for (int y = window.min.y; y <= window.max.y; y++) {
        Imath::Box2i line({window.min.x, y}, {window.max.x, y});
        file.setFrameBuffer(Imf::ComputeBasePointer(row.data(), line), 1, row.size());
        file.readPixels(y);
        for (const Imf::Rgba &pixel : row)
            for (float value : {pixel.r, pixel.g, pixel.b}) *rgb++ = value;
    }
}

} // namespace

rutile_status exr_read_pixels(const exr_selection *selection, float *rgb, char *cause, size_t cause_size) {
    try {
        (selection->has_chroma ? read_luminance_and_chroma : read_channels)(*selection, rgb);
        return RUTILE_OK;
    } catch (const std::bad_alloc &) {
        return RUTILE_OUT_OF_MEMORY;
    } catch (const std::exception &failure) {
        snprintf(cause, cause_size, "%s", failure.what());
        return RUTILE_BAD_FILE;
    }
}
