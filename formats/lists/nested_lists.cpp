// Lists two deep are blocks, or a 0/1 matrix. Three deep, the innermost lists may be blocks of
// several designs, blocks in parallel classes, rows of Latin squares, or the coordinates of points.
#include <algorithm>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <unordered_set>
#include <utility>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/brackets/brackets.hpp"
#include "fano/formats/lists/detail/list_finder.hpp"
#include "fano/formats/lists/detail/literals.hpp"
#include "fano/formats/lists/detail/program_text.hpp"
#include "fano/formats/lists/detail/symbol_records.hpp"
#include "fano/formats/lists/lists.hpp"
#include "fano/formats/tables/tables.hpp"

namespace fano::detail {
namespace {

using Run = Brackets::Run;
using Runs = std::vector<Run>;

enum class Innermost : std::uint8_t {
  blocks_of_designs,
  blocks_of_classes,
  coordinates,
  symbols_after_ids
};

class Lists {
 public:
  Lists(Input& input, const ReadContext& context)
      : program_(program_text(input.whole(), context.options.header_lines.value_or(0))),
        respelt_(Input::of_text(input.name(), program_.text_of(input.whole()))),
        text_(respelt_, {}),
        found_(find_lists(text_, input.whole(), program_.doubtful)),
        context_(&context) {
    if (context.options.strict && !found_.set_aside.empty()) {
      const SetAside& first = found_.set_aside[0];
      input.fail(first.line,
                 fmt::format("expected only lists with --strict, found {}", in_quotes(first.text)));
    }
    std::ranges::move(program_.set_aside, std::back_inserter(found_.set_aside));
    std::ranges::stable_sort(found_.set_aside, {}, &SetAside::line);
  }

  [[nodiscard]] const FoundLists& found() const { return found_; }

  // Whether some value is a list three deep whose innermost lists are not tuples.
  [[nodiscard]] bool is_open_to_interpretation() const {
    return std::ranges::any_of(found_.values, [&](const FoundLists::Value& value) {
      if (value.form != FoundLists::Form::list) return false;
      const auto chain = first_lists(value.run);
      return chain.size() == 3 && (text_.text(chain[2]) != "(" || text_.text(chain[1]) == "(");
    });
  }

  // In addCard(1, 1, 2, 4), the first number may be a symbol or an id.
  [[nodiscard]] bool may_have_ids() const {
    return ids_of(found_.rows, false).empty() && !ids_of(found_.rows, true).empty();
  }

  // Each structure carries what was set aside up to its end, and the last one all the rest.
  void read(Innermost meaning, const StructureHandler& handler) const {
    std::optional<Structure> held;
    auto next = found_.set_aside.begin();
    const auto hand_over = [&](std::uint64_t last_line) {
      for (; next != found_.set_aside.end() && next->line <= last_line; ++next)
        held->set_aside.push_back(*next);
      handler(std::move(*held));
    };
    read_all(meaning, [&](Structure&& structure) {
      if (held) hand_over(held->labels.blocks.lines.empty() ? 0 : held->labels.blocks.lines.back());
      held = std::move(structure);
    });
    if (held) hand_over(UINT64_MAX);
  }

 private:
  void read_all(Innermost meaning, const StructureHandler& handler) const {
    if (!found_.rows.empty()) {
      handler(from_rows(found_.rows, meaning == Innermost::symbols_after_ids));
      return;
    }
    if (found_.are_classes && meaning == Innermost::blocks_of_classes) {
      Runs groups;
      for (const auto& value : found_.values) groups.push_back(value.run);
      read_groups(groups, meaning, handler);
      return;
    }
    for (const auto& [run, form] : found_.values) {
      switch (form) {
        case FoundLists::Form::list:
          read_list(run, meaning, handler);
          break;
        case FoundLists::Form::named_blocks:
          handler(from_named_blocks(run));
          break;
        case FoundLists::Form::object:
          handler(from_object(run));
          break;
        case FoundLists::Form::constructor:
          handler(from_call(run));
          break;
      }
    }
  }

  // The list, its first item, that one's first item and so on, while they are lists.
  [[nodiscard]] std::vector<std::uint32_t> first_lists(Run run) const {
    std::vector<std::uint32_t> chain;
    while (const auto list = literals_.list_of(run)) {
      if (!chain.empty() && literals_.depth(run) == 0) break;
      chain.push_back(*list);
      const Runs items = text_.items(text_.inside(*list));
      run = items.empty() ? Run{} : items[0];
    }
    return chain;
  }

  void read_list(Run run, Innermost meaning, const StructureHandler& handler) const {
    const Runs items = literals_.items(run, "a list of blocks");
    if (items.empty()) text_.fail(run.first, "the list of blocks is empty");
    const std::size_t depth = first_lists(run).size();
    if (depth > 3 || (depth == 3 && meaning != Innermost::coordinates)) {
      read_groups(items, depth > 3 ? Innermost::blocks_of_designs : meaning, handler);
    } else {
      handler(from_rows(items));
    }
  }

  void read_groups(const Runs& groups, Innermost meaning, const StructureHandler& handler) const {
    Runs rows;
    Classes classes;
    for (const Run group : groups) {
      const Runs items = literals_.items(group, "a list of blocks");
      if (items.empty()) text_.fail(group.first, "the list of blocks is empty");
      auto& members = classes.emplace_back(items.size());
      std::iota(members.begin(), members.end(), rows.size());
      rows.insert(rows.end(), items.begin(), items.end());
    }
    const Runs first(rows.begin(), rows.begin() + std::ssize(classes[0]));
    if (context_->expect_squares ||
        (!is_matrix(first) && is_square(from_blocks(first, {}).design))) {
      handler(as_squares(from_blocks(rows, {})));
    } else if (meaning == Innermost::blocks_of_classes) {
      Structure structure = from_blocks(rows, {});
      structure.classes = std::move(classes);
      handler(std::move(structure));
    } else {
      for (const Run group : groups) read_list(group, Innermost::coordinates, handler);
    }
  }

  static bool is_square(const Design& rows) {
    const std::uint64_t order = rows.block_count();
    return order > 2 && rows.incidence_count() == order * order &&
           rows.point_count() <= order + order / 3;
  }

  [[nodiscard]] Structure as_squares(Structure structure) const {
    arrange_squares(text_.input(), structure);
    return structure;
  }

  // The ids in addCard(1, "owl", "bus"): they count the calls.
  [[nodiscard]] std::vector<std::string> ids_of(const Runs& rows, bool may_be_symbols) const {
    std::vector<std::string> ids;
    std::unordered_set<std::string> symbols;
    std::uint64_t last = 0;
    for (const Run row : rows) {
      const auto list = literals_.list_of(row);
      if (!list || text_.text(*list) != "(" || literals_.callee(*list).empty()) return {};
      const Runs items = text_.items(text_.inside(*list));
      const auto id = items.size() > 2 ? as_number(text_.name(items[0])) : std::nullopt;
      if (!id || text_.type(items[0].first) != Brackets::Type::word ||
          (!ids.empty() && *id != last + 1))
        return {};
      last = *id;
      ids.push_back(text_.name(items[0]));
      for (const Run item : std::span(items).subspan(1)) {
        if (!may_be_symbols && text_.type(item.first) != Brackets::Type::string)
          symbols.insert(text_.name(item));
      }
    }
    const auto is_symbol = [&](const std::string& id) { return symbols.contains(id); };
    if (ids.size() < 2 || std::ranges::any_of(ids, is_symbol)) return {};
    return ids;
  }

  [[nodiscard]] Structure from_rows(const Runs& rows, bool have_ids = false) const {
    if (auto ids = ids_of(rows, have_ids); !ids.empty()) {
      Structure structure = from_blocks(rows, {}, true);
      set_names(structure.labels.blocks, std::move(ids));
      return structure;
    }
    if (is_matrix(rows)) return from_matrix(rows);
    Structure structure = from_blocks(rows, {});
    const bool squares = context_->expect_squares || is_square(structure.design);
    return squares ? as_squares(std::move(structure)) : std::move(structure);
  }

  [[nodiscard]] Structure from_object(Run run) const {
    const auto fields = literals_.fields(run);
    const Run* const format = find_field(fields, "format");
    const Run* const version = find_field(fields, "version");
    if (format != nullptr && version != nullptr && text_.name(*format) == "fano-design" &&
        text_.number(*version, "a version") > design_json_version) {
      text_.fail(version->first,
                 fmt::format("this file has version {}, and this fano reads up to {}; upgrade it",
                             text_.name(*version), design_json_version));
    }
    if (const Run* const squares = find_field(fields, "squares")) {
      Runs rows;
      for (const Run square : text_.list(*squares, "a list of squares")) {
        std::ranges::copy(text_.list(square, "a square"), std::back_inserter(rows));
      }
      return as_squares(from_blocks(rows, {}));
    }
    const Run* const blocks = literals_.blocks_field(fields);
    if (blocks == nullptr) text_.fail(run.first, R"(expected an object with "blocks")");
    if (!literals_.fields(*blocks).empty()) return from_named_blocks(*blocks);
    const Run* points = find_field(fields, "points");
    if (points == nullptr) points = find_field(fields, "v");
    Structure structure = from_blocks(literals_.items(*blocks, "a list of blocks"),
                                      points == nullptr ? Run{} : *points);
    if (const Run* const classes = find_field(fields, "classes")) read_classes(*classes, structure);
    return structure;
  }

  void read_classes(Run classes, Structure& structure) const {
    for (const Run members : text_.list(classes, "a list of classes")) {
      structure.classes.push_back(text_.numbers(members, "the index of a block"));
      if (structure.classes.back().empty() ||
          std::ranges::max(structure.classes.back()) >= structure.design.block_count()) {
        text_.fail_expecting(members, fmt::format("indices of blocks, from 0 and below {}",
                                                  structure.design.block_count()));
      }
    }
  }

  // {"Card 1": [...], "Card 2": [...]}
  [[nodiscard]] Structure from_named_blocks(Run object) const {
    Runs blocks;
    std::vector<std::string> names;
    for (auto& [name, value] : literals_.fields(object)) {
      if (first_lists(value).size() != 1) {
        text_.fail(object.first,
                   "expected an object with \"blocks\", or with a list of symbols for each card");
      }
      blocks.push_back(value);
      names.push_back(std::move(name));
    }
    Structure structure = from_blocks(blocks, {});
    set_names(structure.labels.blocks, std::move(names));
    return structure;
  }

  // IncidenceStructure(blocks) or IncidenceStructure(points, blocks), with or without keywords.
  [[nodiscard]] Structure from_call(Run arguments) const {
    Run points{};
    Run blocks{};
    for (Run argument : text_.list(arguments, "arguments")) {
      const bool has_keyword =
          argument.last > argument.first + 2 && text_.text(argument.first + 1) == "=";
      const std::string_view keyword = has_keyword ? text_.text(argument.first) : "";
      if (has_keyword) argument.first += 2;
      if (keyword == "points") points = argument;
      if (keyword == "blocks" || !has_keyword) {
        if (!blocks.empty()) points = blocks;
        blocks = argument;
      }
    }
    if (blocks.empty())
      text_.fail(arguments.first, "expected a list of blocks among these arguments");
    const Runs items = literals_.items(blocks, "a list of blocks");
    return points.empty() && is_matrix(items) ? from_matrix(items) : from_blocks(items, points);
  }

  [[nodiscard]] bool is_matrix(const Runs& rows) const {
    const auto is_bit = [&](Run item) {
      return item.last == item.first + 1 &&
             (text_.text(item.first) == "0" || text_.text(item.first) == "1");
    };
    return !context_->expect_squares && !rows.empty() && std::ranges::all_of(rows, [&](Run row) {
      const auto list = literals_.list_of(row);
      if (!list || text_.next(*list) - *list <= 3) return false;
      return std::ranges::all_of(text_.items(text_.inside(*list)), is_bit);
    });
  }

  [[nodiscard]] Structure from_matrix(const Runs& rows) const {
    Structure structure{.rows = Rows::points, .either_way = true};
    FlatBlocks flat{.point_count = literals_.items(rows[0], "a row").size()};
    for (const Run row : rows) {
      const Runs bits = literals_.items(row, "a row");
      if (bits.size() != flat.point_count) {
        text_.fail(row.first, fmt::format("expected {} columns in this row of the matrix, found {}",
                                          flat.point_count, bits.size()));
      }
      for (Point column = 0; column < bits.size(); ++column) {
        if (text_.text(bits[column].first) == "1") flat.points.push_back(column);
      }
      flat.end_block();
      structure.labels.blocks.lines.push_back(text_.line(row.first));
    }
    structure.design = Design(std::move(flat));
    return structure;
  }

  // Not two points with no comma between, a sum to work out, or dots for what is left out.
  [[nodiscard]] bool is_one_point(Run item) const {
    bool has_name = false;
    bool has_operator = false;
    for (std::uint32_t token = item.first; token < item.last; token = text_.next(token)) {
      const std::string_view word = text_.text(token);
      if (word == ".." || word == "=" || word == ";" || word == "for") return false;
      if (text_.type(token) == Brackets::Type::punctuation) {
        has_operator = has_operator || (token > item.first && word.find_first_of("+*%:") == 0);
      } else {
        has_name = has_name || (text_.type(token) != Brackets::Type::string && !is_digit(word[0]));
      }
    }
    const std::uint32_t second = text_.next(item.first);
    const bool lacks_comma = second < item.last &&
                             text_.type(item.first) != Brackets::Type::punctuation &&
                             text_.type(second) != Brackets::Type::punctuation &&
                             !literals_.group_of(item) && text_.text(second) != "(";
    return !lacks_comma && (has_name || !has_operator);
  }

  [[nodiscard]] std::string name_of_point(Run item, SymbolRecords& records) const {
    // Most names are one string, and need none of the checks below.
    if (item.last == item.first + 1 && text_.type(item.first) == Brackets::Type::string) {
      if (std::string name = text_.name(item); !trimmed(name).empty()) return name;
    }
    if (const auto record = literals_.fields(item); !record.empty())
      return records.name_of(item, record);
    if (item.last == item.first + 2 && text_.text(item.first) == "u") ++item.first;  // u'owl'
    std::string name = text_.name(item);
    if (!is_one_point(item) || trimmed(name).empty())
      text_.fail_expecting(item, "one point between commas");
    return name;
  }

  // Most of a large file is lists of small numbers, which are named fastest all at once.
  bool add_numbers(Run run, PointNamer& namer, Buffer<Point>& points) const {
    const std::size_t had = points.size();
    points.resize(had + run.last - run.first);
    const std::span<Point> added(points.data() + had, points.end());
    const bool are_numbers = !context_->options.ignore_case.value_or(false) &&
                             text_.small_numbers(run, PointNamer::small_number, added);
    are_numbers ? namer.convert(added) : points.resize(had);
    return are_numbers;
  }

  void add_points(Run value, PointNamer& namer, SymbolRecords& records, Buffer<Point>& points,
                  bool has_id = false) const {
    const auto list = literals_.list_of(value);
    if (!list) text_.fail_expecting(value, "a list of points");
    Run inside = text_.inside(*list);
    if (has_id) ++inside.first;
    if (text_.is_flat(*list) && add_numbers(inside, namer, points)) return;
    for (const Run item : text_.items(inside)) {
      if (item.last == item.first + 1 && text_.type(item.first) == Brackets::Type::word) {
        const std::string_view word = text_.text(item.first);
        if (!is_digit(word[0]) && (word == "null" || word == "None" || word == "nil" ||
                                   word == "undefined" || word == "…"))
          text_.fail_expecting(item, "one point between commas");
        points.push_back(namer.of_name(word));
      } else if (item.last == item.first + 3 && text_.text(item.first + 1) == "..") {
        points.resize(points.size() - (item.first == *list + 1 ? 0 : 1));
        for (const auto number : text_.numbers({*list, text_.next(*list)}, "a number"))
          points.push_back(namer.of_name(std::to_string(number)));
      } else {
        points.push_back(namer.of_name(name_of_point(item, records)));
      }
    }
  }

  // `declared` is empty, a number of points, or a list of them.
  [[nodiscard]] Structure from_blocks(const Runs& blocks, Run declared,
                                      bool have_ids = false) const {
    Structure structure;
    PointNamer namer(context_->options.ignore_case.value_or(false));
    SymbolRecords records(text_);
    FlatBlocks flat;
    const bool is_listed = text_.is_group(declared);
    if (is_listed) add_points(declared, namer, records, flat.points);
    flat.points.resize(0);
    const std::uint64_t listed = namer.size();
    for (const Run block : blocks) {
      add_points(block, namer, records, flat.points, have_ids);
      if (is_listed && namer.size() > listed)
        text_.fail(block.first, fmt::format("{} is not in the list of points",
                                            in_quotes(namer.name_of(static_cast<Point>(listed)))));
      flat.end_block();
      structure.labels.blocks.lines.push_back(text_.line(block.first));
    }
    records.check_keys_agree();
    if (!declared.empty() && !is_listed) add_unused_points(declared, flat.points.size(), namer);
    namer.finish(flat, structure.labels.points, context_->execution);
    structure.design = Design(std::move(flat));
    return structure;
  }

  // The points are 0 to v - 1, unless v itself is one of them.
  void add_unused_points(Run declared, std::uint64_t incidences, PointNamer& namer) const {
    const std::uint64_t count = text_.number(declared, "the number of points, or a list of them");
    check_declared(text_.input(), text_.line(declared.first), "points", count, incidences);
    if (namer.size() == count) return;
    const std::uint64_t first = namer.knows(std::to_string(count)) ? 1 : 0;
    const std::uint64_t used = namer.size();
    for (std::uint64_t i = 0; i < count; ++i) namer.of_name(std::to_string(first + i));
    if (namer.size() != count) {
      text_.fail(declared.first,
                 fmt::format("declares {}, which does not fit the {} that the blocks name",
                             counted(count, "point"), used));
    }
  }

  ProgramText program_;
  Input respelt_;
  Brackets text_;
  Literals literals_{text_};
  FoundLists found_;
  const ReadContext* context_;
};

}  // namespace

std::vector<Reading> nested_list_readings(Input& input, const ReadContext& context) {
  if (looks_like_yaml(input.peek(1 << 16))) {
    input.fail(0,
               "looks like YAML, which fano does not read; convert it to JSON, as with "
               "\"yq -o json\", or write one card a line");
  }
  const auto lists = std::make_shared<const Lists>(input, context);
  const auto reading = [&](Innermost meaning, std::vector<std::string> guesses = {}) {
    return Reading{
        [lists, meaning](const StructureHandler& handler) { lists->read(meaning, handler); },
        std::move(guesses)};
  };
  const Reading classes =
      reading(Innermost::blocks_of_classes, {"the outer lists are parallel classes"});
  if (lists->found().are_classes) {
    // Bare lists are how we write several designs.
    if (lists->found().is_bare || context.options.strict)
      return {reading(Innermost::coordinates), classes};
    return {classes};
  }
  if (lists->may_have_ids() && !context.options.strict) {
    Reading labelled =
        reading(Innermost::symbols_after_ids, {"the first argument names the cards"});
    labelled.only_if_valid = true;
    return {reading(Innermost::coordinates), labelled};
  }
  if (!lists->is_open_to_interpretation()) return {reading(Innermost::coordinates)};
  return {reading(Innermost::blocks_of_designs),
          reading(Innermost::coordinates, {"the innermost lists are the coordinates of points"}),
          classes};
}

}  // namespace fano::detail
