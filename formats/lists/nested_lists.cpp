// Turns the lists that were found into structures. Lists two deep are blocks, or a matrix.
// Three deep, the innermost lists may be blocks of several designs, blocks in parallel classes,
// rows of Latin squares, or the coordinates of points. Each meaning is offered as a reading of its
// own.
#include <algorithm>
#include <numeric>
#include <optional>
#include <span>
#include <unordered_set>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/lists/detail/list_finder.hpp"
#include "fano/formats/lists/detail/symbol_names.hpp"
#include "fano/formats/lists/lists.hpp"
#include "fano/formats/tables/tables.hpp"

namespace fano::detail::lists {
namespace {

enum class Innermost : std::uint8_t {
  blocks_of_designs,
  blocks_of_classes,
  coordinates,
  symbols_after_ids
};

// The rows as + and -, if they make a square of 1 and -1; and otherwise nothing.
std::vector<std::string> square_of_signs(const design_formats::Structure& rows) {
  const Design& design = rows.design;
  std::string sign_of;
  for (Point point = 0; point < design.point_count(); ++point) {
    sign_of += tables::signs_of(rows.labels.points[point]);
    if (sign_of.size() != point + 1) return {};
  }
  std::vector<std::string> signs(design.block_count());
  for (std::size_t row = 0; row < signs.size(); ++row) {
    if (design[row].size() != signs.size()) return {};
    for (const Point point : design[row]) signs[row] += sign_of[point];
  }
  return signs;
}

bool is_latin_square(const design_formats::Structure& rows) {
  const std::uint64_t order = rows.design.block_count();
  // A few slips may add symbols, and it is still meant as a square.
  return order > 2 && rows.design.incidence_count() == order * order &&
         rows.design.point_count() <= order + order / 3 && square_of_signs(rows).empty();
}

class Lists {
 public:
  Lists(text::Input& input, const design_formats::ReadContext& context)
      : text_(input, {.title_lines = context.options.header_lines.value_or(0)}),
        root_(value_of(text_)),
        found_(find_lists(text_, root_)),
        context_(&context) {
    for (SetAside& part : found_.set_aside) {
      if (part.line <= context.options.header_lines.value_or(0)) {
        part.reason = SetAside::Reason::header;
      } else if (context.options.strict && part.reason != SetAside::Reason::comment) {
        input.fail(part.line, Message("expected only lists with --strict, found {found}",
                                      in_quotes(part.text)));
      }
    }
  }

  [[nodiscard]] const FoundLists& found() const { return found_; }

  // Whether some deck is a list three deep whose innermost lists are not tuples.
  [[nodiscard]] bool is_open_to_interpretation() const {
    return std::ranges::any_of(found_.decks, [&](const FoundDeck& deck) {
      if (deck.list == nullptr || deck.declaration != nullptr || deck.items[0]->depth != 2)
        return false;
      const Value& first = *deck.items[0];
      return text_.text(first.parts[0].run.first) != "(" || text_.text(first.group) == "(";
    });
  }

  // In addCard(1, 1, 2, 4), the first number may be a symbol or an id.
  [[nodiscard]] bool may_have_ids() const {
    const Values& cards = found_.decks[0].items;
    return ids_of(cards, false).empty() && !ids_of(cards, true).empty();
  }

  // Each structure carries what was set aside up to its end, and the last one all the rest.
  void read(Innermost meaning, const design_formats::StructureHandler& handler) const {
    std::optional<design_formats::Structure> held;
    auto next = found_.set_aside.begin();
    const auto hand_over = [&](std::uint64_t last_line) {
      for (; next != found_.set_aside.end() && next->line <= last_line; ++next)
        held->set_aside.push_back(*next);
      handler(std::move(*held));
    };
    read_all(meaning, [&](design_formats::Structure&& structure) {
      if (held) hand_over(held->labels.blocks.lines.empty() ? 0 : held->labels.blocks.lines.back());
      held = std::move(structure);
    });
    if (held) hand_over(UINT64_MAX);
  }

 private:
  void read_all(Innermost meaning, const design_formats::StructureHandler& handler) const {
    if (found_.are_classes && meaning == Innermost::blocks_of_classes) {
      Values groups;
      for (const FoundDeck& deck : found_.decks) groups.push_back(deck.list);
      read_groups(groups, meaning, handler);
      return;
    }
    for (const FoundDeck& deck : found_.decks) {
      if (deck.list == nullptr) {
        handler(from_rows(deck.items, meaning));
      } else if (deck.declaration != nullptr || deck.list->kind == Value::Kind::record) {
        handler(from_declared(deck));
      } else {
        read_list(*deck.list, meaning, handler);
      }
    }
  }

  [[nodiscard]] Values blocks_in(const Value& list) const {
    if (list.depth > 0 && list.size() == 0)
      text_.fail(list.run.first, "the list of blocks is empty");
    if (list.kind != Value::Kind::list || list.is_flat)
      text_.fail_expecting(list.run, "a list of blocks");
    return parts_of(list);
  }

  void read_list(const Value& list, Innermost meaning,
                 const design_formats::StructureHandler& handler) const {
    const Values items = blocks_in(list);
    const int depth = items[0]->depth == Value::mixed ? 2 : items[0]->depth + 1;
    if (depth > 3 || (depth == 3 && meaning != Innermost::coordinates)) {
      read_groups(items, depth > 3 ? Innermost::blocks_of_designs : meaning, handler);
    } else {
      handler(from_rows(items, meaning));
    }
  }

  void read_groups(const Values& groups, Innermost meaning,
                   const design_formats::StructureHandler& handler) const {
    Values rows;
    design_formats::Classes classes;
    for (const Value* group : groups) {
      const Values items = blocks_in(*group);
      auto& members = classes.emplace_back(items.size());
      std::iota(members.begin(), members.end(), rows.size());
      rows.insert(rows.end(), items.begin(), items.end());
    }
    const Values first = blocks_in(*groups[0]);
    if (context_->expect_squares || (!is_matrix(first) && is_latin_square(from_blocks(first)))) {
      handler(as_squares(from_blocks(rows)));
    } else if (meaning == Innermost::blocks_of_classes) {
      design_formats::Structure structure = from_blocks(rows);
      structure.classes = std::move(classes);
      handler(std::move(structure));
    } else {
      for (const Value* group : groups) read_list(*group, Innermost::coordinates, handler);
    }
  }

  [[nodiscard]] design_formats::Structure as_squares(design_formats::Structure structure) const {
    tables::arrange_squares(text_.input(), structure);
    return structure;
  }

  // The ids in calls such as addCard(1, "owl", "bus"): the first arguments, if they count up by
  // one. Empty if they do not, or if one is also a symbol and not `may_be_symbols`.
  [[nodiscard]] std::vector<std::string> ids_of(const Values& rows, bool may_be_symbols) const {
    std::vector<std::string> ids;
    std::unordered_set<std::string_view> symbols;
    std::uint64_t last = 0;
    for (const Value* row : rows) {
      if (!row->is_flat || row->size() < 3 || text_.text(row->group) != "(" ||
          text_.callee(row->group).empty())
        return {};
      const auto id = text::as_number(text_.text(row->inside.first));
      if (!id || (!ids.empty() && *id != last + 1)) return {};
      last = *id;
      ids.emplace_back(text_.text(row->inside.first));
      for (std::uint32_t token = row->inside.first + 1; token < row->inside.last; ++token)
        symbols.insert(text_.text(token));
    }
    const auto is_symbol = [&](const std::string& id) { return symbols.contains(id); };
    if (ids.size() < 2 || (!may_be_symbols && std::ranges::any_of(ids, is_symbol))) return {};
    return ids;
  }

  [[nodiscard]] design_formats::Structure from_rows(const Values& rows, Innermost meaning) const {
    if (auto ids = ids_of(rows, meaning == Innermost::symbols_after_ids); !ids.empty()) {
      design_formats::Structure structure = from_blocks(rows, nullptr, true);
      design_formats::set_names(structure.labels.blocks, std::move(ids));
      return structure;
    }
    if (is_matrix(rows)) return from_matrix(rows);
    design_formats::Structure structure = from_blocks(rows);
    if (context_->expect_squares || is_latin_square(structure))
      return as_squares(std::move(structure));
    std::vector<std::string> signs = square_of_signs(structure);
    if (signs.size() < 2) return structure;
    return tables::hadamard_structure(text_.input(), std::move(signs),
                                      structure.labels.blocks.lines);
  }

  // An object or a constructor says that its lists are blocks, so no other meaning is tried.
  [[nodiscard]] design_formats::Structure from_declared(const FoundDeck& deck) const {
    const Value& object = deck.declaration != nullptr ? *deck.declaration : *deck.list;
    if (deck.version != nullptr &&
        text_.number(deck.version->run, "a version") > design_json_version) {
      text_.fail(
          deck.version->run.first,
          Message("this file has version {version}, and this fano reads up to {newest}; upgrade it",
                  text_.name(deck.version->run), design_json_version));
    }
    if (deck.list->key == "hadamard") {
      const design_formats::Structure rows = from_blocks(blocks_in(*deck.list));
      std::vector<std::string> signs = square_of_signs(rows);
      if (signs.empty())
        text_.fail_expecting(deck.list->run, Message::verbatim("[[1, 1], [1, -1]]"));
      return tables::hadamard_structure(text_.input(), std::move(signs), rows.labels.blocks.lines);
    }
    if (deck.list->key == "squares") {
      Values rows;
      for (const Value* square : blocks_in(*deck.list))
        std::ranges::copy(blocks_in(*square), std::back_inserter(rows));
      return as_squares(from_blocks(rows));
    }
    if (deck.list->is_flat && deck.list->size() > 0)
      text_.fail_expecting(deck.list->run, "a list of blocks");
    if (deck.points == nullptr && text_.text(object.group) == "(" && is_matrix(deck.items))
      return from_matrix(deck.items);
    design_formats::Structure structure = from_blocks(deck.items, deck.points);
    if (deck.list->kind == Value::Kind::record) {  // {"Card 1": [...], "Card 2": [...]}
      std::vector<std::string> names;
      for (const Value* card : deck.items) names.push_back(card->key);
      design_formats::set_names(structure.labels.blocks, std::move(names));
    }
    if (const Value* const classes = object.field("classes");
        classes != nullptr && &object != deck.list)
      read_classes(classes->run, structure);
    const Value* const labels = object.field("labels");
    if (labels != nullptr && object.field("version") != nullptr && labels->is_flat &&
        labels->size() == deck.items.size())
      design_formats::set_names(structure.labels.blocks, SymbolNames(text_).on(*labels));
    return structure;
  }

  void read_classes(brackets::Brackets::Run classes, design_formats::Structure& structure) const {
    for (const brackets::Brackets::Run members : text_.list(classes, "a list of classes")) {
      structure.classes.push_back(text_.numbers(members, "the index of a block"));
      if (structure.classes.back().empty() ||
          std::ranges::max(structure.classes.back()) >= structure.design.block_count()) {
        text_.fail_expecting(members, Message("indices of blocks, from 0 and below {limit}",
                                              structure.design.block_count()));
      }
    }
  }

  [[nodiscard]] bool is_matrix(const Values& rows) const {
    const auto has_only_bits = [&](const Value* row) {
      if (!row->is_flat || row->size() < 3) return false;
      for (std::uint32_t token = row->inside.first; token < row->inside.last; ++token) {
        if (text_.text(token) != "0" && text_.text(token) != "1") return false;
      }
      return true;
    };
    return !context_->expect_squares && !rows.empty() && std::ranges::all_of(rows, has_only_bits);
  }

  [[nodiscard]] design_formats::Structure from_matrix(const Values& rows) const {
    design_formats::Structure structure{.rows = Rows::points, .either_way = true};
    FlatBlocks flat{.point_count = rows[0]->size()};
    for (const Value* row : rows) {
      if (row->size() != flat.point_count) {
        text_.fail(row->run.first,
                   Message("expected {count} columns in this row of the matrix, found {found}",
                           flat.point_count, row->size()));
      }
      for (Point column = 0; column < row->size(); ++column) {
        if (text_.text(row->inside.first + column) == "1") flat.points.push_back(column);
      }
      flat.end_block();
      structure.labels.blocks.lines.push_back(text_.line(row->run.first));
    }
    structure.design = Design(std::move(flat));
    return structure;
  }

  // Most of a large file is lists of small numbers, which are named fastest all at once.
  bool add_numbers(brackets::Brackets::Run run, design_formats::PointNamer& namer,
                   Buffer<Point>& points) const {
    const std::size_t had = points.size();
    points.resize(had + run.last - run.first);
    const std::span<Point> added(points.data() + had, points.end());
    const bool are_numbers =
        !context_->options.ignore_case.value_or(false) &&
        text_.small_numbers(run, design_formats::PointNamer::small_number, added);
    are_numbers ? namer.convert(added) : points.resize(had);
    return are_numbers;
  }

  // `declared` is a number of points, or a list of them.
  [[nodiscard]] design_formats::Structure from_blocks(const Values& blocks,
                                                      const Value* declared = nullptr,
                                                      bool have_ids = false) const {
    design_formats::Structure structure;
    design_formats::PointNamer namer(context_->options.ignore_case.value_or(false));
    SymbolNames symbols(text_);
    FlatBlocks flat;
    const bool is_listed = declared != nullptr && declared->kind == Value::Kind::list;
    if (is_listed) {
      for (const std::string& name : symbols.on(*declared)) namer.of_name(name);
    }
    const std::uint64_t listed = namer.size();
    for (const Value* block : blocks) {
      if (have_ids || !block->is_flat || !add_numbers(block->inside, namer, flat.points)) {
        const std::vector<std::string> names = symbols.on(*block);
        for (const std::string& name : std::span(names).subspan(have_ids ? 1 : 0))
          flat.points.push_back(namer.of_name(name));
      }
      if (is_listed && namer.size() > listed)
        text_.fail(block->run.first, Message("{point} is not in the list of points",
                                             in_quotes(namer.name_of(static_cast<Point>(listed)))));
      flat.end_block();
      structure.labels.blocks.lines.push_back(text_.line(block->run.first));
    }
    symbols.check_keys_agree();
    if (declared != nullptr && !is_listed)
      add_unused_points(declared->run, flat.points.size(), namer);
    namer.finish(flat, structure.labels.points, context_->execution);
    structure.design = Design(std::move(flat));
    return structure;
  }

  // Adds the points that are declared but are in no block. They are 0 to v - 1, or 1 to v if v
  // itself is one of them.
  void add_unused_points(brackets::Brackets::Run declared, std::uint64_t incidences,
                         design_formats::PointNamer& namer) const {
    const std::uint64_t count = text_.number(declared, "the number of points, or a list of them");
    text::check_declared(text_.input(), text_.line(declared.first), "points", count, incidences);
    if (namer.size() == count) return;
    const std::uint64_t first = namer.knows(std::to_string(count)) ? 1 : 0;
    const std::uint64_t used = namer.size();
    for (std::uint64_t i = 0; i < count; ++i) namer.of_name(std::to_string(first + i));
    if (namer.size() != count) {
      text_.fail(
          declared.first,
          Message("declares {count|point}, which does not fit the {used} that the blocks name",
                  count, used));
    }
  }

  brackets::Brackets text_;
  Value root_;
  FoundLists found_;
  const design_formats::ReadContext* context_;
};

}  // namespace

void read_nested_lists(text::Input& input, const design_formats::ReadContext& context,
                       const design_formats::PartHandler& on_part) {
  if (looks_like_yaml(input.peek(1 << 16))) {
    input.fail(0,
               "looks like YAML, which fano does not read; convert it to JSON, as with "
               "\"yq -o json\", or write one card a line");
  }
  const Lists lists(input, context);
  const auto reading = [&](Innermost meaning, std::vector<Message> guesses = {}) {
    return design_formats::Reading{
        [&lists, meaning](const design_formats::StructureHandler& handler) {
          lists.read(meaning, handler);
        },
        std::move(guesses)};
  };
  const design_formats::Reading classes =
      reading(Innermost::blocks_of_classes, {"the outer lists are parallel classes"});
  if (lists.found().are_classes) {
    // Bare lists are how we write several designs.
    if (lists.found().is_bare || context.options.strict)
      return on_part({reading(Innermost::coordinates), classes});
    return on_part({classes});
  }
  if (lists.may_have_ids() && !context.options.strict) {
    design_formats::Reading labelled =
        reading(Innermost::symbols_after_ids, {"the first argument names the cards"});
    labelled.only_if_valid = true;
    return on_part({reading(Innermost::coordinates), labelled});
  }
  if (!lists.is_open_to_interpretation()) return on_part({reading(Innermost::coordinates)});
  on_part({reading(Innermost::blocks_of_designs),
           reading(Innermost::coordinates, {"the innermost lists are the coordinates of points"}),
           classes});
}

}  // namespace fano::detail::lists
