// Draws pages as PDF, SVG or PNG. One painter draws the marks on any of Cairo's surfaces.
//
// The same pages must give the same bytes, so a PDF gets a fixed date, and an SVG's ids are
// renumbered. What Cairo cannot write is added afterwards: a PDF's trim boxes, an SVG's layer for a
// cutting machine, and a PNG's resolution.
#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <fmt/format.h>

#include <map>
#include <numbers>

#include "fano/core/error.hpp"
#include "fano/core/memory/memory.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/print/cairo/detail/drawing.hpp"
#include "fano/print/cairo/detail/pixels.hpp"

namespace fano::detail::cairo {
namespace {

// Collects what Cairo writes. No exception may pass through Cairo, which is C, so one that arises
// is kept here until Cairo has returned.
struct Written {
  const Execution* execution;
  std::string bytes{};
  std::exception_ptr failure{};
};

cairo_status_t append(void* closure, const unsigned char* bytes, unsigned size) noexcept {
  Written& written = *static_cast<Written*>(closure);
  try {
    check_stop(*written.execution);
    written.bytes.append(reinterpret_cast<const char*>(bytes), size);
    return CAIRO_STATUS_SUCCESS;
  } catch (...) {
    written.failure = std::current_exception();
    return CAIRO_STATUS_WRITE_ERROR;
  }
}

void check(cairo_status_t status, const Written& written) {
  if (written.failure) std::rethrow_exception(written.failure);
  if (status == CAIRO_STATUS_SUCCESS) return;
  throw Error(Error::Cause::write,
              fmt::format("cannot draw the page: {}", cairo_status_to_string(status)));
}

struct MarkPainter {
  cairo_t* canvas;
  std::span<const Drawing> drawings;
  const Execution* execution;

  void paint(const sheets::Marks& marks) const {
    for (const sheets::mark::Mark& one : marks) {
      check_stop(*execution);
      std::visit(*this, one);
    }
  }

  void finish_path(words::Colour colour, double thickness) const {
    use_colour(canvas, colour);
    if (thickness == 0) return cairo_fill(canvas);
    cairo_set_line_width(canvas, thickness);
    cairo_stroke(canvas);
  }

  void enter(words::Spot origin, double angle, double scale) const {
    cairo_save(canvas);
    cairo_translate(canvas, origin.x, origin.y);
    cairo_rotate(canvas, angle);
    cairo_scale(canvas, scale, scale);
  }

  void operator()(const sheets::mark::Box& box) const {
    cairo_rectangle(canvas, box.area.x, box.area.y, box.area.width, box.area.height);
    finish_path(box.colour, 0);
  }

  void operator()(const sheets::mark::Circle& circle) const {
    cairo_new_path(canvas);
    cairo_arc(canvas, circle.centre.x, circle.centre.y, circle.radius, 0, 2 * std::numbers::pi);
    finish_path(circle.colour, circle.thickness);
  }

  void operator()(const sheets::mark::Line& line) const {
    cairo_new_path(canvas);
    for (const words::Spot spot : line.spots) cairo_line_to(canvas, spot.x, spot.y);
    if (line.is_closed) cairo_close_path(canvas);
    cairo_set_dash(canvas, &line.dash, line.dash > 0 ? 1 : 0, 0);
    finish_path(line.colour, line.thickness);
    cairo_set_dash(canvas, nullptr, 0, 0);
  }

  void operator()(const sheets::mark::Words& words) const {
    use_colour(canvas, words.colour);
    draw_text(canvas, words.text, words.style, words.top_left);
  }

  void operator()(const sheets::mark::Stamp& stamp) const {
    enter(stamp.spot, stamp.angle, stamp.scale);
    cairo_set_source_surface(canvas, drawings[stamp.picture].surface.get(), -stamp.origin.x,
                             -stamp.origin.y);
    cairo_paint(canvas);
    cairo_restore(canvas);
  }

  void operator()(const sheets::mark::Group& group) const {
    enter(group.origin, group.angle, group.scale);
    if (const auto& clip = group.clip) {
      cairo_rectangle(canvas, clip->x, clip->y, clip->width, clip->height);
      cairo_clip(canvas);
    }
    paint(group.marks);
    cairo_restore(canvas);
  }
};

void draw_on(const Surface& surface, const sheets::Page& page, std::span<const Drawing> drawings,
             double scale_x, double scale_y, const Written& written) {
  const Canvas canvas(cairo_create(surface.get()));
  cairo_scale(canvas.get(), scale_x, scale_y);
  MarkPainter{canvas.get(), drawings, written.execution}.paint(page.marks);
  check(cairo_status(canvas.get()), written);
}

void finish(const Surface& surface, const Written& written) {
  cairo_surface_finish(surface.get());
  check(cairo_surface_status(surface.get()), written);
}

// Renumbers the ids in the order in which they appear. Cairo numbers them by when each surface was
// made, which varies with the threads.
std::string with_ids_in_order(std::string_view svg) {
  std::map<std::string_view, std::size_t> numbers;
  std::string renumbered;
  for (std::size_t at = 0; (at = svg.find_first_of("\"#")) != std::string_view::npos;) {
    renumbered += svg.substr(0, at + 1);
    svg.remove_prefix(at + 1);
    for (const std::string_view stem : {"surface", "image", "source-"}) {
      if (!svg.starts_with(stem)) continue;
      const std::string_view id = svg.substr(0, svg.find_first_not_of("0123456789", stem.size()));
      if (id.size() == stem.size()) continue;
      renumbered += fmt::format("{}{}", stem, numbers.emplace(id, numbers.size()).first->second);
      svg.remove_prefix(id.size());
    }
  }
  return renumbered += svg;
}

std::string layer(std::string_view name, std::string_view attributes = "") {
  return fmt::format(
             R"(<g xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" id="{0}" inkscape:groupmode="layer" inkscape:label="{0}"{1}>)",
             name, attributes) +
         '\n';
}

std::string cut_layer(const sheets::Page& page) {
  std::string text = layer(
      "cut",
      fmt::format(
          R"svg( transform="scale({:.6f})" fill="none" stroke="#ff0000" stroke-width="0.1")svg",
          points_a_mm));
  for (const auto& polygon : page.cuts) {
    text += "<path d=\"M";
    for (const symbols::Vector& corner : polygon)
      text += fmt::format(" {:.3f},{:.3f}", corner.x(), corner.y());
    text += " Z\"/>\n";
  }
  return text + "</g>\n";
}

}  // namespace

std::string as_pdf(std::span<const sheets::Page> pages, std::span<const Drawing> drawings,
                   const Execution& execution) {
  Written written{&execution};
  const Surface pdf = owned(cairo_pdf_surface_create_for_stream(append, &written, 1, 1));
  cairo_pdf_surface_set_metadata(pdf.get(), CAIRO_PDF_METADATA_CREATOR, "fano");
  cairo_pdf_surface_set_metadata(pdf.get(), CAIRO_PDF_METADATA_CREATE_DATE, "2000-01-01T00:00:00Z");
  for (const sheets::Page& page : pages) {
    report_progress(execution, "drawing pages",
                    static_cast<double>(&page - pages.data()) / static_cast<double>(pages.size()));
    cairo_pdf_surface_set_size(pdf.get(), page.width * points_a_mm, page.height * points_a_mm);
    draw_on(pdf, page, drawings, points_a_mm, points_a_mm, written);
    cairo_surface_show_page(pdf.get());
  }
  finish(pdf, written);
  return with_page_boxes(std::move(written.bytes), pages);
}

std::string as_svg(const sheets::Page& page, std::span<const Drawing> drawings,
                   const Execution& execution) {
  Written written{&execution};
  const Surface surface = owned(cairo_svg_surface_create_for_stream(
      append, &written, page.width * points_a_mm, page.height * points_a_mm));
  cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PT);
  draw_on(surface, page, drawings, points_a_mm, points_a_mm, written);
  finish(surface, written);
  std::string svg = with_ids_in_order(written.bytes);
  if (page.cuts.empty()) return svg;
  // Wrap all that Cairo drew in a layer "print", and follow it with the layer "cut".
  svg.insert(svg.rfind("</svg>"), "</g>\n" + cut_layer(page));
  const std::size_t definitions = svg.rfind("</defs>");
  return svg.insert(
      svg.find('\n', definitions != std::string::npos ? definitions : svg.find("<svg")) + 1,
      layer("print"));
}

std::string as_png(const sheets::Page& page, std::span<const Drawing> drawings, double dpi,
                   const Execution& execution) {
  const double pixels_a_mm = dpi / 25.4;
  const auto width = static_cast<int>(std::lround(page.width * pixels_a_mm));
  const auto height = static_cast<int>(std::lround(page.height * pixels_a_mm));
  require_memory(sizeof(std::uint32_t) * width * height, fmt::format("a page at {:.0f} dpi", dpi));
  const Pixels pixels(width, height, true);
  Loop(execution, pixels.all().size(), 1 << 22).run([&](auto first, auto last, unsigned) {
    std::ranges::fill(pixels.all().subspan(first, last - first), 0xffffffff);
  });
  cairo_surface_mark_dirty(pixels.surface().get());
  Written written{&execution};
  draw_on(pixels.surface(), page, drawings, width / page.width, height / page.height, written);
  check(cairo_surface_write_to_png_stream(pixels.surface().get(), append, &written), written);
  return written.bytes.insert(sheets::png_header_bytes, sheets::png_resolution(dpi));
}

}  // namespace fano::detail::cairo
