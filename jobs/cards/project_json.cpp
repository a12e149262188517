// Writes and reads a saved project, which is project.json and the pictures beside it.
// docs/formats.md has the format.
//
// A project may come from a stranger. So the reader checks the type and the size of each value
// before it uses it, and looks for pictures only among the project's own members.
#include <fmt/ranges.h>

#include <array>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/formats/text/text.hpp"
#include "fano/jobs/cards/cards.hpp"

namespace fano::detail::cards {
namespace {

constexpr const char* project_member = "project.json";
constexpr const char* project_format = "fano-project";
constexpr std::uint64_t project_version = 1;

// The names under which each enum is stored, in the order of its values.
constexpr auto names_in(CardShape /*type*/) {
  return std::array{"round", "hexagon", "square", "rectangle"};
}
constexpr auto names_in(PhotoFrame /*type*/) { return std::array{"rounded", "circle", "square"}; }
constexpr auto names_in(Ink /*type*/) { return std::array{"colours", "black"}; }
constexpr auto names_in(Duplex /*type*/) { return std::array{"long", "short"}; }
constexpr auto names_in(Vocabulary /*type*/) { return std::array{"none", "mixed", "piles"}; }

// The keys start with `prefix`.
void store_crop(const symbols::Crop& crop, const std::string& prefix, Json& json) {
  if (crop.centre) json[prefix + "centre"] = {crop.centre->x, crop.centre->y};
  if (crop.zoom != 1 || !prefix.empty()) json[prefix + "zoom"] = crop.zoom;
}

Json stored_form(const Form& form, ProjectFiles& files) {
  Json json = Json::object();
  if (form.kind == Form::Kind::picture) {
    std::string name = form.file_name();
    if (!text::is_utf8(name)) name = form.text + extension_of(name);
    const std::string member = fmt::format("pictures/{:04}/{}", files.size() + 1, name);
    files[member] = form.bytes;
    json["picture"] = member;
  } else {
    json[form.is_word() ? "word" : "built_in"] = form.text;
  }
  const Look& look = form.look;
  if (look.colour) json["colour"] = words::hex_of(*look.colour);
  if (look.is_upright) json["upright"] = true;
  store_crop(look.crop, "", json);
  if (form.cropped_by) store_crop(*form.cropped_by, "original_", json);
  return json;
}

Json stored_symbols(const std::vector<DeckSymbol>& symbols, ProjectFiles& files) {
  Json list = Json::array();
  for (const DeckSymbol& symbol : symbols) {
    Json& json = list.emplace_back(object({{"name", symbol.name}}));
    for (const Form& form : symbol.forms) json["forms"].push_back(stored_form(form, files));
    if (symbol.given_name) json["given_name"] = stored_form(*symbol.given_name, files);
    if (symbol.is_filler) json["filler"] = true;
  }
  return list;
}

class ProjectReader {
 public:
  ProjectReader(const ProjectFiles& files, std::string file)
      : files_(&files), file_(std::move(file)) {}

  [[nodiscard]] Project project() {
    const Json json = parsed();
    if (value<std::string>(json, "format", "") != project_format)
      refuse_input(file_, 0, "is not a project of fano's");
    const auto version = value<std::uint64_t>(json, "version", 0);
    if (version > project_version)
      refuse_input(file_, 0,
                   Message("is a project of version {version}, and this fano reads up to {newest}: "
                           "use a newer one",
                           version, project_version));
    expect(version > 0, "version", "a number from 1");
    static_cast<void>(list(json, "symbols", most_symbols));
    static_cast<void>(list(json, "cards", most_symbols));
    return draft(json);
  }

  [[nodiscard]] Project draft(const Json& json) {
    Project project;
    const Json options = json.value("options", Json::object());
    expect(options.is_object(), "options", "an object");
    for (const StoredMember& stored : stored_members(project.options))
      std::visit([&](auto* member) { *member = value(options, stored.key, *member); },
                 stored.member);
    std::set<std::string> names;
    for (const auto& [key, symbols] :
         {std::pair("symbols", &project.symbols), {"spare", &project.spare}}) {
      if (!has_items(json, key)) continue;
      for (const Json& symbol : list(json, key, most_symbols)) {
        symbols->push_back(symbol_of(symbol));
        expect(names.insert(symbols->back().name).second, "name", "another one for each symbol");
      }
    }
    if (has_items(json, "cards"))
      project.deck = deck_of(list(json, "cards", most_symbols), project.symbols.size());
    for (const auto& [key, numbers] :
         {std::pair("layouts", &project.layouts), {"missing", &project.missing}}) {
      if (!has_items(json, key)) continue;
      expect(std::ranges::all_of(list(json, key, most_symbols), &Json::is_number_unsigned), key,
             "whole numbers");
      json[key].get_to(*numbers);
    }
    if (json.contains("back")) project.back = form_of(json["back"]);
    expect(!project.back || project.back->bytes, "back", "a picture");
    if (json.contains("rules"))
      project.rules = {file_.empty() ? to_text(Message("the rules")) : file_,
                       value<std::string>(json, "rules", "")};
    expect(project.rules.text.size() <= most_rules_bytes, "rules", "at most 1 MiB");
    return project;
  }

 private:
  static constexpr std::size_t most_symbols = plane_size(most_per_card - 1);
  static constexpr std::size_t most_forms = 4 * most_symbols;
  static constexpr std::size_t most_rules_bytes = 1 << 20;
  static constexpr std::size_t most_texts = 1000;

  [[nodiscard]] static bool has_items(const Json& json, const char* key) {
    return json.contains(key) && !json[key].empty();
  }

  void expect(bool holds, std::string_view key, const Message& what) const {
    if (!holds)
      refuse_input(file_, 0,
                   Message("is a damaged project: for \"{key}\", expected {what}", key, what));
  }

  [[nodiscard]] Json parsed() const {
    constexpr std::size_t most_bytes = 16 << 20;
    const auto found = files_->find(project_member);
    if (found == files_->end())
      refuse_input(file_, 0,
                   clauses({"is not a project", if_offered({"those are written by {option}",
                                                            option_name("save_project")})},
                           ": "));
    expect(found->second->size() <= most_bytes, project_member, "at most 16 MiB");
    // Keys are found by a linear search, and values are copied by recursion. So a small file could
    // take too long or overflow the stack, unless its keys and its depth are limited.
    constexpr int most_keys = 200;
    constexpr std::size_t most_levels = 8;
    constexpr std::int64_t most_objects = 8 * most_symbols;
    std::int64_t objects = 0;
    std::array<int, most_levels> keys{};  // of the object that is open at each depth
    const auto within_limits = [&](int depth, Json::parse_event_t event, const Json&) {
      expect(depth + 1 < std::ssize(keys), project_member, "fewer levels of brackets");
      if (event == Json::parse_event_t::object_start) keys.at(depth + 1) = 0;
      if (event == Json::parse_event_t::key && ++keys.at(depth) > most_keys)
        expect(false, project_member, Message("at most {most} keys in an object", most_keys));
      if (event == Json::parse_event_t::object_start)
        expect(++objects <= most_objects, project_member, "fewer symbols");
      return true;
    };
    Json json = Json::parse(*found->second, within_limits, false);
    expect(json.is_object(), project_member, "an object in JSON");
    return json;
  }

  template <typename Value>
  [[nodiscard]] Value value(const Json& object, std::string_view key, Value otherwise) const {
    const auto found = object.find(key);
    if (found == object.end()) return otherwise;
    if constexpr (std::is_enum_v<Value>) {
      const auto names = names_in(otherwise);
      const auto name = std::ranges::find(names, value<std::string>(object, key, ""));
      expect(name != names.end(), key, choice_of(verbatim({names.begin(), names.end()})));
      return static_cast<Value>(name - names.begin());
    } else {
      if constexpr (std::is_same_v<Value, bool>) expect(found->is_boolean(), key, "true or false");
      if constexpr (std::is_same_v<Value, double>) expect(found->is_number(), key, "a number");
      if constexpr (std::is_same_v<Value, std::uint64_t>)
        expect(found->is_number_unsigned(), key, "a whole number");
      if constexpr (std::is_same_v<Value, std::string>) expect(found->is_string(), key, "text");
      if constexpr (std::is_same_v<Value, std::vector<std::string>>)
        expect(found->is_array() && found->size() <= most_texts &&
                   std::ranges::all_of(*found, &Json::is_string),
               key, Message("a list of up to {most} texts", most_texts));
      return found->template get<Value>();
    }
  }

  [[nodiscard]] const Json& list(const Json& object, const char* key, std::size_t most) const {
    const auto found = object.find(key);
    expect(found != object.end() && found->is_array() && !found->empty() && found->size() <= most,
           key, Message("a list of 1 to {most}", most));
    return *found;
  }

  [[nodiscard]] symbols::Crop crop_of(const Json& json, const std::string& prefix) const {
    symbols::Crop crop{.zoom = value(json, prefix + "zoom", 1.0)};
    expect(crop.zoom >= 1 && crop.zoom <= symbols::Crop::most_zoom, prefix + "zoom",
           Message("1 to {most}", fmt::format("{}", symbols::Crop::most_zoom)));
    const std::string key = prefix + "centre";
    if (!json.contains(key)) return crop;
    const Json& centre = list(json, key.c_str(), 2);
    const auto is_share = [](const Json& share) {
      return share.is_number() && share >= 0 && share <= 1;
    };
    expect(centre.size() == 2 && std::ranges::all_of(centre, is_share), key,
           "two numbers from 0 to 1");
    crop.centre = {centre[0].get<double>(), centre[1].get<double>()};
    return crop;
  }

  [[nodiscard]] Form form_of(const Json& json) {
    expect(++forms_ <= most_forms, "forms", Message("at most {most} in all", most_forms));
    Form form{.text = value<std::string>(json, "word", ""), .place = {file_}};
    if (json.contains("picture")) {
      const auto member = value<std::string>(json, "picture", "");
      const auto found = files_->find(member);
      expect(found != files_->end(), "picture", {"{name} to be in the project", in_quotes(member)});
      const std::string name = member.substr(member.rfind('/') + 1);
      form = picture_form(file_.empty() ? name : file_ + "/" + member, name);
      form.bytes = found->second;
    } else if (json.contains("built_in")) {
      form = {Form::Kind::built_in, value<std::string>(json, "built_in", "")};
      expect(std::ranges::count(symbols::built_in_artwork(), form.text, &words::DataFile::name) > 0,
             "built_in", "the name of a built-in symbol");
    }
    expect(!form.is_word() || !form.text.empty(), "forms",
           "a word, a picture or a built-in symbol in each");
    form.look = {words::colour_named(value<std::string>(json, "colour", "")),
                 value(json, "upright", false), crop_of(json, "")};
    expect(form.look.colour || !json.contains("colour"), "colour", "#rrggbb");
    if (json.contains("original_zoom")) form.cropped_by = crop_of(json, "original_");
    return form;
  }

  [[nodiscard]] DeckSymbol symbol_of(const Json& json) {
    const Json& forms = list(json, "forms", most_per_card);
    DeckSymbol symbol(form_of(forms[0]));
    for (std::size_t i = 1; i < forms.size(); ++i) symbol.forms.push_back(form_of(forms[i]));
    symbol.name = value(json, "name", symbol.name);
    symbol.is_filler = value(json, "filler", false);
    if (json.contains("given_name")) symbol.given_name = form_of(json["given_name"]);
    expect(!symbol.given_name || symbol.given_name->is_word(), "given_name", "a word");
    return symbol;
  }

  [[nodiscard]] Design deck_of(const Json& cards, std::size_t symbols) const {
    const auto is_symbol = [&](const Json& index) {
      return index.is_number_unsigned() && index < symbols;
    };
    for (const Json& card : cards) {
      expect(
          card.is_array() && card.size() <= most_per_card && std::ranges::all_of(card, is_symbol),
          "cards", Message("lists of up to {most} symbols, each by its index", most_per_card));
    }
    return {symbols, cards.get<std::vector<std::vector<Point>>>()};
  }

  const ProjectFiles* files_;
  std::string file_;
  std::size_t forms_ = 0;
};

}  // namespace

Json as_json(const Project& project, ProjectFiles& files) {
  Json options = Json::object();
  CardsRequest request = project.options;
  for (const StoredMember& stored : stored_members(request)) {
    const auto as_stored = []<typename Value>(const Value* member) -> Json {
      if constexpr (std::is_enum_v<Value>) {
        return names_in(*member).at(static_cast<std::size_t>(*member));
      } else {
        return *member;
      }
    };
    options[stored.key] = std::visit(as_stored, stored.member);
  }
  Json cards = Json::array();
  for (std::uint64_t card = 0; card < project.deck.block_count(); ++card)
    cards.push_back(std::vector(project.deck[card].begin(), project.deck[card].end()));
  Json json = object({{"format", project_format},
                      {"version", project_version},
                      {"options", options},
                      {"symbols", stored_symbols(project.symbols, files)},
                      {"cards", cards}});
  if (std::optional<Form> back = project.back) {
    // Nothing shows the name of its file, which is needed only to crop the whole picture again.
    if (!request.keep_uncropped) back->file = "card-back" + extension_of(back->file);
    json["back"] = stored_form(*back, files);
  }
  if (!project.rules.file.empty()) json["rules"] = project.rules.text;
  if (!project.layouts.empty()) json["layouts"] = project.layouts;
  if (!project.missing.empty()) json["missing"] = project.missing;
  if (!project.spare.empty()) json["spare"] = stored_symbols(project.spare, files);
  return json;
}

Project draft_from(const Json& json, const ProjectFiles& files) {
  return ProjectReader(files, "").draft(json);
}

ProjectFiles project_files(const Project& project) {
  ProjectFiles files;
  const Json json = as_json(project, files);
  files[project_member] = std::make_shared<const std::string>(json_line(json) + '\n');
  return files;
}

Project project_from(const ProjectFiles& files, const std::string& file) {
  return ProjectReader(files, file).project();
}

}  // namespace fano::detail::cards

std::string fano::detail::fields::options_in_typescript() {
  using namespace cards;
  const auto type_of = []<typename Value>(const Value* member) -> std::string {
    if constexpr (std::is_enum_v<Value>)
      return fmt::format("\"{}\"", fmt::join(names_in(*member), "\" | \""));
    if (std::is_same_v<Value, bool>) return "boolean";
    if (std::is_arithmetic_v<Value>) return "number";
    return std::is_same_v<Value, std::string> ? "string" : "string[]";
  };
  std::string text =
      "// \"fano manual typescript\" writes this file, from the table of the options of "
      "cards.\nexport interface Options {\n";
  CardsRequest request;
  for (const StoredMember& stored : stored_members(request))
    text += fmt::format("  {}: {};\n", stored.key, std::visit(type_of, stored.member));
  return text + "}";
}
