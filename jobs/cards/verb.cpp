// Declares the verb cards for the registry, and hands the files that card_files() makes to the
// driver.
//
// With a saved project, the options that the user gives must override the project's. But the
// project is opened only after they are parsed. So each is recorded as it is taken, and taken again
// once the project's options are in place.
#include <filesystem>

#include "fano/formats/files/files.hpp"
#include "fano/jobs/cards/cards.hpp"
#include "fano/jobs/verbs/verbs.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano::detail::printing {
namespace {

// Warns of files that an earlier, larger deck left under the same name. A print shop would be sent
// them along with the new ones.
void warn_of_leftovers(const std::string& output, CardsResult& result) {
  const std::filesystem::path path(output);
  const std::string start = path.stem().string() + '-';
  std::set<std::filesystem::path> written;
  for (const FinishedFile& file : result.files)
    written.insert(std::filesystem::path(file.path).filename());
  std::vector<std::string> leftovers;
  std::error_code ignored;
  for (const std::filesystem::path found :
       files::paths_in(path.has_parent_path() ? path.parent_path() : ".", ignored)) {
    const std::string stem = found.stem();
    if (!stem.starts_with(start) || found.extension() != path.extension() ||
        written.contains(found.filename()))
      continue;
    const std::string tag = stem.substr(start.size(), stem.find('-', start.size()) - start.size());
    if (text::is_digits(tag) || tag == "back" || tag == "legend" || tag == "rules" || tag == "box")
      leftovers.push_back(printable((path.parent_path() / found.filename()).string()));
  }
  if (leftovers.empty()) return;
  constexpr std::size_t most_named = 3;
  result.warnings.push_back(
      leftovers.size() <= most_named
          ? Message(
                "{files} {count|is|are} left over from an earlier deck, and not part of this one",
                list_of(verbatim(leftovers)), leftovers.size())
          : Message("{count} files, {first} to {last}, are left over from an earlier deck, and not "
                    "part of this one",
                    leftovers.size(), leftovers.front(), leftovers.back()));
}

class PrintCards final : public Action {
 public:
  Fields fields(Call& call) override {
    Fields all{call.output_field("The .pdf, .svg or .png to write (required)")};
    for (cards::CardOption& row : cards::card_fields(request_)) {
      Option& field = all.emplace_back(std::move(row.field));
      if (row.stored.empty()) continue;
      field.slot.take = [this, take = field.slot.take](const std::string& text) {
        take(text);
        given_.emplace_back([take, text] { take(text); });
      };
      if (field.value.empty() && !field.names.starts_with("--no-"))
        stored_flags_.emplace(field.names.substr(2), field.slot);
    }
    const auto project = std::ranges::find(all, "--project", &Option::names);
    all.insert(project + 1,
               {"--without", "FLAGS", "Turn off flags that the project has, such as backs,legend",
                [this](const std::string& text) { turn_off(text); }, project->group});
    return all + layout_fields(call.reading);
  }

  void run(Call& call) override {
    if (!request_.project.empty()) start_from(project_request(request_.project, call.execution));
    if (call.output.empty()) refuse_usage("say where the deck goes, as in: fano cards -o deck.pdf");
    request_.output = call.output;
    request_.reading = call.reading;
    request_.pictures = call.inputs;
    CardsResult result = card_files(request_, call.execution);
    call.give(result.files, result.pictures);
    if (!result.placements.empty() && sheets::medium_of(call.output) != sheets::Medium::pdf &&
        request_.only.empty())
      warn_of_leftovers(call.output, result);
    for (const Message& warning : result.warnings) call.note(warning_on("", warning));
    // The report on a given deck starts with its file's name, and so needs no program's name in
    // front.
    const bool is_refusal = result.status != Status::yes && request_.deck.empty();
    call.report(result, "", is_refusal ? Channel::refusal : Channel::remark);
  }

 private:
  void turn_off(const std::string& text) {
    std::vector<std::string> names;
    for (const auto& flag : stored_flags_) names.push_back(flag.first);
    for (const std::string& part : parts_of(text, ','))
      stored_flags_.at(names[parse_choice(part, names)]).take("no");
  }

  // A saved project's options come first, and those that were given are taken again on top of them.
  void start_from(CardsRequest saved) {
    SheetStyle& sheet = saved.sheet;
    // A few lost cards need none of the extra pages.
    if (!request_.only.empty()) sheet.legend = sheet.rules = false;
    if (!request_.only.empty() && std::exchange(sheet.box, false) && !sheet.backs)
      sheet.title.clear();
    const std::vector<cards::StoredMember> ours = cards::stored_members(request_);
    const std::vector<cards::StoredMember> theirs = cards::stored_members(saved);
    for (std::size_t i = 0; i < ours.size(); ++i)
      std::visit(
          [&]<typename Value>(Value* member) { *member = *std::get<Value*>(theirs[i].member); },
          ours[i].member);
    for (const auto& take_again : given_) take_again();
    // The project's size was for its own shape, so a new shape without a size gets its usual one.
    CardStyle& style = request_.style;
    if (style.shape != saved.style.shape && style.width == saved.style.width &&
        style.height == saved.style.height)
      style.width = style.height = 0;
  }

  CardsRequest request_;
  // Each takes again one of the options that were given, of those that a project stores.
  std::vector<std::function<void()>> given_;
  std::map<std::string, Slot> stored_flags_;
};

}  // namespace

Verb verb() {
  return {"cards",
          "Print a deck in which every two cards share exactly one symbol",
          "  fano cards -o deck.pdf\n"
          "  fano cards --images holiday/ --backs --legend -o holiday.pdf\n"
          "  fano cards --pairs times.csv --ink black --rules -o times.pdf\n"
          "  fano cards --words class.txt --use-all --title \"Class 3b\" --box -o class.pdf\n"
          "  fano cards --vocabulary mixed --names french.csv --rotation 30 -o french.pdf\n"
          "  fano cards --deck saved.csv --only 12 -o lost-card.pdf\n"
          "  fano cards --size 2.5x3.5in --pixels 825x1125 --backs -o card.png",
          make<PrintCards>,
          Reads::other,
          Writes::files};
}

}  // namespace fano::detail::printing
