#include <fmt/core.h>

#include <exception>
#include <numbers>

#include "fano/core/detail/parallel.hpp"
#include "fano/core/error.hpp"
#include "fano/print/detail/graphics.hpp"
#include "fano/print/detail/sheets.hpp"

namespace fano::detail {
namespace {

constexpr double points_a_mm = 72 / 25.4;

// Carries an exception across Cairo, which is C.
struct Stream {
  const std::function<void(std::string_view)>* write;
  std::exception_ptr failure;

  static cairo_status_t take(void* self, const unsigned char* bytes, unsigned size) noexcept {
    auto& stream = *static_cast<Stream*>(self);
    try {
      if (!stream.failure) (*stream.write)({reinterpret_cast<const char*>(bytes), size});
    } catch (...) {
      stream.failure = std::current_exception();
    }
    return CAIRO_STATUS_SUCCESS;
  }
};

void draw_symbol(cairo_t* canvas, const Symbol& symbol, const Pose& pose) {
  cairo_save(canvas);
  cairo_translate(canvas, pose.centre.x(), pose.centre.y());
  cairo_rotate(canvas, pose.angle);
  cairo_scale(canvas, pose.scale / symbol.unit, pose.scale / symbol.unit);
  cairo_set_source_surface(canvas, symbol.drawing.surface.get(), -symbol.origin.x(),
                           -symbol.origin.y());
  cairo_paint(canvas);
  cairo_restore(canvas);
}

void draw_cutting_line(cairo_t* canvas, double radius) {
  cairo_new_path(canvas);
  cairo_arc(canvas, 0, 0, radius, 0, 2 * std::numbers::pi);
  cairo_set_source_rgb(canvas, 0.6, 0.6, 0.6);
  cairo_set_line_width(canvas, 0.2);
  cairo_stroke(canvas);
}

}  // namespace

void write_pdf(const Design& deck, std::span<const Symbol> symbols, std::span<const Pose> poses,
               const Sheets& sheets, const std::function<void(std::string_view)>& write,
               const Execution& execution) {
  Stream stream{&write, nullptr};
  const Surface pdf = owned(cairo_pdf_surface_create_for_stream(
      Stream::take, &stream, sheets.width() * points_a_mm, sheets.height() * points_a_mm));
  cairo_pdf_surface_set_metadata(pdf.get(), CAIRO_PDF_METADATA_CREATOR, "fano");
  cairo_pdf_surface_set_metadata(pdf.get(), CAIRO_PDF_METADATA_CREATE_DATE, "2000-01-01T00:00:00Z");
  const Canvas canvas(cairo_create(pdf.get()));
  cairo_scale(canvas.get(), points_a_mm, points_a_mm);
  for (std::uint64_t card = 0; card < deck.block_count(); ++card) {
    check_stop(execution);
    const Sheets::Place place = sheets.place(card);
    if (card > 0 && place.page != sheets.place(card - 1).page) cairo_show_page(canvas.get());
    cairo_save(canvas.get());
    cairo_translate(canvas.get(), place.x, place.y);
    draw_cutting_line(canvas.get(), sheets.card_radius());
    for (std::size_t i = 0; i < deck[card].size(); ++i)
      draw_symbol(canvas.get(), symbols[deck[card][i]], poses[deck.offset(card) + i]);
    cairo_restore(canvas.get());
  }
  const cairo_status_t drawn = cairo_status(canvas.get());
  cairo_surface_finish(pdf.get());
  if (stream.failure) std::rethrow_exception(stream.failure);
  const cairo_status_t status =
      drawn != CAIRO_STATUS_SUCCESS ? drawn : cairo_surface_status(pdf.get());
  if (status != CAIRO_STATUS_SUCCESS) {
    throw Error(Error::Cause::write,
                fmt::format("cannot write the PDF: {}", cairo_status_to_string(status)));
  }
}

}  // namespace fano::detail
