// The cards verb: it reads the request's files, has a deck chosen, drawn and laid out, and writes
// the pages.
#include <array>
#include <filesystem>

#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/formats/files/files.hpp"
#include "fano/jobs/paths/paths.hpp"
#include "fano/jobs/printing/detail/faces.hpp"

namespace fano {

using namespace detail;

namespace {

struct FinishedFile {
  std::string path;
  std::string bytes;
};

// Hidden files are left out.
std::vector<PictureFile> pictures_in(const std::string& folder) {
  constexpr std::array extensions{".png",  ".jpg",  ".jpeg", ".jfif", ".svg", ".gif", ".webp",
                                  ".heic", ".heif", ".avif", ".bmp",  ".tif", ".tiff"};
  if (folder.empty()) return {};
  std::error_code failure;
  std::vector<PictureFile> pictures;
  for (const std::string& path : paths_in(folder, failure)) {
    const std::string name = std::filesystem::path(path).filename();
    std::error_code ignored;
    if (!name.starts_with('.') && std::ranges::count(extensions, extension_of(name)) > 0 &&
        !std::filesystem::is_directory(path, ignored))
      pictures.push_back({path, decoded_name(name)});
  }
  if (failure)
    refuse_input(folder, 0, "cannot be read as a folder of pictures: " + failure.message());
  return pictures;
}

// Empty if there is no file.
std::string text_of_file(const std::string& file, const CardsRequest& request,
                         const Execution& execution) {
  constexpr std::size_t most_bytes = 1 << 20;
  std::string content;
  if (file.empty()) return content;
  Input bytes = open_input(file, execution);
  with_text(bytes, request.reading.encoding, [&](Input& text) {
    const auto all = text.whole_within(most_bytes);
    if (!all)
      text.fail(0, "is past the limit of 1 MiB for words, names and rules", Error::Cause::limit);
    content = *all;
  });
  return content;
}

Drawing back_drawing(const PageSetup& setup) {
  const Spot pitch = setup.sheets.pitch();
  const double pixels_a_mm = setup.style.dpi / 25.4;
  // Twice the card, since a picture of another shape is cropped.
  const double across = 2 * std::max(pitch.x, pitch.y) * pixels_a_mm;
  Drawing drawing = graphics().draw_file(
      setup.style.back_picture,
      {.pixels_across = static_cast<int>(std::min(across, 6000.0)), .is_backdrop = true});
  if (drawing.reduced)
    drawing.surface =
        drawing.reduced(pixels_a_mm * std::max(pitch.x / drawing.width, pitch.y / drawing.height));
  return drawing;
}

// Fills in where each card is. The legend and the rules come last, and with backs they fill whole
// sheets, so that several copies stay paired too.
std::vector<Page> all_pages(const PageSetup& setup, const Faces& faces, const CardsRequest& request,
                            CardsResult& result, const Execution& execution) {
  std::vector<std::uint64_t> numbers;
  for (const CardPlacement& placement : result.placements) numbers.push_back(placement.card);
  auto [pages, places] = card_pages(setup, faces.cards(), numbers);
  for (std::size_t i = 0; i < places.size(); ++i) {
    result.placements[i].page = places[i].first;
    result.placements[i].x_mm = places[i].second.x;
    result.placements[i].y_mm = places[i].second.y;
  }
  const SheetStyle& style = setup.style;
  const Paper paper = paper_named(style.paper);
  if (style.legend)
    std::ranges::move(legend_pages(paper, faces.legend()), std::back_inserter(pages));
  if (style.rules) {
    const std::string text = style.rules_file.empty()
                                 ? rules_for(request.shared)
                                 : text_of_file(style.rules_file, request, execution);
    std::ranges::move(rules_pages(paper, text, style.rules_file, graphics().measure),
                      std::back_inserter(pages));
  }
  if (style.backs && setup.medium == Medium::pdf && pages.size() % 2 == 1)
    pages.push_back({"", paper.width, paper.height});
  return std::move(pages);
}

std::vector<FinishedFile> rendered(const std::vector<Page>& pages,
                                   std::span<const Drawing> drawings, const PageSetup& setup,
                                   const std::string& output, const Execution& execution) {
  const Graphics& cairo = graphics();
  if (setup.medium == Medium::pdf) return {{output, cairo.as_pdf(pages, drawings, execution)}};
  std::vector<FinishedFile> files;
  const std::size_t dot = output.rfind('.');
  // By one thread: Cairo's recordings cannot be replayed by two at once.
  for (const Page& page : pages) {
    report_progress(execution, "drawing pages",
                    static_cast<double>(files.size()) / static_cast<double>(pages.size()));
    files.push_back({pages.size() == 1 ? output : std::string(output).insert(dot, '-' + page.tag),
                     setup.medium == Medium::svg
                         ? cairo.as_svg(page, drawings, execution)
                         : cairo.as_png(page, drawings, setup.style.dpi, execution)});
  }
  return files;
}

FinishedFile saved_deck(const ChosenDeck& chosen, const std::string& path,
                        const Execution& execution) {
  std::vector<std::string> typed(chosen.entries.size());
  std::ranges::transform(chosen.entries, typed.begin(), &SymbolSource::name);
  Names names;
  set_names(names, std::move(typed));
  StringOutput output;
  const DesignToWrite deck{&chosen.deck, &names};
  output_format("", path).write({&deck, 1}, output, execution);
  return {path, output.take()};
}

// Every name is tried before any file is replaced.
void write_all(const std::vector<FinishedFile>& files, const std::vector<std::string>& inputs,
               CardsResult& result) {
  for (const FinishedFile& file : files) {
    if (files.size() > 1) OutputFile trial(file.path, inputs);
  }
  for (const FinishedFile& file : files) {
    OutputFile output(file.path, inputs);
    output.write(file.bytes);
    output.commit();
    result.files.push_back(file.path);
  }
}

}  // namespace

CardsResult make_cards(const CardsRequest& request, const Execution& execution) {
  PageSetup setup(request.style, request.sheet, medium_of(request.output));
  const SheetStyle& style = setup.style;
  const std::vector<PictureFile> pictures = pictures_in(request.images);
  std::vector<std::string> inputs{request.words, request.names, request.deck, style.back_picture,
                                  style.rules_file};
  std::ranges::transform(pictures, std::back_inserter(inputs), &PictureFile::path);
  if (request.output == request.save_deck)
    refuse_usage("the cards and the saved deck need a file each");
  CardsResult result{.paper = setup.sheets.paper().name,
                     .card_mm = setup.card.width(),
                     .card_height_mm = setup.card.height()};
  if (request.test_page) {
    const std::vector<Page> pages = test_pages(paper_named(style.paper), style);
    result.pages = pages.size();
    write_all(rendered(pages, {}, setup, request.output, execution), inputs, result);
    return result;
  }

  std::optional<LabelledDesign> given;
  if (!request.deck.empty())
    given = read_one(request.deck, request.reading, execution,
                     {.as = Kind::deck, .shared = request.shared});
  const std::optional<ChosenDeck> chosen = choose_deck(
      request, own_entries(request, pictures, text_of_file(request.words, request, execution)),
      std::move(given), result, execution);
  if (!chosen) return result;
  result.symbols = chosen->entries.size();
  if (style.backs && !style.separate) result.duplex = style.duplex;

  const Drawing back = style.back_picture.empty() ? Drawing{} : back_drawing(setup);
  const Faces faces(*chosen,
                    printed_names(chosen->entries, request,
                                  text_of_file(request.names, request, execution), result.warnings),
                    request, setup.card, result, execution);
  std::vector<Drawing> drawings = faces.drawings();
  if (back.surface) setup.back_picture = {drawings.size(), back.width, back.height};
  drawings.push_back(back);

  const std::vector<Page> pages = all_pages(setup, faces, request, result, execution);
  result.pages = pages.size();
  std::vector<FinishedFile> files = rendered(pages, drawings, setup, request.output, execution);
  if (!request.save_deck.empty())
    files.push_back(saved_deck(*chosen, request.save_deck, execution));
  check_stop(execution);
  write_all(files, inputs, result);
  return result;
}

}  // namespace fano
