// Notes on how files were read.
#include "fano/core/messages/messages.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano::detail::inline wording {

Message guesses_of(const Origin& origin) { return Message::joined(origin.guesses, "; "); }

Note note_on(std::string_view file, const Message& message) {
  return {message_at(file, 0, {"note: {message}", message})};
}

Note warning_on(std::string_view file, const Message& message) {
  return {message_at(file, 0, {"warning: {message}", message}), true};
}

Notes notes_on(const LabelledDesign& design) {
  const Origin& origin = design.origin;
  Notes notes;
  if (!origin.guesses.empty()) notes.push_back(note_on(origin.name, guesses_of(origin)));
  for (const Message& warning : origin.warnings) notes.push_back(warning_on(origin.name, warning));
  return notes;
}

void add_notes(Notes& notes, const Notes& more) {
  for (const Note& note : more) {
    if (std::ranges::count(notes, note) == 0) notes.push_back(note);
  }
}

}  // namespace fano::detail::inline wording
