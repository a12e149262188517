// Turns printed forms into shapes that can be packed: words are set in type, and pictures are drawn
// and their outlines traced.
//
// Fonts and pixels come from the front end's Painter, which is Cairo or a browser. Each form is
// traced once, when it is first needed, so the web page can show a card before all pictures are
// ready.

#include "fano/core/threads/threads.hpp"
#include "fano/formats/text/text.hpp"
#include "fano/jobs/cards/cards.hpp"

namespace fano::detail::cards {
namespace {

// Throws one Error with all that are not empty, so that one run names all that the user must mend.
void refuse_broken(std::vector<Message> errors) {
  constexpr std::size_t most_shown = 20;
  std::erase(errors, Message());
  errors.erase(std::unique(errors.begin(), errors.end()), errors.end());
  if (const std::size_t count = errors.size(); count > most_shown) {
    errors.resize(most_shown);
    errors.push_back({"and {count} more", count - most_shown});
  }
  if (!errors.empty()) throw Error(Error::Cause::input, Message::joined(errors, "\n"));
}

void warn_of_pictures(const PrintedForms& printed, const std::vector<symbols::Symbol>& symbols,
                      std::vector<Message>& warnings) {
  const auto& forms = printed.forms;
  // The built-in symbols are known to differ, and there are many.
  const auto is_own = [&](std::size_t i) {
    return forms[i].kind == Form::Kind::picture || !forms[i].place.file.empty() ||
           forms[i].place.line > 0;
  };
  std::vector<Message> alike;
  for (std::size_t i = 0; i < forms.size(); ++i) {
    if (!symbols[i].rings) continue;
    if (forms[i].kind == Form::Kind::picture && symbols[i].is_all_white)
      warnings.push_back(forms[i].at_place({"it is all white, and will not show on paper"}));
    const std::size_t own_first = *(std::ranges::upper_bound(printed.starts, i) - 1);
    for (std::size_t earlier = 0; earlier < own_first; ++earlier) {
      const bool may_turn = !symbols[i].is_upright || !symbols[earlier].is_upright;
      if (!symbols[earlier].rings || (!is_own(i) && !is_own(earlier)) ||
          !symbols[i].rings->look_like(*symbols[earlier].rings, may_turn))
        continue;
      alike.push_back(
          list_of(verbatim({in_quotes(forms[earlier].shown()), in_quotes(forms[i].shown())})));
      break;
    }
  }
  warn_of_likeness(std::move(alike), warnings);
}

}  // namespace

Tracer::Tracer(const PrintedForms& printed, const CardStyle& style, const words::Typeface& face,
               const Painter& painter)
    : printed_(&printed),
      style_(&style),
      face_(&face),
      painter_(&painter),
      work_(printed.forms.size()) {
  for (const Form& form : printed.forms) {
    if (form.is_word()) words_.insert(form.text);
  }
}

words::Lettering Tracer::lettering_of(const Form& word, bool is_underlined) const {
  constexpr std::size_t longest = 60;
  // No real character has more bytes, so a huge text is refused before its characters are counted.
  constexpr std::size_t most_bytes_each = 64;
  if (word.text.size() > most_bytes_each * longest || text::graphemes(word.text).size() > longest)
    refuse_input(word.place, {"{text} is past the limit of {most} characters for a symbol",
                              in_quotes(word.text), longest});
  return words::set_lettering(word.text,
                              {.face = *face_, .is_underlined = is_underlined, .place = word.place},
                              painter_->measure);
}

void Tracer::set_words(std::size_t index) {
  const Form& form = printed_->forms[index];
  const Form& name = printed_->names[index];
  Work& work = work_[index];
  if (work.is_traced) return;
  if (form.is_word()) {
    const words::Lettering word = lettering_of(form, words::needs_underline(form.text, words_));
    if (word.has_emoji)
      work.emoji = painter_->draw_emoji(
          index, word,
          form.look.colour.value_or(style_->ink == Ink::black ? words::Colour{} : words::dark_ink));
    // One emoji is traced as a picture. A row of them, known by its width, is packed as a word is.
    constexpr double widest_emoji = 1.6;
    if (!word.has_emoji || word.box.width > widest_emoji * word.box.height)
      work.symbol = symbols::word_symbol(word);
  }
  if (style_->captions && !work.symbol && !(form.is_word() && form.text == name.text))
    work.caption = lettering_of(name, false);
}

const symbols::Symbol& Tracer::traced(std::size_t index) {
  auto& [symbol, emoji, caption, is_traced] = work_[index];
  if (symbol && is_traced) return *symbol;
  const Form& form = printed_->forms[index];
  const symbols::PictureView view = [&](const symbols::Window& window,
                                        const symbols::Image& image) {
    painter_->view(index, window, image);
  };
  if (symbol && emoji) {
    symbol->picture.index = index;
    symbol->has_picture = true;
    symbol->lettering.reset();
  }
  if (!symbol)
    symbol = symbols::trace_symbol(emoji ? *emoji : painter_->draw_picture(index, form), view);
  if (!symbol) symbols::refuse_picture(form.file.empty() ? form.text : form.file, "it is blank");
  if (caption) symbol = symbols::with_caption(*std::move(symbol), *caption, view);
  symbol->is_upright =
      form.look.is_upright || (form.is_word() && words::changes_when_turned(form.text));
  symbol->colour = (form.is_word() ? form : printed_->names[index]).look.colour;
  if (!symbol->colour && style_->ink == Ink::black) symbol->colour = words::Colour{};
  is_traced = true;
  return *symbol;
}

const symbols::Symbol& Tracer::operator[](std::size_t index) {
  set_words(index);
  return traced(index);
}

std::vector<symbols::Symbol> Tracer::all(std::vector<Message>& warnings,
                                         const Execution& execution) {
  const std::size_t count = work_.size();
  std::vector<Message> errors(count);
  const auto attempt = [&](std::size_t index, auto step) {
    try {
      if (errors[index].empty()) std::invoke(step, this, index);
    } catch (const Error& error) {
      if (error.cause() != Error::Cause::input) throw;
      errors[index] = error.message();
    }
  };
  // Words are set first, on this thread, because every other thread would load the fonts again.
  for (std::size_t index = 0; index < count; ++index) {
    check_stop(execution);
    attempt(index, &Tracer::set_words);
  }
  Loop(execution, count, 1, "reading pictures")
      .run([&](std::uint64_t index, std::uint64_t, unsigned) { attempt(index, &Tracer::traced); });
  refuse_broken(std::move(errors));
  std::vector<symbols::Symbol> symbols;
  for (std::size_t index = 0; index < count; ++index) symbols.push_back(traced(index));
  warn_of_pictures(*printed_, symbols, warnings);
  return symbols;
}

}  // namespace fano::detail::cards
