// Notes on how files were read.
#include "fano/core/messages/messages.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano::detail::inline wording {

std::string guesses_of(const Origin& origin) {
  return fmt::format("{}", fmt::join(origin.guesses, "; "));
}

Note note_on(std::string_view file, const Message& message) {
  return {message_at(file, 0, {"note: {message}", message})};
}

Note warning_on(std::string_view file, const Message& message) {
  return {message_at(file, 0, {"warning: {message}", message}), true};
}

Notes notes_on(const LabelledDesign& design) {
  const Origin& origin = design.origin;
  Notes notes;
  if (!origin.guesses.empty())
    notes.push_back(note_on(origin.name, Message::verbatim(guesses_of(origin))));
  for (const std::string& warning : origin.warnings)
    notes.push_back(warning_on(origin.name, Message::verbatim(warning)));
  return notes;
}

void add_notes(Notes& notes, const Notes& more) {
  for (const Note& note : more) {
    if (std::ranges::count(notes, note) == 0) notes.push_back(note);
  }
}

}  // namespace fano::detail::inline wording
