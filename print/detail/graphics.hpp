// Cairo, Pango, librsvg and gdk-pixbuf, opened on first use. Each function that print/ calls is
// listed here.
#pragma once

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <cairo.h>
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <librsvg/rsvg.h>
#include <pango/pangocairo.h>

#include <memory>

#include "fano/core/detail/lazy_library.hpp"

namespace fano::detail {

// librsvg depends on all the others.
#ifdef __APPLE__
inline constexpr const char* graphics = "librsvg-2.2.dylib";
#else
inline constexpr const char* graphics = "librsvg-2.so.2";
#endif

FANO_LAZY_FUNCTION(graphics, cairo_arc);
FANO_LAZY_FUNCTION(graphics, cairo_clip);
FANO_LAZY_FUNCTION(graphics, cairo_close_path);
FANO_LAZY_FUNCTION(graphics, cairo_create);
FANO_LAZY_FUNCTION(graphics, cairo_destroy);
FANO_LAZY_FUNCTION(graphics, cairo_fill);
FANO_LAZY_FUNCTION(graphics, cairo_fill_preserve);
FANO_LAZY_FUNCTION(graphics, cairo_font_options_create);
FANO_LAZY_FUNCTION(graphics, cairo_font_options_destroy);
FANO_LAZY_FUNCTION(graphics, cairo_font_options_set_hint_metrics);
FANO_LAZY_FUNCTION(graphics, cairo_font_options_set_hint_style);
FANO_LAZY_FUNCTION(graphics, cairo_image_surface_create);
FANO_LAZY_FUNCTION(graphics, cairo_image_surface_get_data);
FANO_LAZY_FUNCTION(graphics, cairo_line_to);
FANO_LAZY_FUNCTION(graphics, cairo_move_to);
FANO_LAZY_FUNCTION(graphics, cairo_new_path);
FANO_LAZY_FUNCTION(graphics, cairo_new_sub_path);
FANO_LAZY_FUNCTION(graphics, cairo_paint);
FANO_LAZY_FUNCTION(graphics, cairo_pdf_surface_create_for_stream);
FANO_LAZY_FUNCTION(graphics, cairo_pdf_surface_set_metadata);
FANO_LAZY_FUNCTION(graphics, cairo_pdf_surface_set_size);
FANO_LAZY_FUNCTION(graphics, cairo_recording_surface_create);
FANO_LAZY_FUNCTION(graphics, cairo_rectangle);
FANO_LAZY_FUNCTION(graphics, cairo_restore);
FANO_LAZY_FUNCTION(graphics, cairo_rotate);
FANO_LAZY_FUNCTION(graphics, cairo_save);
FANO_LAZY_FUNCTION(graphics, cairo_scale);
FANO_LAZY_FUNCTION(graphics, cairo_set_line_width);
FANO_LAZY_FUNCTION(graphics, cairo_set_source_rgb);
FANO_LAZY_FUNCTION(graphics, cairo_set_source_surface);
FANO_LAZY_FUNCTION(graphics, cairo_status);
FANO_LAZY_FUNCTION(graphics, cairo_status_to_string);
FANO_LAZY_FUNCTION(graphics, cairo_stroke);
FANO_LAZY_FUNCTION(graphics, cairo_surface_destroy);
FANO_LAZY_FUNCTION(graphics, cairo_surface_finish);
FANO_LAZY_FUNCTION(graphics, cairo_surface_flush);
FANO_LAZY_FUNCTION(graphics, cairo_surface_mark_dirty);
FANO_LAZY_FUNCTION(graphics, cairo_surface_set_mime_data);
FANO_LAZY_FUNCTION(graphics, cairo_surface_show_page);
FANO_LAZY_FUNCTION(graphics, cairo_surface_status);
FANO_LAZY_FUNCTION(graphics, cairo_surface_write_to_png_stream);
FANO_LAZY_FUNCTION(graphics, cairo_svg_surface_create_for_stream);
FANO_LAZY_FUNCTION(graphics, cairo_svg_surface_set_document_unit);
FANO_LAZY_FUNCTION(graphics, cairo_translate);
FANO_LAZY_FUNCTION(graphics, g_clear_error);
FANO_LAZY_FUNCTION(graphics, g_file_new_for_path);
FANO_LAZY_FUNCTION(graphics, g_free);
FANO_LAZY_FUNCTION(graphics, g_memory_input_stream_new_from_data);
FANO_LAZY_FUNCTION(graphics, g_object_unref);
FANO_LAZY_FUNCTION(graphics, g_signal_connect_data);
FANO_LAZY_FUNCTION(graphics, gdk_pixbuf_apply_embedded_orientation);
FANO_LAZY_FUNCTION(graphics, gdk_pixbuf_get_height);
FANO_LAZY_FUNCTION(graphics, gdk_pixbuf_get_n_channels);
FANO_LAZY_FUNCTION(graphics, gdk_pixbuf_get_rowstride);
FANO_LAZY_FUNCTION(graphics, gdk_pixbuf_get_width);
FANO_LAZY_FUNCTION(graphics, gdk_pixbuf_loader_close);
FANO_LAZY_FUNCTION(graphics, gdk_pixbuf_loader_get_pixbuf);
FANO_LAZY_FUNCTION(graphics, gdk_pixbuf_loader_new);
FANO_LAZY_FUNCTION(graphics, gdk_pixbuf_loader_set_size);
FANO_LAZY_FUNCTION(graphics, gdk_pixbuf_loader_write);
FANO_LAZY_FUNCTION(graphics, gdk_pixbuf_new_subpixbuf);
FANO_LAZY_FUNCTION(graphics, gdk_pixbuf_read_pixels);
FANO_LAZY_FUNCTION(graphics, gdk_pixbuf_save_to_bufferv);
FANO_LAZY_FUNCTION(graphics, gdk_pixbuf_scale_simple);
FANO_LAZY_FUNCTION(graphics, pango_attr_line_height_new_absolute);
FANO_LAZY_FUNCTION(graphics, pango_attr_list_insert);
FANO_LAZY_FUNCTION(graphics, pango_attr_list_new);
FANO_LAZY_FUNCTION(graphics, pango_attr_list_unref);
FANO_LAZY_FUNCTION(graphics, pango_cairo_context_set_font_options);
FANO_LAZY_FUNCTION(graphics, pango_cairo_font_map_get_default);
FANO_LAZY_FUNCTION(graphics, pango_cairo_show_layout);
FANO_LAZY_FUNCTION(graphics, pango_font_describe);
FANO_LAZY_FUNCTION(graphics, pango_font_description_free);
FANO_LAZY_FUNCTION(graphics, pango_font_description_from_string);
FANO_LAZY_FUNCTION(graphics, pango_font_description_get_family);
FANO_LAZY_FUNCTION(graphics, pango_font_map_create_context);
FANO_LAZY_FUNCTION(graphics, pango_layout_get_extents);
FANO_LAZY_FUNCTION(graphics, pango_layout_get_lines_readonly);
FANO_LAZY_FUNCTION(graphics, pango_layout_get_unknown_glyphs_count);
FANO_LAZY_FUNCTION(graphics, pango_layout_new);
FANO_LAZY_FUNCTION(graphics, pango_layout_set_alignment);
FANO_LAZY_FUNCTION(graphics, pango_layout_set_attributes);
FANO_LAZY_FUNCTION(graphics, pango_layout_set_font_description);
FANO_LAZY_FUNCTION(graphics, pango_layout_set_text);
FANO_LAZY_FUNCTION(graphics, pango_layout_set_width);
FANO_LAZY_FUNCTION(graphics, pango_layout_set_wrap);
FANO_LAZY_FUNCTION(graphics, rsvg_handle_get_intrinsic_dimensions);
FANO_LAZY_FUNCTION(graphics, rsvg_handle_get_intrinsic_size_in_pixels);
FANO_LAZY_FUNCTION(graphics, rsvg_handle_new_from_stream_sync);
FANO_LAZY_FUNCTION(graphics, rsvg_handle_render_document);
FANO_LAZY_FUNCTION(graphics, rsvg_handle_set_dpi);

using Surface = std::shared_ptr<cairo_surface_t>;
using Canvas = std::unique_ptr<cairo_t, Release<cairo_destroy>>;
template <typename T>
using Object = std::unique_ptr<T, Release<g_object_unref>>;

[[nodiscard]] inline Surface owned(cairo_surface_t* surface) {
  return {surface, Release<cairo_surface_destroy>()};
}

/// Whatever is drawn on it is embedded in a PDF once, however often it is painted.
[[nodiscard]] inline Surface recording_of(double width, double height) {
  const cairo_rectangle_t bounds{0, 0, width, height};
  return owned(cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, &bounds));
}

inline void paint_stretched(cairo_t* canvas, const Surface& source, double scale_x,
                            double scale_y) {
  cairo_save(canvas);
  cairo_scale(canvas, scale_x, scale_y);
  cairo_set_source_surface(canvas, source.get(), 0, 0);
  cairo_paint(canvas);
  cairo_restore(canvas);
}

/// Receives the error of a GLib call.
class Complaint {
 public:
  Complaint() = default;
  Complaint(const Complaint&) = delete;
  Complaint(Complaint&&) = delete;
  Complaint& operator=(const Complaint&) = delete;
  Complaint& operator=(Complaint&&) = delete;
  ~Complaint() { g_clear_error(&error_); }

  /// Null once there is one, as GLib wants no second.
  [[nodiscard]] GError** slot() { return error_ == nullptr ? &error_ : nullptr; }
  [[nodiscard]] const char* text() const {
    return error_ == nullptr ? "no reason given" : error_->message;
  }

 private:
  GError* error_ = nullptr;
};

}  // namespace fano::detail
