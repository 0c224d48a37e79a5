#include "internal.h"

enum { SHAPE_LINE, SHAPE_ARROW, SHAPE_RECT, SHAPE_FILLED_RECT, SHAPE_CIRCLE, SHAPE_FILLED_CIRCLE };

static HOST(text_style_t) engine_style(CafTextStyle style) {
    uint32_t options = (uint32_t)style.bold | (uint32_t)style.italic << 1 | (uint32_t)style.align << 2;
    return (HOST(text_style_t)){style.font, style.size, style.line_height, style.wrap, options};
}

CafTextStyle caf_text_style(float size) {
    return (CafTextStyle){.size = size, .line_height = 1.25f, .align = CAF_TEXT_ALIGN_LEFT};
}

CafVec2 caf_text_measure(const char *text, CafTextStyle style) {
    HOST(text_style_t) theirs = engine_style(style);
    HOST(text_vec2_t) size;
    HOST(text_measure)(STRING(text), &theirs, &size);
    return caf_xy(size);
}

CafWorldText caf_world_text(const char *text, float size, CafColor color) {
    CafWorldText shown = caf_make(CafWorldText, .size = size, .color = color);
    caf_set_text(shown.text, text);
    return shown;
}

CafVec2 caf_world_text_measure(const CafWorldText *text) {
    CafTextStyle style = {text->font, text->size, text->line_height, text->wrap, text->align, text->bold, text->italic};
    return caf_text_measure(text->text, style);
}

static uint32_t color_bits(CafColor color) {
    const float channels[] = {color.r, color.g, color.b, color.a};
    uint32_t bits = 0;
    for (int index = 0; index < 4; index++)
        bits = bits << 8 | (uint32_t)caf_min(255, caf_max(0, channels[index] * 255 + 0.5f));
    return bits;
}

CafShape caf_shape_line(CafVec2 from, CafVec2 to, CafColor color) {
    return (CafShape){SHAPE_LINE, color_bits(color), from, to, 0};
}

CafShape caf_shape_arrow(CafVec2 from, CafVec2 to, CafColor color) {
    return (CafShape){SHAPE_ARROW, color_bits(color), from, to, 0};
}

CafShape caf_shape_rect(CafRect rect, CafColor color) {
    return (CafShape){SHAPE_RECT, color_bits(color), caf_rect_min(rect), caf_rect_max(rect), 0};
}

CafShape caf_shape_filled_rect(CafRect rect, CafColor color) {
    return (CafShape){SHAPE_FILLED_RECT, color_bits(color), caf_rect_min(rect), caf_rect_max(rect), 0};
}

CafShape caf_shape_circle(CafVec2 center, float radius, CafColor color) {
    return (CafShape){SHAPE_CIRCLE, color_bits(color), center, {radius, radius}, 0};
}

CafShape caf_shape_filled_circle(CafVec2 center, float radius, CafColor color) {
    return (CafShape){SHAPE_FILLED_CIRCLE, color_bits(color), center, {radius, radius}, 0};
}

CafPen caf_pen_(void) {
    // The default origin depends on the surface, which is not yet known.
    return (CafPen){.layer = INT32_MAX, .style = caf_text_style(14), .origin = {NAN, NAN}, .outline = CAF_BLACK};
}

#define SURFACE(pen) (&(HOST(draw_surface_t)){(pen).on_screen, (pen).layer, (pen).follow})

void caf_draw_shapes_(const CafShape *shapes, uint32_t count, CafPen pen) {
    HOST(draw_shapes)(SURFACE(pen), BYTES(shapes, count * sizeof *shapes));
}

void caf_draw_shape_(CafShape shape, CafPen pen) {
    shape.width = pen.width;
    caf_draw_shapes_(&shape, 1, pen);
}

void caf_draw_text_(CafVec2 at, const char *text, CafColor color, CafPen pen) {
    float usual = pen.on_screen ? 0 : 0.5f;
    CafVec2 origin = caf_vec2(isnan(pen.origin.x) ? usual : pen.origin.x, isnan(pen.origin.y) ? usual : pen.origin.y);
    HOST(text_style_t) style = engine_style(pen.style);
    HOST(draw_text)(SURFACE(pen), STRING(text), &style, VEC2(at), VEC2(origin), color_bits(color),
                    color_bits(pen.outline));
}

void caf_draw_colliders(void) {
    HOST(draw_colliders)();
}
