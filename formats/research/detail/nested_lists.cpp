// Lists two deep are blocks, or a 0/1 matrix. Three deep, the innermost lists may be blocks of
// several designs, blocks in parallel classes, rows of Latin squares, or the coordinates of points.
#include "fano/formats/research/detail/nested_lists.hpp"

#include <memory>
#include <numeric>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/research/detail/brackets.hpp"
#include "fano/formats/tables/tables.hpp"

namespace fano::detail {
namespace {

using Run = Brackets::Run;
using Runs = std::vector<Run>;

enum class Innermost : std::uint8_t { blocks_of_designs, blocks_of_classes, coordinates };

class Lists {
 public:
  Lists(Input& input, const ReadContext& context, std::uint64_t title_lines)
      : text_(input, {.joins_lines = true, .title_lines = title_lines}), context_(&context) {
    const Run all = text_.all();
    for (std::uint32_t token = all.first; token < all.last; token = text_.next(token)) {
      if (text_.type(token) != Brackets::Type::group) continue;
      const bool is_call =
          token > 0 && text_.text(token) == "(" && text_.type(token - 1) == Brackets::Type::word &&
          text_.line(token - 1) == text_.line(token) && !text_.is_group({token - 1, token});
      values_.push_back({{token, text_.next(token)},
                         is_call && (values_.empty() || values_.back().run.last < token)});
    }
    if (values_.empty()) input.fail(0, "is empty: expected a list of blocks");
  }

  // Whether some value is a bare list three deep, and if so whether its innermost lists are tuples.
  [[nodiscard]] std::optional<Innermost> likeliest_meaning() const {
    for (const Value& value : values_) {
      const Runs chain = first_items(value.run);
      if (value.is_call || chain.size() != 3 ||
          std::ranges::any_of(chain, [&](Run run) { return is_object(run); }))
        continue;
      const bool tuples = text_.is_group(chain[2], "(") && !text_.is_group(chain[1], "(");
      return tuples ? Innermost::coordinates : Innermost::blocks_of_designs;
    }
    return std::nullopt;
  }

  void read(Innermost meaning, const StructureHandler& handler) const {
    const auto is_block = [&](const Value& value) {
      return !value.is_call && !is_object(value.run) && first_items(value.run).size() == 1;
    };
    if (values_.size() > 1 && std::ranges::all_of(values_, is_block) &&
        !ends_in_call(values_[0].run)) {
      Runs blocks;
      for (const Value& value : values_) blocks.push_back(value.run);
      handler(from_blocks(blocks, {}));
      return;
    }
    for (const Value& value : values_) {
      if (value.is_call) {
        handler(from_call(value.run));
      } else {
        read_value(value.run, meaning, handler);
      }
    }
  }

 private:
  struct Value {
    Run run;
    bool is_call;
  };

  [[nodiscard]] bool is_object(Run run) const {
    if (!text_.is_group(run, "{") || text_.inside(run.first).empty()) return false;
    const std::uint32_t second = text_.next(run.first + 1);
    return second < run.last && text_.text(second) == ":";
  }

  // [frozenset({1, 2}), ...] is a list of blocks, though its first item is no bare list.
  [[nodiscard]] bool ends_in_call(Run list) const {
    const Runs items = text_.list(list, "a list");
    return !items.empty() && text_.is_group({items.back().first + 1, items.back().last}, "(");
  }

  // The list, its first item, that one's first item and so on, while they are lists.
  [[nodiscard]] Runs first_items(Run run) const {
    Runs chain;
    while (text_.is_group(run)) {
      chain.push_back(run);
      if (text_.inside(run.first).empty()) break;
      run = {run.first + 1, text_.next(run.first + 1)};
    }
    return chain;
  }

  void read_value(Run run, Innermost meaning, const StructureHandler& handler) const {
    if (is_object(run)) {
      read_object(run, handler);
      return;
    }
    const Runs items = text_.list(run, "a list of blocks");
    if (items.empty()) text_.fail(run.first, "the list of blocks is empty");
    const std::size_t depth = first_items(run).size();
    if (is_object(items[0]) && !is_card_object(items[0])) {
      for (const Run item : items) read_value(item, meaning, handler);
    } else if (depth >= 3 && !is_object(items[0]) &&
               (depth > 3 || meaning != Innermost::coordinates)) {
      read_groups(items, depth > 3 ? Innermost::blocks_of_designs : meaning, handler);
    } else {
      handler(is_matrix(items) ? from_matrix(items)
                               : finished(from_blocks(items, {}), items.size()));
    }
  }

  void read_groups(const Runs& groups, Innermost meaning, const StructureHandler& handler) const {
    Runs rows;
    Classes classes;
    for (const Run group : groups) {
      const Runs items = text_.list(group, "a list of blocks");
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
      for (const Run group : groups) read_value(group, Innermost::coordinates, handler);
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

  [[nodiscard]] Structure finished(Structure structure, std::size_t rows) const {
    const bool squares = rows > 0 && (context_->expect_squares || is_square(structure.design));
    return squares ? as_squares(std::move(structure)) : std::move(structure);
  }

  [[nodiscard]] bool is_card_object(Run run) const {
    const auto fields = text_.fields(run.first);
    return find_field(fields, "symbols") != nullptr && blocks_field(fields) == nullptr;
  }

  static const Run* blocks_field(const std::vector<Brackets::Field>& fields) {
    for (const char* const name : {"blocks", "cards", "lines", "deck"}) {
      if (const Run* const found = find_field(fields, name)) return found;
    }
    return nullptr;
  }

  void read_object(Run run, const StructureHandler& handler) const {
    const auto fields = text_.fields(run.first);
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
      handler(as_squares(from_blocks(rows, {})));
    } else if (const Run* const blocks = blocks_field(fields)) {
      if (is_object(*blocks)) {
        handler(from_named_blocks(*blocks));
        return;
      }
      const Run* points = find_field(fields, "points");
      if (points == nullptr) points = find_field(fields, "v");
      Structure structure =
          from_blocks(text_.list(*blocks, "a list of blocks"), points == nullptr ? Run{} : *points);
      if (const Run* const classes = find_field(fields, "classes"))
        read_classes(*classes, structure);
      handler(std::move(structure));
    } else if (const Run* const designs = find_field(fields, "designs")) {
      for (const Run design : text_.list(*designs, "a list of designs"))
        read_value(design, Innermost::coordinates, handler);
    } else {
      handler(from_named_blocks(run));
    }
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
    for (auto& [name, value] : text_.fields(object.first)) {
      if (!text_.is_group(value, "[(") || first_items(value).size() > 1) {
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
    const Runs items = text_.list(blocks, "a list of blocks");
    return points.empty() && is_matrix(items) ? from_matrix(items) : from_blocks(items, points);
  }

  [[nodiscard]] bool is_matrix(const Runs& rows) const {
    const auto is_bit = [&](Run item) {
      return item.last == item.first + 1 &&
             (text_.text(item.first) == "0" || text_.text(item.first) == "1");
    };
    return !context_->expect_squares && !rows.empty() && std::ranges::all_of(rows, [&](Run row) {
      if (!text_.is_group(row, "[(") || row.last - row.first <= 3) return false;
      return std::ranges::all_of(text_.items(text_.inside(row.first)), is_bit);
    });
  }

  [[nodiscard]] Structure from_matrix(const Runs& rows) const {
    Structure structure{.rows = Rows::points, .either_way = true};
    FlatBlocks flat{.point_count = rows[0].last - rows[0].first - 1};
    for (const Run row : rows) {
      const auto bits = text_.numbers(row, "0 or 1");
      if (bits.size() != flat.point_count) {
        text_.fail(row.first, fmt::format("expected {} columns in this row of the matrix, found {}",
                                          flat.point_count, bits.size()));
      }
      for (Point column = 0; column < bits.size(); ++column) {
        if (bits[column] == 1) flat.points.push_back(column);
      }
      flat.end_block();
      structure.labels.blocks.lines.push_back(text_.line(row.first));
    }
    structure.design = Design(std::move(flat));
    return structure;
  }

  void add_points(Run list, PointNamer& namer, Buffer<Point>& points) const {
    if (text_.type(list.first) == Brackets::Type::word &&
        text_.is_group({list.first + 1, list.last}, "(")) {
      list = text_.inside(list.first + 1);  // set({1, 2}) and the like
    }
    if (is_object(list) && is_card_object(list))
      list = *find_field(text_.fields(list.first), "symbols");
    for (const Run item : text_.list(list, "a list of points")) {
      const auto first_type = text_.type(item.first);
      const bool is_single = text_.next(item.first) == item.last;
      if (is_single && first_type == Brackets::Type::word && text_.text(item.first) != "null") {
        points.push_back(namer.of_name(text_.text(item.first)));
        continue;
      }
      if (!is_single && text_.text(item.last - 2) == "..") {
        points.resize(points.size() - (item.first == list.first + 1 ? 0 : 1));
        for (const auto number : text_.numbers(list, "a number"))
          points.push_back(namer.of_name(std::to_string(number)));
        continue;
      }
      const std::string name = text_.name(item);
      const std::uint32_t second = text_.next(item.first);
      const bool lacks_comma = !is_single && first_type != Brackets::Type::punctuation &&
                               text_.type(second) != Brackets::Type::punctuation &&
                               !(first_type == Brackets::Type::word && text_.text(second) == "(");
      if (lacks_comma || trimmed(name).empty() || is_object(item) ||
          (is_single && first_type != Brackets::Type::string && name == "null")) {
        text_.fail_expecting(item, "one point between commas");
      }
      points.push_back(namer.of_name(name));
    }
  }

  // `declared` is empty, a number of points, or a list of them.
  [[nodiscard]] Structure from_blocks(const Runs& blocks, Run declared) const {
    Structure structure;
    PointNamer namer(context_->options.ignore_case.value_or(false));
    FlatBlocks flat;
    const bool is_listed = text_.is_group(declared);
    if (is_listed) add_points(declared, namer, flat.points);
    flat.points.resize(0);
    const std::uint64_t listed = namer.size();
    for (const Run block : blocks) {
      add_points(block, namer, flat.points);
      if (is_listed && namer.size() > listed)
        text_.fail(block.first, fmt::format("{} is not in the list of points",
                                            in_quotes(namer.name_of(static_cast<Point>(listed)))));
      flat.end_block();
      structure.labels.blocks.lines.push_back(text_.line(block.first));
    }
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

  Brackets text_;
  const ReadContext* context_;
  std::vector<Value> values_;
};

}  // namespace

std::vector<Reading> nested_list_readings(Input& input, const ReadContext& context) {
  const std::uint64_t titles = lines_before_lists(input.peek(1 << 16)).value_or(0);
  const auto lists =
      std::make_shared<const Lists>(input, context, context.options.header_lines.value_or(titles));
  const auto reading = [&](Innermost meaning, std::vector<std::string> guesses,
                           bool only_if_valid) {
    if (titles > 0 && !context.options.header_lines)
      guesses.push_back(fmt::format("the lists start on line {}", titles + 1));
    return Reading{
        [lists, meaning](const StructureHandler& handler) { lists->read(meaning, handler); },
        std::move(guesses), only_if_valid};
  };
  if (lists->likeliest_meaning() != Innermost::blocks_of_designs)
    return {reading(Innermost::coordinates, {}, false)};
  return {
      reading(Innermost::blocks_of_designs, {}, false),
      reading(Innermost::coordinates, {"the innermost lists are the coordinates of points"}, false),
      reading(Innermost::blocks_of_classes, {"the outer lists are parallel classes"}, false)};
}

}  // namespace fano::detail
