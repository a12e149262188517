// The formats blocks, csv and matrix, which one mechanism reads.
//
// A sample shows how lines are cut into cells. Then the text is read once, into a grid, and the
// layouts that the grid allows are handed on. Two things keep the grid small where the file is
// long. It is handed on in parts, at gaps that follow a whole design. And a caller that needs no
// design in memory can take a long list as it comes.
#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/forms.hpp"
#include "fano/formats/tables/detail/layout.hpp"
#include "fano/formats/tables/detail/records.hpp"

namespace fano::detail::tables {
namespace {

// A grid is handed on early only once it has so many cells, so that the cost of its guesses is
// spread.
constexpr std::size_t cells_of_a_part = 1 << 16;
// A smaller list is held even where it could stream, so that its faults can be shown.
constexpr std::size_t cells_worth_holding = 1 << 20;
constexpr std::size_t never = std::numeric_limits<std::size_t>::max();
// Of a list that streams, the last rows are held back, as they may turn out to be footers.
constexpr std::size_t rows_held_back = 24;
// So many cells stay in the processor's cache on their way to the sink.
constexpr std::size_t cells_of_a_batch = 1 << 13;

// Whole lines from the start of the text, enough to show its shape.
std::string_view sample_of(text::Input& text) {
  constexpr std::ptrdiff_t enough_rows = 12;
  for (std::size_t bytes = 1 << 14;; bytes *= 2) {
    const std::string_view start = text.peek(bytes + 1);
    if (start.size() <= bytes || bytes > limits::line_bytes) return start;
    std::ptrdiff_t rows = 0;
    for (std::string_view rest = start; !rest.empty() && rows <= enough_rows;)
      rows += line_type(text::take_line(rest), false) == LineType::content ? 1 : 0;
    if (rows > enough_rows) return start.substr(0, start.rfind('\n') + 1);
  }
}

// Where the shape of a list would not show them, we write these facts in comments at its top.
void take_declarations(std::string_view sample, ReadOptions& options, Grid& grid) {
  for (std::uint64_t number = 1; sample.starts_with("# "); ++number) {
    std::string_view comment = text::trimmed(text::take_line(sample).substr(1));
    if (comment == "no header") {
      options.header_lines = options.header_lines.value_or(number);
    } else if (comment.starts_with("labelled rows")) {
      options.label_column = options.label_column.value_or(true);
      grid.states_labels = true;
    } else if (text::is_digits(text::take_word(comment)) && text::trimmed(comment) == "designs") {
      options.blank_lines = options.blank_lines.value_or(BlankLines::separate_designs);
    } else {
      return;
    }
  }
}

// As in "#1 owl, bus".
bool is_tagged(std::string_view record) {
  return record.size() > 1 && record[0] == '#' && record[1] != '#' && !text::is_space(record[1]);
}

// Some records of a sample that are likely to be rows. Those that start with # are among them only
// if most do.
std::vector<std::string> typical_records(std::string_view sample, const ReadOptions& options,
                                         bool& are_tagged) {
  std::vector<std::string> records;
  for (std::uint64_t line = 1; !sample.empty();) {
    const bool is_header = line <= options.header_lines.value_or(0);
    std::string record = take_record(sample, line);
    if (!is_header && line_type(record, true) == LineType::content)
      records.push_back(std::move(record));
  }
  are_tagged = share_of(records, is_tagged) > 0.5;
  std::erase_if(records, [&](const std::string& record) {
    return !options.strict && line_type(record, false) == LineType::comment &&
           !(are_tagged && is_tagged(record));
  });
  std::vector<std::string> typical;
  for (const std::size_t place : typical_places(records.size())) typical.push_back(records[place]);
  // Long lines agree on their separator, and each costs much to try.
  constexpr std::size_t enough_bytes = 1 << 13;
  while (typical.size() > 4 && typical.size() * typical[0].size() > enough_bytes)
    typical.pop_back();
  return typical;
}

// Takes the records of a table one by one into a grid, and hands on its readings.
class TableReader {
 public:
  TableReader(PlainTable& table, const design_formats::PartHandler& on_part)
      : input_(table.input), table_(&table), context_(table.context), on_part_(&on_part) {}

  void read(text::Input& text) {
    const std::string_view sample = sample_of(text);
    ReadOptions& options = context_.options;
    if (!options.strict) take_declarations(sample, options, first_grid_);
    const std::vector<std::string> records = typical_records(sample, options, are_tagged_);
    if (records.empty())
      input_->fail(0, text::trimmed(sample).empty()
                          ? Message("is empty")
                          : Message("is empty but for comments and separators"));
    guess_cells(records);
    start_grid();
    grid_->set_aside = std::move(table_->set_aside);
    grid_->leftovers.lines = std::move(table_->titles);
    const bool has_numbers = !first_grid_.matrix && !splitting_.characters &&
                             !splitting_.label_prefix && options.columns.empty();
    const std::string separators =
        splitting_.separators + (splitting_.spaces == Spaces::separate ? " \t" : "");
    for_each_record(text, has_numbers ? separators : "", context_.execution,
                    [&](const Record& record) { take(record); });
    std::ranges::move(since_last_row_, std::back_inserter(grid_->set_aside));
    hand_on();
  }

 private:
  void guess_cells(const std::vector<std::string>& records) {
    Grid& grid = first_grid_;
    if (!table_->guess.empty()) grid.guesses.push_back(table_->guess);
    std::vector<Message> of_splitting;
    splitting_ = guess_splitting(records, context_, of_splitting);
    if (!context_.expect_squares) grid.matrix = guess_matrix(records, context_.options, splitting_);
    if (splitting_.characters && context_.options.separator.empty())
      grid.guesses.emplace_back("each character is a symbol");
    std::ranges::move(of_splitting, std::back_inserter(grid.guesses));
    if (grid.matrix) {
      if (grid.matrix->has_labels) grid.guesses.emplace_back("the first column names the rows");
      if (!context_.options.strict) grid.guesses.emplace_back("it is an incidence matrix");
      grid.leftovers.marks = {"0", "1"};
    }
    std::vector<std::size_t> widths;
    for (const std::string& record : records) {
      const Cells row = split(record, splitting_);
      widths.push_back(row.width());
      // Quotes vouch for whatever is in a name.
      grid.guesswork.of_names |= record.find('"') == text::npos ||
                                 std::ranges::any_of(row.cells, [&](const std::string& cell) {
                                   return cell.find_first_of("()[]{}=,;|") != text::npos &&
                                          record.find(quoted_cell(cell).substr(1)) == text::npos;
                                 });
    }
    width_ = mode_of(widths).value;
    grid.are_cells_characters = splitting_.characters;
    grid.guesswork.of_layout = !table_->guess.empty() || splitting_.label_prefix ||
                               splitting_.characters || splitting_.full_stop ||
                               splitting_.conjunction || (width_ == 1 && !grid.matrix);
  }

  void start_grid() {
    const std::optional<MatrixStyle> matrix = grid_ ? grid_->matrix : first_grid_.matrix;
    grid_ = std::make_shared<Grid>(first_grid_);
    grid_->matrix = matrix;
    group_start_ = 0;
    next_stream_try_ = context_.spill && !matrix ? cells_worth_holding : never;
  }

  // Adds a record as a row, unless it is blank, a comment, or a header line that the user named.
  void take(const Record& record) {
    const std::uint64_t line =
        table_->lines.empty()
            ? record.line
            : table_->lines[std::min(record.line, std::uint64_t{table_->lines.size()}) - 1];
    const auto set_aside = [&](SetAside::Reason reason, std::string_view text) {
      since_last_row_.push_back(text::set_aside_as(reason, line, text));
    };
    const ReadOptions& options = context_.options;
    if (context_.on_first_rows) note_first_row(record.text, line);
    if (line <= options.header_lines.value_or(0))
      return set_aside(SetAside::Reason::header, record.text);
    GridRow row{.line = line,
                .is_indented = !record.text.empty() && text::is_space(record.text[0])};
    if (record.numbers.empty()) {
      if (record.text.find('\0') != text::npos)
        input_->fail(line, "this line is not text: the file is damaged");
      const LineType type = line_type(record.text, false);
      is_after_gap_ |= type == LineType::blank;
      if (type == LineType::blank) return set_aside(SetAside::Reason::blank, record.text);
      row.is_marked =
          type == LineType::comment && !options.strict && !(are_tagged_ && is_tagged(record.text));
      if (row.is_marked && (grid_->matrix || line_type(record.text, true) == LineType::comment))
        return set_aside(SetAside::Reason::comment, record.text);
    }
    make_room();
    if (!add_cells(record, row)) {
      is_after_gap_ = true;
      return;
    }
    Grid& grid = *grid_;
    row.is_after_gap = std::exchange(is_after_gap_, false) && !grid.rows.empty();
    if (row.is_after_gap) group_start_ = grid.rows.size();
    grid.rows.push_back(row);
    grid.cells.end_block();
    grid.is_unended = record.is_unended;
    if (since_last_row_.empty()) return;
    std::ranges::move(since_last_row_, std::back_inserter(grid.set_aside));
    since_last_row_.clear();
  }

  void note_first_row(std::string_view text, std::uint64_t line) {
    if (first_rows_.rows.size() == FirstRows::most_rows || line_type(text, true) == LineType::blank)
      return;
    Cells row = split(text, splitting_);
    if (row.cells.empty() && row.label.empty()) row.cells.emplace_back(text);
    add_first_row(first_rows_, {line, std::move(row.label), std::move(row.cells)});
    context_.on_first_rows(marked_by({.grid = grid_}, first_rows_, context_.options));
  }

  // Adds the record's cells to the grid. Returns false if it turns out to be no row.
  bool add_cells(const Record& record, GridRow& row) {
    Grid& grid = *grid_;
    grid.cells.points.append(record.numbers);
    row.width = grid.matrix ? add_plain_marks(grid, record.text)
                            : static_cast<std::uint32_t>(record.numbers.size());
    // Titles and sizes are shown as they were typed. They are near the top, or of an odd width.
    constexpr std::size_t top_rows = 8;
    const auto keep_text = [&] {
      if (!grid.matrix && (grid.rows.size() < top_rows || row.is_marked ||
                           (row.width != width_ && record.numbers.empty())))
        grid.texts[row.line] = record.text;
    };
    if (row.width > 0) {
      keep_text();
      return true;
    }
    Cells cells = cells_of(record.text, row);
    if (!cells.comment.empty())
      since_last_row_.push_back(
          text::set_aside_as(SetAside::Reason::comment, row.line, cells.comment));
    if (!cells.label.empty()) grid.labels[row.line] = cells.label;
    row.is_labelled = cells.is_labelled;
    if (grid.matrix) {
      // Digits that run into the end of the file are a row that was cut off.
      const bool may_be_margin =
          !context_.options.strict && !(record.is_unended && text::is_digits(record.text));
      const auto columns = add_marks(*input_, grid, row.line, record.text, cells, may_be_margin);
      row.width = columns.value_or(0);
      return columns.has_value();
    }
    for (const std::string& cell : cells.cells) grid.cells.points.push_back(grid.cell_for(cell));
    row.width = static_cast<std::uint32_t>(cells.width());
    keep_text();
    return true;
  }

  // Cuts a line into cells, in a slightly different way if that gives it the usual width. The audit
  // checks that nothing was lost.
  [[nodiscard]] Cells cells_of(std::string_view text, const GridRow& row) const {
    Cells cells = split(text, splitting_);
    const ReadOptions& options = context_.options;
    if (cells.width() != width_ && options.separator.empty() && !options.strict && !grid_->matrix) {
      if (auto even = split_evenly(text, splitting_, width_)) cells = *std::move(even);
    }
    std::vector<std::string_view> pieces{cells.label, cells.comment, cells.conjunction};
    pieces.insert(pieces.end(), cells.cells.begin(), cells.cells.end());
    require_all_kept(*input_, row.line, text, pieces);
    return with_picked_columns(std::move(cells), options);
  }

  // Before a row is added: hands on what the grid has, or lets it stream, if it is long enough.
  void make_room() {
    Grid& grid = *grid_;
    const std::size_t held = grid.cells.points.size() + grid.rows.size();
    if (stream_ ? is_after_gap_ && stream_->is_full()
                : held > cells_of_a_part && is_at_end_of_design()) {
      hand_on();
      std::erase_if(since_last_row_,
                    [](const SetAside& part) { return part.reason == SetAside::Reason::blank; });
      context_.options.blank_lines = BlankLines::separate_designs;
      return start_grid();
    }
    // The first rows alone may leave the layout in doubt. Those of a large plane can all pass
    // through one point, so that a column looks like labels. So we try again as the list doubles.
    if (!stream_ && held > next_stream_try_) {
      next_stream_try_ *= 2;
      start_stream();
    }
    if (stream_ && grid.rows.size() > 8 * rows_held_back) stream_rows();
    if (held < next_memory_check_) return;
    next_memory_check_ += next_memory_check_ / 4;
    // The check takes about as much again as is held.
    constexpr std::uint64_t bytes_a_cell = 4;
    constexpr std::uint64_t bytes_a_row = 64;
    require_memory(bytes_a_cell * held + bytes_a_row * grid.rows.size(),
                   located(input_->name(), grid.rows.back().line, "checking the file up to here"));
  }

  [[nodiscard]] bool is_at_end_of_design() const {
    const Grid& grid = *grid_;
    if (grid.matrix && grid.matrix->declared_rows > 0)
      return grid.rows.size() % grid.matrix->declared_rows == 0;
    const std::optional<BlankLines> told = context_.options.blank_lines;
    if (!is_after_gap_ || context_.expect_squares || context_.options.strict ||
        !grid.header.empty())
      return false;
    return told ? told == BlankLines::separate_designs
                : group_start_ > 0 && is_whole_design(grid, {group_start_, grid.rows.size()});
  }

  // Only a plain list streams: one whose layout no later row can change.
  void start_stream() {
    const Grid& grid = *grid_;
    const auto is_plain = [](const GridRow& row) { return !row.is_indented && !row.is_labelled; };
    if (grid.rows.back().width != width_ || !std::ranges::all_of(grid.rows, is_plain)) return;
    const std::vector<Layout> layouts = guess_layouts(*input_, grid_, context_);
    const Layout& layout = layouts[0];
    const bool uses_all_cells =
        !layout.label_column && layout.remark_columns.empty() && grid.labels.empty();
    // The audit checks a line of sizes against the whole design.
    const bool has_sizes = std::ranges::any_of(grid.leftovers.lines, [](const auto& line) {
      return std::ranges::all_of(line.cells, text::is_digits);
    });
    if (layouts.size() == 1 && uses_all_cells && !layout.has_squares && !layout.is_transposed &&
        grid.groups().size() == 1 && !has_sizes)
      stream_.emplace(layout.ignores_case, context_.execution, &context_.spill());
  }

  // Passes all rows but the last few to the sink, and drops them from the grid.
  void stream_rows() {
    Grid& grid = *grid_;
    settle_comments(grid);
    std::vector<std::uint64_t> lines;
    const auto pass_on = [&] {
      stream_->add(grid, batch_, lines);
      batch_.points.resize(0);
      batch_.offsets.resize(1);
      lines.clear();
    };
    grid.rearrange([&](std::size_t row) {
      if (row + rows_held_back >= grid.rows.size()) return Grid::Fate::stays;
      grid.copy_row(row, {}, batch_);
      lines.push_back(grid.rows[row].line);
      if (batch_.points.size() > cells_of_a_batch) pass_on();
      return Grid::Fate::goes;
    });
    pass_on();
  }

  // Gives the caller a reading for each layout of the grid.
  void hand_on() {
    std::vector<Layout> layouts{{.grid = grid_}};
    if (stream_) {
      settle_comments(*grid_);
      if (!context_.options.strict) set_margins_aside(*grid_, margins_of(*grid_, false));
    } else {
      layouts = guess_layouts(*input_, grid_, context_);
    }
    std::vector<design_formats::Reading> readings;
    for (const Layout& layout : layouts) {
      design_formats::Reading& reading = readings.emplace_back(layout.reading);
      reading.guesses.insert(reading.guesses.begin(), layout.grid->guesses.begin(),
                             layout.grid->guesses.end());
      reading.first_rows = marked_by(layout, first_rows_, context_.options);
      reading.read = [&](const design_formats::StructureHandler& handler) {
        BlockList own(layout.ignores_case, context_.execution);
        build_structures(*input_, layout, context_, stream_ ? *stream_ : own, layouts.size() == 1,
                         handler);
      };
    }
    if (context_.on_first_rows) context_.on_first_rows(readings[0].first_rows);
    (*on_part_)(readings);
    stream_.reset();
  }

  const text::Input* input_;
  PlainTable* table_;
  design_formats::ReadContext context_;
  const design_formats::PartHandler* on_part_;
  Splitting splitting_;
  // The usual number of cells in a line, and whether most lines start with #.
  std::size_t width_ = 0;
  bool are_tagged_ = false;
  // What the sample says, with which each part starts.
  Grid first_grid_;
  FirstRows first_rows_;
  std::shared_ptr<Grid> grid_;
  // The first row below the last gap.
  std::size_t group_start_ = 0;
  bool is_after_gap_ = false;
  // These go with the next row, which may start another part.
  std::vector<SetAside> since_last_row_;
  std::size_t next_stream_try_ = never;
  std::optional<BlockList> stream_;
  FlatBlocks batch_;
  std::uint64_t next_memory_check_ = 1 << 22;
};

}  // namespace

void require_all_kept(const text::Input& input, std::uint64_t line, std::string_view text,
                      std::span<const std::string_view> pieces) {
  const std::optional<std::string_view> token = audit::lost_token(text, pieces);
  if (!token) return;
  input.fail(
      line + std::count(text.data(), token->data(), '\n'),
      clauses(
          {{"{text} would be lost in reading this", in_quotes(*token)},
           if_offered(
               {"{option} says how lines are cut into cells, and {other_option} guesses nothing",
                option_name("separator"), option_name("strict")})}));
}

void read_table(text::Input& text, const design_formats::ReadContext& context,
                const design_formats::PartHandler& on_part) {
  if (!context.options.columns.empty())
    static_cast<void>(picked_columns(context.options.columns, 0));
  std::optional<PlainTable> table = as_plain_table(text, sample_of(text), context);
  if (table && !table->matrices.empty()) {
    table->matrices[0].set_aside = std::move(table->set_aside);
    return on_part({{[&](const design_formats::StructureHandler& handler) {
      for (design_formats::Structure& matrix : table->matrices) handler(std::move(matrix));
    }}});
  }
  if (table) {
    table->context.spill = nullptr;
    text::Input plain = text::Input::of_text(text.name(), table->text);
    return TableReader(*table, on_part).read(plain);
  }
  table = PlainTable{.input = &text, .context = context};
  const std::string extension = extension_of(text::unpacked_name(text.name()));
  if (context.options.strict && context.options.format.empty() &&
      (extension == ".csv" || extension == ".matrix"))
    table->context.options.format = extension.substr(1);
  TableReader(*table, on_part).read(text);
}

}  // namespace fano::detail::tables
