// The files of "complete --photos": the photos that come in, and the project that goes out.
#include <atomic>

#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/formats/files/files.hpp"
#include "fano/jobs/printing/printing.hpp"
#include "fano/print/cairo/cairo.hpp"

namespace fano::detail::printing {

photographing::PhotographedDeck deck_in_photos(const std::string& folder,
                                               std::vector<Message>& warnings,
                                               const Execution& execution) {
  const std::vector<Form> files = pictures_in({.images = folder}, warnings);
  if (files.empty()) refuse_input(folder, 0, "has no photos");
  const cairo::Graphics& graphics = cairo::graphics();
  std::vector<std::vector<photos::FoundCard>> found(files.size());
  std::atomic<std::size_t> count = 0;
  Loop(execution, files.size(), 1, "finding cards")
      .run([&](std::uint64_t i, std::uint64_t, unsigned) {
        photos::Bitmap photo =
            graphics.decode_photo(*bytes_of(files[i]), files[i].file, photos::useful_side);
        found[i] = photos::find_cards({photo.width, photo.height, photo.pixels});
        photographing::check_count(count += found[i].size());
      });
  photographing::PhotographedDeck deck;
  for (std::size_t i = 0; i < files.size(); ++i) deck.add(files[i].file, std::move(found[i]));
  deck.reading = photos::read_deck(deck.found, execution);
  return deck;
}

std::string packed_reprint(const photographing::PhotographedDeck& deck,
                           const photographing::PhotosResult& result, const std::string& path) {
  const LabelledDesign& whole = result.completion.whole.value();
  Project project;
  project.deck = whole.design;
  project.options.style = photographing::style_of(deck);
  for (Point symbol = 0; symbol < whole.design.point_count(); ++symbol) {
    const std::string name = whole.labels.points[symbol];
    Form form{.text = name};
    if (const auto best = result.pictures.find(name); best != result.pictures.end()) {
      form = cards::picture_form(name + ".png", name + ".png");
      form.bytes = std::make_shared<const std::string>(
          cairo::graphics().png_of(deck.picture_of(best->second)));
    }
    project.symbols.emplace_back(std::move(form));
  }
  for (std::uint64_t card = result.photographed.size(); card < whole.design.block_count(); ++card)
    project.missing.push_back(card + 1);
  return files::zipped(project_files(project), path);
}

}  // namespace fano::detail::printing
