// Owners for the objects of Cairo and GLib.
#pragma once

#include <cairo.h>
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <librsvg/rsvg.h>
#include <pango/pangocairo.h>

#include "fano/print/cairo/cairo.hpp"

namespace fano::detail::cairo {

/// A std::unique_ptr deleter that calls a C function.
template <auto release>
struct Release {
  template <typename T>
  void operator()(T* object) const {
    release(object);
  }
};

using Surface = std::shared_ptr<cairo_surface_t>;
using Canvas = std::unique_ptr<cairo_t, Release<cairo_destroy>>;
template <typename T>
using Object = std::unique_ptr<T, Release<g_object_unref>>;

[[nodiscard]] inline Surface owned(cairo_surface_t* surface) {
  return {surface, cairo_surface_destroy};
}

/// A surface that records what is drawn on it. That is embedded in a PDF once, however often it is
/// painted.
[[nodiscard]] inline Surface recording_of(double width, double height) {
  const cairo_rectangle_t bounds{0, 0, width, height};
  return owned(cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, &bounds));
}

inline void use_colour(cairo_t* canvas, words::Colour colour) {
  cairo_set_source_rgb(canvas, colour.red, colour.green, colour.blue);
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
class GlibError {
 public:
  GlibError() = default;
  GlibError(const GlibError&) = delete;

  GlibError& operator=(const GlibError&) = delete;

  ~GlibError() { g_clear_error(&error_); }

  /// Where a call may put its error. Null once there is one, since GLib does not allow overwriting
  /// it.
  [[nodiscard]] GError** slot() { return error_ == nullptr ? &error_ : nullptr; }
  [[nodiscard]] bool is(GQuark domain, int code) const {
    return g_error_matches(error_, domain, code) == TRUE;
  }
  [[nodiscard]] const char* text() const {
    return error_ == nullptr ? "no reason given" : error_->message;
  }

 private:
  GError* error_ = nullptr;
};

}  // namespace fano::detail::cairo
