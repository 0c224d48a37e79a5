/// The size of text, and shapes and text that belong to no entity: for debugging, and for effects.
///
/// What a system draws shows until that system runs again. Each function takes any of the fields of `CafPen` last:
///
///     caf_draw_line(from, to, CAF_RED, .width = 3, .layer = 2);
#pragma once

#include "engine.h"

/// All that decides where the glyphs of a text go.
typedef struct CafTextStyle {
    /// With none it is Noto Sans.
    CafAsset font;
    /// Pixels to the em.
    float size;
    /// From one line to the next, as a multiple of `size`.
    float line_height;
    /// The width at which lines are broken. With 0 they are not.
    float wrap;
    CafTextAlign align;
    bool bold, italic;
} CafTextStyle;

/// The default font at a size.
CAF_API_ CafTextStyle caf_text_style(float size);
/// The width of the widest line and the height of all lines, for a text of up to 4,096 bytes.
CAF_API_ CafVec2 caf_text_measure(const char *text, CafTextStyle style);
/// A component that shows a text in the default font, centred on its entity.
CAF_API_ CafWorldText caf_world_text(const char *text, float size, CafColor color);
/// The size of its box, before any `CafScale2D`.
CAF_API_ CafVec2 caf_world_text_measure(const CafWorldText *text);

/// Where and how to draw. By default that is with thin lines, in front of the whole world, with y up.
typedef struct CafPen {
    /// On the screen instead, with y down from its top left, below the widgets. A mod needs `ui`.
    bool on_screen;
    /// In front of the sprites of this layer, and behind those of higher ones.
    int32_t layer;
    /// Points count from this entity, and glide with it between ticks.
    CafEntity follow;
    /// Of lines. 0 is one pixel of the screen at any zoom.
    float width;
    /// Of text.
    CafTextStyle style;
    /// The point of a text's box that lies on its place, from (0, 0) at the top left to (1, 1). By default it is the
    /// centre in the world, and the top left on the screen.
    CafVec2 origin;
    /// Of a text's thin outline, which is black by default.
    CafColor outline;
} CafPen;

/// One of many shapes, for `caf_draw_shapes`.
typedef struct CafShape {
    uint32_t kind_, color_;
    CafVec2 a_, b_;
    /// Of its lines.
    float width;
} CafShape;

/// A line with round ends.
CAF_API_ CafShape caf_shape_line(CafVec2 from, CafVec2 to, CafColor color);
/// A line with a head.
CAF_API_ CafShape caf_shape_arrow(CafVec2 from, CafVec2 to, CafColor color);
/// The edge of a box.
CAF_API_ CafShape caf_shape_rect(CafRect rect, CafColor color);
/// A box.
CAF_API_ CafShape caf_shape_filled_rect(CafRect rect, CafColor color);
/// The edge of a circle.
CAF_API_ CafShape caf_shape_circle(CafVec2 center, float radius, CafColor color);
/// A circle.
CAF_API_ CafShape caf_shape_filled_circle(CafVec2 center, float radius, CafColor color);

// clang-format off
/// Each draws one of those.
#define caf_draw_line(from, to, color, ...) caf_draw_shape_(caf_shape_line(from, to, color), CAF_PEN_(__VA_ARGS__))
#define caf_draw_arrow(from, to, color, ...) caf_draw_shape_(caf_shape_arrow(from, to, color), CAF_PEN_(__VA_ARGS__))
#define caf_draw_rect(rect, color, ...) caf_draw_shape_(caf_shape_rect(rect, color), CAF_PEN_(__VA_ARGS__))
#define caf_draw_filled_rect(rect, color, ...) \
    caf_draw_shape_(caf_shape_filled_rect(rect, color), CAF_PEN_(__VA_ARGS__))
#define caf_draw_circle(center, radius, color, ...) \
    caf_draw_shape_(caf_shape_circle(center, radius, color), CAF_PEN_(__VA_ARGS__))
#define caf_draw_filled_circle(center, radius, color, ...) \
    caf_draw_shape_(caf_shape_filled_circle(center, radius, color), CAF_PEN_(__VA_ARGS__))
/// Many shapes at the cost of one call, each with its own width.
#define caf_draw_shapes(shapes, count, ...) caf_draw_shapes_(shapes, count, CAF_PEN_(__VA_ARGS__))
/// A text of up to 4,096 bytes.
#define caf_draw_text(at, text, color, ...) caf_draw_text_(at, text, color, CAF_PEN_(__VA_ARGS__))
// clang-format on
/// Every collider and contact, as the overlay shows them.
CAF_API_ void caf_draw_colliders(void);

#define CAF_PEN_(...) caf_with(caf_pen_(), __VA_ARGS__)
CAF_API_ CafPen caf_pen_(void);
CAF_API_ void caf_draw_shape_(CafShape shape, CafPen pen);
CAF_API_ void caf_draw_shapes_(const CafShape *shapes, uint32_t count, CafPen pen);
CAF_API_ void caf_draw_text_(CafVec2 at, const char *text, CafColor color, CafPen pen);
