// Makes the files of a deck with Cairo: the deck is chosen, its symbols are drawn and laid out, and
// the pages are rendered.
//
// Bitmaps are reduced only after the layout, which tells how large each is printed. A file then
// embeds no more pixels than its resolution needs. All files are made in memory, so a failure
// leaves none half written.
#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/formats/designs/designs.hpp"
#include "fano/jobs/printing/printing.hpp"
#include "fano/print/cairo/cairo.hpp"

namespace fano {

using namespace detail;

namespace {

constexpr double mm_an_inch = 25.4;

// Limits on the longer side of a decoded bitmap, which bound the memory that it takes.
constexpr double most_symbol_pixels = 4000;
constexpr double most_back_pixels = 6000;

cairo::Drawing drawing_of(const cards::Form& form, cairo::PictureOptions options) {
  if (form.kind == cards::Form::Kind::built_in)
    return cairo::graphics().draw_svg(
        std::ranges::find(symbols::built_in_artwork(), form.text, &words::DataFile::name)->text);
  options.may_read_folder = !form.bytes;
  return cairo::graphics().draw_picture(*printing::bytes_of(form), form.file, options);
}

// A Painter that draws with Cairo, and keeps each drawing in `drawings` for the pages.
cards::Painter painter_for(const cards::Project& project, const layout::CardSpace& card,
                           std::vector<cairo::Drawing>& drawings) {
  const CardsRequest& request = project.options;
  // Pictures are decoded before the layout, so the largest size is estimated. A symbol's share of
  // the card's width falls with the root of their number.
  constexpr double largest_share = 0.9;
  constexpr double largest_over_even = 2.2;
  const double widest_symbol =
      std::max(card.width(), card.height()) *
      std::min(largest_share, largest_over_even / std::sqrt(project.deck[0].size()));
  const int pixels = static_cast<int>(
      std::min(widest_symbol / mm_an_inch * request.sheet.dpi, most_symbol_pixels));
  const auto keep = [&drawings](std::size_t index, cairo::Drawing drawing) {
    const cairo::Drawing& kept = drawings[index] = std::move(drawing);
    return symbols::Picture{index, kept.width, kept.height, kept.is_photo};
  };
  return {
      cairo::graphics().measure,
      [=, &request](std::size_t index, const cards::Form& form) {
        return keep(index, drawing_of(form, {pixels, cut_options(request, form, false)}));
      },
      [=](std::size_t index, const words::Lettering& lettering, words::Colour colour) {
        return keep(index, cairo::graphics().draw_as_image(lettering, colour));
      },
      [&drawings](std::size_t index, const symbols::Window& window, const symbols::Image& image) {
        cairo::graphics().view(drawings[index], window, image);
      }};
}

// Reduces each bitmap to the pixels that its largest copy needs, and warns of those with too few.
void reduce_bitmaps(std::vector<cairo::Drawing>& drawings, const cards::PrintedForms& printed,
                    const std::vector<symbols::Symbol>& symbols,
                    std::span<const layout::CardFace> faces, double dpi, CardsResult& result,
                    const Execution& execution) {
  constexpr double blurred_below_dpi = 100;
  constexpr float least_mm = 20;  // the size of a symbol in the legend
  std::vector<float> largest(symbols.size(), least_mm);
  std::vector<bool> is_printed(symbols.size());
  for (const layout::CardFace& face : faces) {
    for (const layout::PlacedSymbol& placed : face) {
      float& size = largest[placed.symbol - symbols.data()];
      size = std::max(size, placed.pose.scale);
      is_printed[placed.symbol - symbols.data()] = true;
    }
  }
  const auto dpi_of = [&](std::size_t i) { return symbols[i].unit / largest[i] * mm_an_inch; };
  Loop(execution, symbols.size(), 1, "reducing pictures")
      .run([&](std::uint64_t i, std::uint64_t, unsigned) {
        if (drawings[i].reduced) drawings[i].surface = drawings[i].reduced(dpi / dpi_of(i));
      });
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    if (!is_printed[i] || !drawings[i].reduced || drawings[i].is_sharp ||
        dpi_of(i) >= std::min(blurred_below_dpi, dpi / 2))
      continue;
    result.warnings.push_back(
        printed.forms[i].at_place({"it has so few pixels that it will print blurred, at {dpi} dpi",
                                   fmt::format("{:.0f}", dpi_of(i))}));
  }
}

cairo::Drawing back_drawing(const cards::Form& back, const CardsRequest& request,
                            const sheets::PageSetup& setup) {
  const words::Spot pitch = setup.sheets.pitch();
  const double across =
      std::min(std::max(pitch.x, pitch.y) * setup.style.dpi / mm_an_inch, most_back_pixels);
  cairo::Drawing drawing =
      drawing_of(back, {static_cast<int>(across), cut_options(request, back, true)});
  drawing.surface = drawing.reduced(across / std::max(drawing.width, drawing.height));
  return drawing;
}

std::string with_tag(const std::string& output, const std::string& tag) {
  return std::string(output).insert(output.size() - extension_of(output).size(), '-' + tag);
}

std::vector<FinishedFile> rendered(const std::vector<sheets::Page>& pages,
                                   std::span<const cairo::Drawing> drawings,
                                   const sheets::PageSetup& setup, const std::string& output,
                                   const Execution& execution) {
  const cairo::Graphics& cairo = cairo::graphics();
  if (setup.medium == sheets::Medium::pdf)
    return {{output, cairo.as_pdf(pages, drawings, execution)}};
  std::vector<FinishedFile> files;
  // One thread draws all pages, since Cairo's recordings cannot be replayed by two at once.
  for (const sheets::Page& page : pages) {
    report_progress(execution, "drawing pages",
                    static_cast<double>(files.size()) / static_cast<double>(pages.size()));
    files.push_back({pages.size() == 1 ? output : with_tag(output, page.tag),
                     setup.medium == sheets::Medium::svg
                         ? cairo.as_svg(page, drawings, execution)
                         : cairo.as_png(page, drawings, setup.style.dpi, execution)});
  }
  return files;
}

FinishedFile saved_deck(const cards::ChosenDeck& chosen, const std::string& path,
                        const Execution& execution) {
  const Names names = names_of(chosen.symbols);
  text::StringOutput output;
  const design_formats::DesignToWrite deck{&chosen.deck, &names};
  design_formats::output_format("", path).write({&deck, 1}, output, execution);
  return {path, output.take()};
}

std::vector<FinishedFile> printed_files(const cards::Project& project, CardsResult& result,
                                        const Execution& execution) {
  const CardsRequest& request = project.options;
  const cairo::Graphics& cairo = cairo::graphics();
  const std::string& font = request.style.font;
  if (!font.empty() && !cairo.has_font(font))
    refuse_usage(fmt::format(
        "no font called {} is installed; give {} a name that \"fc-list : family\" prints",
        in_quotes(font), option_name("font")));
  const cards::PrintedForms printed(project, result.warnings);
  sheets::PageSetup setup = page_setup(project, printed, cairo.measure);
  const SheetStyle& style = setup.style;
  if (style.backs && !style.separate) result.duplex = style.duplex;
  std::vector<cairo::Drawing> drawings(printed.forms.size() + 1);
  if (project.back && (style.backs || style.box)) {
    const cairo::Drawing& back = drawings.back() = back_drawing(*project.back, request, setup);
    setup.back_picture = {printed.forms.size(), back.width, back.height, back.is_photo};
    for (const Message& warning : back.warnings)
      result.warnings.push_back(project.back->at_place(warning));
  }
  std::vector<Message> doubts;
  const std::vector<symbols::Symbol> symbols =
      cards::Tracer(printed, request.style, setup.face, painter_for(project, setup.card, drawings))
          .all(doubts, execution);
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    for (const Message& warning : drawings[i].warnings)
      result.warnings.push_back(printed.forms[i].at_place(warning));
  }
  std::ranges::move(doubts, std::back_inserter(result.warnings));
  const std::vector<layout::CardFace> faces =
      card_faces(project, printed, symbols, result, execution);
  reduce_bitmaps(drawings, printed, symbols, faces, style.dpi, result, execution);
  const auto [pages, box] =
      deck_pages(project, setup, printed, symbols, faces, cairo.measure, result);
  result.pages = pages.size();
  std::vector<FinishedFile> files = rendered(pages, drawings, setup, request.output, execution);
  if (box.empty()) return files;
  if (request.output == "-")
    refuse_usage("beside separate cards the box is a second PDF, so the output must be a file");
  files.push_back({with_tag(request.output, "box"), cairo.as_pdf(box, drawings, execution)});
  return files;
}

void make_deck(const CardsRequest& request, CardsResult& result, const Execution& execution) {
  std::optional<cards::Project> project = printing::assembled_project(request, result, execution);
  if (!project) return;
  result.symbols = project->symbols.size();
  result.files = printed_files(*project, result, execution);
  if (!request.save_deck.empty())
    result.files.push_back(saved_deck(*project, request.save_deck, execution));
  result.has_project = !request.save_project.empty();
  if (result.has_project)
    result.files.push_back(
        {request.save_project, printing::packed_project(*project, result, execution)});
  check_stop(execution);
}

}  // namespace

CardsResult card_files(const CardsRequest& request, const Execution& execution) {
  const sheets::PageSetup setup(request.style, request.sheet, sheets::medium_of(request.output));
  CardsResult result{.paper = setup.sheets.paper().name,
                     .card_mm = setup.card.width(),
                     .card_height_mm = setup.card.height()};
  if (request.test_page) {
    const std::vector<sheets::Page> pages = sheets::test_pages(
        sheets::paper_named(setup.style.paper), setup.style, words::Language(request.language));
    result.pages = pages.size();
    result.files = rendered(pages, {}, setup, request.output, execution);
    return result;
  }

  try {
    make_deck(request, result, execution);
  } catch (const Error& error) {
    cards::throw_with_warnings(error, result.warnings);
  }
  return result;
}

}  // namespace fano
