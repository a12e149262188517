// What a project keeps of a picture.
//
// A project is made to be passed on, so it holds only the pixels that print. The form of such a
// part must not be cropped a second time when it is printed. It remembers the crop that made it, so
// that the same list of names can be given again, and a new copy of the original gets the same
// crop.
#include "fano/jobs/cards/cards.hpp"

namespace fano::detail::cards {
namespace {

// It makes a picture fill its frame, which a part that was cut for that frame does exactly.
constexpr symbols::Crop filling{words::Spot{0.5, 0.5}};

}  // namespace

symbols::CutOptions cut_options(const CardsRequest& options, const Form& picture, bool is_back) {
  symbols::CutOptions cutting{options.style.photo_frame, options.style.keep_white,
                              option_name("keep_white"), picture.look.crop};
  if (is_back) cutting.card.emplace(layout::CardSpace(options.style).edge());
  return cutting;
}

int stored_pixels(const CardsRequest& options, bool is_back) {
  // At 300 dpi, these are a symbol of 10 cm and a back of 17 cm. So larger cards print well too.
  const double usual = is_back ? 2000 : 1200;
  constexpr double most = 4000;
  const layout::CardSpace card(options.style);
  const double across_card = std::max(card.width(), card.height()) / 25.4 * options.sheet.dpi;
  return static_cast<int>(options.keep_uncropped ? most : std::clamp(across_card, usual, most));
}

symbols::Crop original_crop(const Form& picture) {
  if (!picture.cropped_by) return picture.look.crop;
  // Of a part that was cropped further, we no longer know where it lies in the original.
  return !picture.look.crop.is_given() || picture.look.crop == filling ? *picture.cropped_by
                                                                       : symbols::Crop();
}

void take_stored(Form& picture, const std::optional<symbols::Content>& content, bool is_jpeg,
                 bool is_back) {
  const std::string extension = extension_of(picture.file);
  if (is_jpeg ? !extension.starts_with(".jp") : extension != ".png")
    picture.file.replace(picture.file.size() - extension.size(), extension.size(),
                         is_jpeg ? ".jpg" : ".png");
  if (!content || !content->crop.is_given()) return;
  picture.cropped_by = picture.cropped_by ? original_crop(picture) : content->crop;
  picture.look.crop = content->is_round || is_back ? filling : symbols::Crop();
}

void crop_original(Form& picture, const symbols::Crop& crop, const FilePlace& place) {
  if (!crop.is_given() || crop == original_crop(picture)) return;
  if (picture.cropped_by) {
    refuse_input(place, clauses({{"the project has only the part of {picture} that printed",
                                  in_quotes(picture.shown())},
                                 if_offered({"to crop it again, give the original with {option}",
                                             option_name("images")})}));
  }
  picture.look.crop = crop;
}

}  // namespace fano::detail::cards
