// A draft is a project that may still lack its cards. These calls change one, and choose its deck.
#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"

#include "engine.hpp"

namespace fano::web {
namespace {

void for_each_picture(Json& json, const std::function<void(Json& path)>& visit) {
  if (json.contains("picture")) visit(json["picture"]);
  if (!json.is_structured()) return;
  for (Json& part : json) for_each_picture(part, visit);
}

void add_path(ProjectFiles& files, const std::string& path) {
  files[path] = std::make_shared<const std::string>(path);
}

std::optional<std::uint64_t> number_in(const Json& json, const char* key) {
  const auto number = json.value(key, std::uint64_t{0});
  return number == 0 ? std::nullopt : std::optional(number);
}

// Where the user's symbols are too few for the size, built-in ones make up for them unasked.
void settle_size(const Json& size, std::size_t own, CardsRequest& options) {
  options.size.per_card = number_in(size, "per_card");
  options.size.symbols = number_in(size, "symbols");
  options.use_all = options.top_up = false;
  if (own == 0) return;
  options.project = to_text(Message("your symbols"));
  const bool is_stated = options.size.per_card || options.size.symbols || options.size.cards > own;
  options.use_all = size.value("use_all", false) || (!is_stated && own < plane_size(2));
  options.top_up = is_stated && !options.use_all;
}

// Those that the user drew or typed are the last to be left out.
DeckMaterials materials_of(const Project& draft) {
  DeckMaterials materials{.own = draft.symbols};
  std::ranges::copy(draft.spare, std::back_inserter(materials.own));
  if (draft.deck.block_count() > 0) {
    materials.given = deck_of(draft, to_text(Message("your deck")));
    materials.is_kept = true;
    return materials;
  }
  std::erase_if(materials.own, std::mem_fn(&DeckSymbol::is_filler));
  std::ranges::stable_partition(materials.own, [](const DeckSymbol& symbol) {
    return symbol.forms.size() > 1 || symbol.forms[0].kind != Form::Kind::built_in;
  });
  return materials;
}

void take_deck(Project& project, const DeckMaterials& materials, CardsResult& result) {
  std::optional<ChosenDeck> chosen = choose_deck(project.options, materials, result, {});
  if (!chosen) refuse_usage(result.reason);
  static_cast<ChosenDeck&>(project) = *std::move(chosen);
}

Json next_size(std::uint64_t own) {
  const std::uint64_t order = order_reaching(own + 1);
  return object({{"more", plane_size(order) - std::min(own, plane_size(order))},
                 {"cards", plane_size(order)}});
}

// A picture that a row names is no longer a symbol of its own.
void add_pairs_to(std::vector<DeckSymbol>& symbols, const TypedList& list,
                  std::vector<Message>& warnings) {
  std::vector<DeckSymbol> pictures;
  std::ranges::copy_if(symbols, std::back_inserter(pictures), [](const DeckSymbol& symbol) {
    return symbol.forms.size() == 1 && !symbol.forms[0].is_word();
  });
  const FindPicture none = [](const std::string&) { return std::nullopt; };
  std::vector<DeckSymbol> pairs;
  std::vector<Message> repeated;
  add_pairs(list, pictures, none, pairs, warnings);
  std::set<std::string> named;
  for (const DeckSymbol& pair : pairs) {
    for (const Form& form : pair.forms) named.insert(form.is_word() ? "" : form.shown());
  }
  std::erase_if(symbols, [&](const DeckSymbol& symbol) {
    return symbol.forms.size() == 1 && !symbol.forms[0].is_word() &&
           named.contains(symbol.forms[0].shown());
  });
  add_pairs(list, pictures, none, symbols, repeated);
}

}  // namespace

Project project_of(const Json& draft) {
  ProjectFiles files;
  Json copy = draft;
  for_each_picture(copy, [&](const Json& path) { add_path(files, path); });
  Project project = draft_from(draft, files);
  project.options.only = draft.value("only", std::vector<std::uint64_t>());
  project.options.output = "deck.pdf";
  return project;
}

Json draft_of(const Project& project) {
  ProjectFiles files;
  Json draft = as_json(project, files);
  for_each_picture(draft, [&](Json& path) { path = *files.at(path); });
  draft["only"] = project.options.only;
  return draft;
}

Json form_json(const Form& form) {
  Project holder;
  holder.back = form;
  return draft_of(holder)["back"];
}

Json call::built_in(const Json& request) {
  Json symbols = Json::array();
  for (const auto& [name, svg] : symbols::built_in_artwork()) {
    Json words = Json::object();
    for (const words::DataFile& language : words::built_in_languages())
      words[language.name] = words::Language(language.name)[name];
    symbols.push_back(object({{"name", name}, {"words", words}, {"svg", svg}}));
  }
  Project usual;
  usual.options.sheet.paper = sheets::usual_paper(request.at("locale").get<std::string>());
  return object({{"symbols", symbols}, {"options", draft_of(usual)["options"]}});
}

Json call::plan(const Json& request) {
  Project project = project_of(request.at("draft"));
  const DeckMaterials materials = materials_of(project);
  const Json& size = request.at("size");
  project.options.size.cards = number_in(size, "cards");
  if (!materials.given) settle_size(size, materials.own.size(), project.options);
  CardsResult result;
  take_deck(project, materials, result);
  const PrintedForms printed(project, result.warnings);
  const std::vector<std::size_t>& dealt = printed.dealt;
  Json cards = Json::array();
  for (const std::uint64_t card : wanted_cards(project, printed, result)) {
    const auto first = dealt.begin() + static_cast<std::ptrdiff_t>(project.deck.offset(card));
    cards.push_back(object(
        {{"index", card}, {"forms", std::vector(first, first + std::ssize(project.deck[card]))}}));
  }
  Json forms = Json::array();
  for (std::size_t symbol = 0; symbol < project.symbols.size(); ++symbol) {
    for (std::size_t i = printed.starts[symbol]; i < printed.starts[symbol + 1]; ++i) {
      const Form& form = printed.forms[i];
      forms.push_back(object({{"form", form_json(form)},
                              {"symbol", symbol},
                              {"name", (form.is_word() ? form : printed.names[i]).shown()}}));
    }
  }
  const layout::CardSpace card(project.options.style);
  std::vector<words::Spot> edge;
  for (const symbols::Vector& corner : card.edge()) edge.push_back({corner.x(), corner.y()});
  const std::size_t own = project.symbols.size() + project.spare.size() - result.topped_up.size();
  return object({{"project", draft_of(project)},
                 {"forms", forms},
                 {"cards", cards},
                 {"card", object({{"width", card.width()},
                                  {"height", card.height()},
                                  {"edge", path_of(edge, true)}})},
                 {"per_card", result.per_card},
                 {"topped_up", result.topped_up.size()},
                 {"next", next_size(own)},
                 {"warnings", result.warnings}});
}

Json call::add_list(const Json& request) {
  Project project = project_of(request.at("draft"));
  std::vector<DeckSymbol>& symbols = project.symbols;
  const TypedList list{.file = request.at("name"),
                       .text = request.at("text"),
                       .layout = read_options_of(request.at("reading")),
                       .is_sheet = request.at("reading").value("is_sheet", false)};
  const bool are_pairs = request.at("pairs");
  Json answer = object(
      {{"symbols", nullptr},
       {"problem", nullptr},
       {"table", table_json(first_rows_of(list, are_pairs ? ListKind::pairs : ListKind::words))}});
  std::vector<Message> warnings;
  try {
    if (are_pairs) {
      add_pairs_to(symbols, list, warnings);
    } else {
      add_words(list, symbols, warnings);
    }
    answer["symbols"] = draft_of(project)["symbols"];
  } catch (const Error& error) {
    answer["problem"] = problem_json(error);
  }
  answer["warnings"] = warnings;
  return answer;
}

Json call::named_deck(const Json& request) {
  Project project = project_of(request.at("draft"));
  project.options.use_all = project.options.top_up = false;
  const DeckMaterials materials{.own = project.symbols,
                                .given = labelled_design(request.at("cards"))};
  CardsResult result;
  take_deck(project, materials, result);
  return draft_of(project);
}

Json call::read_project(const Json& request) {
  ProjectFiles files;
  for (const Json& path : request.at("members")) add_path(files, path);
  if (files.contains("project.json"))
    files["project.json"] =
        std::make_shared<const std::string>(request.at("text").get<std::string>());
  Project project = project_from(files, request.at("name"));
  project.options.only = project.missing;
  return draft_of(project);
}

Json call::write_project(const Json& request) {
  Json members = Json::object();
  const ProjectFiles files = project_files(project_of(request.at("project")));
  static_cast<void>(project_from(files, to_text(Message("the project"))));
  for (const auto& [path, content] : files) members[path] = *content;
  return members;
}

}  // namespace fano::web
