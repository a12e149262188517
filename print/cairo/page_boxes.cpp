// Adds a TrimBox and a BleedBox to the pages of a PDF, which tell a print shop where to cut and how
// far the print runs past that. Cairo cannot write them, so qpdf edits the finished file.
#include <qpdf/qpdf-c.h>

#include "fano/core/messages/messages.hpp"
#include "fano/print/cairo/detail/drawing.hpp"

namespace fano::detail::cairo {

std::string with_page_boxes(std::string pdf, std::span<const sheets::Page> pages) {
  if (std::ranges::none_of(pages, [](const sheets::Page& page) { return page.trim.has_value(); }))
    return pdf;
  const std::shared_ptr<_qpdf_data> owner(qpdf_init(), [](qpdf_data data) { qpdf_cleanup(&data); });
  qpdf_data document = owner.get();
  qpdf_silence_errors(document);
  // Cairo lists a picture once for each time that a page uses it, which is harmless.
  qpdf_set_suppress_warnings(document, QPDF_TRUE);
  qpdf_read_memory(document, "cards", pdf.data(), pdf.size(), nullptr);
  for (std::size_t i = 0; i < pages.size(); ++i) {
    const sheets::Page& page = pages[i];
    if (!page.trim) continue;
    const words::Rectangle trim = *page.trim;
    for (const auto& [key, past] : {std::pair("/TrimBox", 0.0), {"/BleedBox", page.bleed}}) {
      // A PDF measures in points, upwards from the bottom of the page.
      const std::string box = fmt::format(
          "[{:.4f} {:.4f} {:.4f} {:.4f}]", (trim.x - past) * points_a_mm,
          std::max(page.height - trim.y - trim.height - past, 0.0) * points_a_mm,
          (trim.x + trim.width + past) * points_a_mm, (page.height - trim.y + past) * points_a_mm);
      qpdf_oh_replace_key(document, qpdf_get_page_n(document, i), key,
                          qpdf_oh_parse(document, box.c_str()));
    }
  }
  qpdf_init_write_memory(document);
  qpdf_set_deterministic_ID(document, QPDF_TRUE);
  qpdf_set_stream_data_mode(document, qpdf_s_preserve);
  qpdf_write(document);
  if (qpdf_has_error(document) == QPDF_TRUE) {
    throw Error(Error::Cause::write,
                fmt::format("cannot add the trim box: {}",
                            qpdf_get_error_full_text(document, qpdf_get_error(document))));
  }
  return {reinterpret_cast<const char*>(qpdf_get_buffer(document)),
          qpdf_get_buffer_length(document)};
}

}  // namespace fano::detail::cairo
