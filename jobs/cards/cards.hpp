// Turns lists of pictures, words and pairs into the pages of a deck. It works on values alone, so
// the web page runs the same code as the command. jobs/printing reads the files and draws.
//
// A symbol of a deck has one or more forms, such as "3×4" and "12", and a card shows one of them.
// The work has five steps, in the order of this header. Lists are read into symbols. A deck is
// chosen for them, which makes a project. The options settle which forms are printed. Each form is
// traced to a shape. Last, the shapes are packed onto cards, and the cards are put on pages.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "fano/core/design.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/jobs/cards.hpp"
#include "fano/jobs/fields/fields.hpp"
#include "fano/jobs/json/json.hpp"
#include "fano/jobs/read.hpp"
#include "fano/print/sheets/sheets.hpp"

namespace fano::detail::cards {

/// The plane of order 64, with 4161 cards, is the largest that is printed.
inline constexpr std::uint64_t most_per_card = 65;

/// A warning names only so many items, and counts the rest, so that it stays a line or two long.
inline constexpr std::size_t most_names_shown = 6;
inline constexpr std::size_t most_phrases_shown = 4;

/// What a user may say of one word or picture, in braces after it.
struct Look {
  std::optional<words::Colour> colour{};
  bool is_upright = false;
  symbols::Crop crop{};
};

/// One way to print a symbol.
struct Form {
  enum class Kind : std::uint8_t { word, picture, built_in };

  Kind kind = Kind::word;
  /// The word, with its typed line breaks, or the picture's name.
  std::string text{};
  /// A picture's path. It is read from there unless `bytes` has it already.
  std::string file{};
  std::shared_ptr<const std::string> bytes{};
  Look look{};
  /// Where it was given. A message about it starts with this.
  FilePlace place{};
  /// Set for a picture of a project that holds only a part of the original. It is the crop that
  /// gave this part, or an empty one if that is not known.
  std::optional<symbols::Crop> cropped_by{};

  [[nodiscard]] std::string file_name() const { return file.substr(file.rfind('/') + 1); }
  [[nodiscard]] bool is_word() const { return kind == Kind::word; }
  /// The form in a report: a picture's file name, or else its text on one line.
  [[nodiscard]] std::string shown() const;
  /// The message, with this form's place in front.
  [[nodiscard]] Message at_place(Message message) const {
    return message_at(place.file, place.line, std::move(message));
  }
};

/// A symbol of a deck, with all the forms in which it may be printed.
struct DeckSymbol {
  /// Named after its first form.
  explicit DeckSymbol(Form first);

  /// Its label in saved decks and in reports.
  std::string name;
  std::vector<Form> forms;
  /// The word for it, where the list of names gives one.
  std::optional<Form> given_name{};
  /// It is built in, and only fills a deck for which the user has too few.
  bool is_filler = false;
};

/// A form or a name by which players know a symbol.
struct SymbolText {
  const DeckSymbol* symbol;
  const Form* form;
};

/// Throws one Error with all the texts that would print alike for different symbols, and advice.
void refuse_equal_texts(std::span<const SymbolText> texts);
/// Warns of texts that differ only in case, in spaces or in script, as Latin and Cyrillic A do.
void warn_of_alike_texts(std::span<const SymbolText> texts, std::vector<Message>& warnings);
/// Warns of a word or emoji that names the built-in drawing of another symbol. No filler is such a
/// drawing, but the user may have chosen it, or an old project may have it.
void warn_of_named_drawings(std::span<const SymbolText> texts, std::vector<Message>& warnings);
/// Each of `groups` lists forms of different symbols that look alike.
void warn_of_likeness(std::vector<Message> groups, std::vector<Message>& warnings);

/// The symbols' names, as labels for a deck's points.
[[nodiscard]] Names names_of(const std::vector<DeckSymbol>& symbols);

/// A cell as it was typed, such as "die\nKatze {red}".
struct TypedCell {
  std::string text;
  Look look{};
  /// Set only if the braces say "word" or "picture".
  std::optional<bool> is_picture{};
};

/// Returns the text with a line break for each typed "\n", and no spaces around a line.
[[nodiscard]] std::string with_line_breaks(std::string_view text);

/// Reads the braces at the end of a cell. Those that do not start with a word of ours are text.
/// Throws Error, whose message starts with `place`, for braces that do and are wrong.
[[nodiscard]] TypedCell typed_cell(std::string_view cell, const FilePlace& place);

/// A key that is the same for loose spellings of a name, such as "Ice_cream" and "ice-cream".
[[nodiscard]] std::string symbol_key(std::string_view name);

/// Finds symbols by name or file name, and prefers an exact spelling. They must outlive it.
class SymbolIndex {
 public:
  /// A name that none of these symbols has is looked up in `next`, if there is one.
  explicit SymbolIndex(const std::vector<DeckSymbol>& symbols, const SymbolIndex* next = nullptr);

  /// Null if there is none.
  [[nodiscard]] const DeckSymbol* operator[](std::string_view name) const;

 private:
  std::map<std::string, const DeckSymbol*, std::less<>> exact_, loose_, stored_;
  const SymbolIndex* next_;
};

/// Judges by the extension alone.
[[nodiscard]] bool is_picture_file(std::string_view name);
/// Whether a device made up the name, such as IMG_4032, DSC01234 or Screenshot 2026-01-01.
[[nodiscard]] bool is_from_a_camera(std::string_view name);

/// `name` is the last part of `path`, decoded to UTF-8.
[[nodiscard]] Form picture_form(const std::string& path, const std::string& name);

/// Adds a symbol for the picture. If its name is taken, the file's extension is added to it.
void add_picture(std::vector<DeckSymbol>& symbols, Form picture);
/// The built-in drawings, in an order that the seed decides.
[[nodiscard]] std::vector<DeckSymbol> artwork_symbols(std::uint64_t seed);
[[nodiscard]] std::vector<DeckSymbol> emoji_symbols();

/// A list that a user typed. Messages start with its file.
struct TypedList {
  std::string file{};
  std::string text{};
  /// Its separator, header, columns and whether its rows are numbered, where the user says so.
  ReadOptions layout{};
  /// The text is a workbook's sheet, as CSV.
  bool is_sheet = false;
  /// A program wrote it, with tabs between the cells, and each cell is printed as it is.
  bool is_exact = false;
  /// These name the parts of a workbook that are not in the text.
  std::vector<Message> warnings{};
};

/// What the heading of a column in a list says that it holds.
enum class Heading : std::uint8_t { none, pictures, words, either, numbers, remarks };

[[nodiscard]] Heading heading_of(std::string_view cell);
/// Whether it is a heading such as "First name" or "Pupils", which nobody is called.
[[nodiscard]] bool heads_people(std::string_view cell);

struct HtmlField {
  /// What is to be printed. For a field that has only a picture, this is the picture's file.
  std::string text{};
  /// The sounds and pictures that are left out.
  std::vector<std::string> media{};
  /// All that was taken out or replaced.
  std::string markup{};
  /// A tag or entity whose meaning `text` lacks, if there is one. Then `text` must not be printed.
  std::string lost{};
};

/// Reads a field of Anki's. Without `has_tags`, only its sounds and gaps are markup.
[[nodiscard]] HtmlField html_field(std::string_view html, bool has_tags);

struct ListRow {
  std::uint64_t line;
  /// None is empty, and there is at least one.
  std::vector<std::string> cells;
};

struct ListRows {
  std::vector<ListRow> rows{};
  /// One for each column that is in use.
  std::vector<Heading> headings{};
};

enum class ListKind : std::uint8_t { words, pairs, names, people };

/// The cells that are symbols, with a warning for each part that is left out. Throws Error if the
/// list can be read in two ways and its layout does not say which.
[[nodiscard]] ListRows read_list(const TypedList& list, ListKind kind,
                                 std::vector<Message>& warnings);

/// The top of the list, with what read_list() makes of it, or has made of it when it refuses it.
[[nodiscard]] FirstRows first_rows_of(const TypedList& list, ListKind kind);

/// Throws `error` with a line for each warning, since a row that was left out may be its cause.
[[noreturn]] void throw_with_warnings(const Error& error, const std::vector<Message>& warnings);

// Both add the symbols of a list, and throw Error for a form that two symbols would have.

void add_words(const TypedList& words, std::vector<DeckSymbol>& symbols,
               std::vector<Message>& warnings);

/// The picture that a cell names by its file, if there is one.
using FindPicture = std::function<std::optional<Form>(const std::string& path)>;

/// A cell may also name one of `pictures`, or a built-in symbol, without an extension.
void add_pairs(const TypedList& pairs, const std::vector<DeckSymbol>& pictures,
               const FindPicture& find_picture, std::vector<DeckSymbol>& symbols,
               std::vector<Message>& warnings);

/// A row of the list of names.
struct NameRow {
  std::uint64_t line;
  std::string symbol;
  /// Its text may be empty, where the row only crops a picture.
  Form name;
};

[[nodiscard]] std::vector<NameRow> name_rows(const TypedList& names,
                                             std::vector<Message>& warnings);

/// A deck that has passed the verifier, with a symbol for each point; every point is on some card.
struct ChosenDeck {
  Design deck;
  std::vector<DeckSymbol> symbols;
  /// The user's symbols that the deck had no room for, kept for a larger one.
  std::vector<DeckSymbol> spare{};
};

/// Adds built-in symbols until there are as many as are `needed`, or none is left. It takes the
/// `drawings` in their order, or emoji, but nothing that the symbols or their `names` mention.
void add_fillers(std::vector<DeckSymbol>& symbols, std::size_t needed,
                 const std::vector<DeckSymbol>& drawings, std::span<const NameRow> names);

/// With two piles, so many cards come first and make the first pile.
[[nodiscard]] inline std::uint64_t first_pile_size(const Design& deck) {
  return (deck.block_count() + 1) / 2;
}
/// Reorders the cards so that as few forms as possible are on no card of their pile.
void deal_into_piles(ChosenDeck& chosen, std::uint64_t seed);

/// The deck, labelled with its symbols' names. Messages about it start with `name`.
[[nodiscard]] LabelledDesign deck_of(const ChosenDeck& chosen, const std::string& name);

/// The smallest order of a full deck with at least so many symbols, or else the largest there is.
[[nodiscard]] std::uint64_t order_reaching(std::uint64_t points);

/// What a deck is chosen from.
struct DeckMaterials {
  /// The user's pictures, words and pairs.
  std::vector<DeckSymbol> own{};
  /// The built-in symbols that these name are taken before the others.
  std::vector<NameRow> names{};
  /// If it is set, this deck is printed and none is generated.
  std::optional<LabelledDesign> given{};
  /// That deck is a project's own. It was made with the options that choose symbols, so they are
  /// no mistake.
  bool is_kept = false;
};

/// Generates a deck or verifies the given one, and fills in what the result says of it. Where there
/// is none, the result has the status and the reason. Throws Error if the symbols do not fit the
/// size.
[[nodiscard]] std::optional<ChosenDeck> choose_deck(const CardsRequest& request,
                                                    const DeckMaterials& materials,
                                                    CardsResult& result,
                                                    const Execution& execution);

/// All that is needed to print a deck, with no other file if its pictures have their bytes.
struct Project : ChosenDeck {
  /// The files that it names as inputs have been read already.
  CardsRequest options{};
  std::optional<Form> back{};
  /// The user's own rules. If its `file` is empty, the built-in ones are printed.
  TypedList rules{};
  /// How often each card has been laid out afresh. Cards past its end count as 0.
  std::vector<std::uint64_t> layouts{};
  /// If it was made to replace lost cards: their numbers, from 1. Unless others are asked for, only
  /// those are printed.
  std::vector<std::uint64_t> missing{};
};

/// How a picture of the project is cut: a symbol's, or the one on the backs.
[[nodiscard]] symbols::CutOptions cut_options(const CardsRequest& options, const Form& picture,
                                              bool is_back);

/// The most pixels that a project stores along the longer side of a picture's part that prints.
[[nodiscard]] int stored_pixels(const CardsRequest& options, bool is_back);

/// Makes the form stand for a bitmap that a project stores in its place. That has the `content`, or
/// with none the whole picture.
void take_stored(Form& picture, const std::optional<symbols::Content>& content, bool is_jpeg,
                 bool is_back);

/// Applies a crop that the user gave for the original picture. Throws Error, whose message starts
/// with `place`, if the form has only another part of it.
void crop_original(Form& picture, const symbols::Crop& crop, const FilePlace& place);
/// The crop that the form has of its original picture.
[[nodiscard]] symbols::Crop original_crop(const Form& picture);

/// Gives the project's symbols, and its back, what the list of names says of them.
void apply_names(const DeckMaterials& materials, const std::string& file, Project& project,
                 std::vector<Message>& warnings);

/// A member of a request that a project stores, under this key.
struct StoredMember {
  std::string_view key;
  std::variant<bool*, double*, std::uint64_t*, std::string*, std::vector<std::string>*, CardShape*,
               PhotoFrame*, Ink*, Duplex*, Vocabulary*>
      member;
};

/// An option of cards, and those of the members that it sets which a project stores.
struct CardOption {
  Option field;
  std::vector<StoredMember> stored{};
};

/// All options but those for the layout of files. The rows refer to `request`.
[[nodiscard]] std::vector<CardOption> card_fields(CardsRequest& request);
[[nodiscard]] std::vector<StoredMember> stored_members(CardsRequest& request);

/// The members of a project's archive, by their paths.
using ProjectFiles = std::map<std::string, std::shared_ptr<const std::string>>;

/// The content of project.json. The pictures' bytes go into `files`.
[[nodiscard]] Json as_json(const Project& project, ProjectFiles& files);
/// Reads what as_json() wrote. Unlike project_from(), it allows a project with no symbols or cards.
[[nodiscard]] Project draft_from(const Json& json, const ProjectFiles& files);

/// The members of the project's archive. Every picture must have its bytes.
[[nodiscard]] ProjectFiles project_files(const Project& project);
/// Reads a saved project, but does not verify its deck. Throws Error, naming `file`, if it is
/// damaged.
[[nodiscard]] Project project_from(const ProjectFiles& files, const std::string& file);

/// The forms of all symbols as the options have them printed, one symbol after another.
struct PrintedForms {
  /// Every deck passes through here before it is printed. Throws Error if two symbols would show
  /// the same text, or if a name that is to be printed is a camera's.
  PrintedForms(const Project& project, std::vector<Message>& warnings);

  std::vector<Form> forms;
  /// For each form, its symbol's name as a word: for a caption, and for the legend.
  std::vector<Form> names;
  /// Where each symbol's forms start, and then their number.
  std::vector<std::size_t> starts{0};
  /// For each incidence of the deck, the index of the form that it shows.
  std::vector<std::size_t> dealt;
};

/// What a front end does with fonts and pixels. An index is that of a printed form.
struct Painter {
  words::MeasureText measure;
  /// May be called by several threads at once. Throws Error if the picture is broken.
  std::function<symbols::Picture(std::size_t index, const Form& form)> draw_picture;
  std::function<symbols::Picture(std::size_t index, const words::Lettering& lettering,
                                 words::Colour colour)>
      draw_emoji;
  std::function<void(std::size_t index, const symbols::Window& window, const symbols::Image& image)>
      view;
};

/// Makes symbols of printed forms. The arguments must outlive it.
class Tracer {
 public:
  Tracer(const PrintedForms& printed, const CardStyle& style, const words::Typeface& face,
         const Painter& painter);

  /// Traces that form, unless it has been. Throws Error if it is broken.
  [[nodiscard]] const symbols::Symbol& operator[](std::size_t index);

  /// A symbol for each form. Throws one Error that names all that are broken.
  [[nodiscard]] std::vector<symbols::Symbol> all(std::vector<Message>& warnings,
                                                 const Execution& execution);

 private:
  // What has been made of one form so far.
  struct Work {
    std::optional<symbols::Symbol> symbol;
    std::optional<symbols::Picture> emoji;
    std::optional<words::Lettering> caption;
    bool is_traced = false;
  };

  void set_words(std::size_t index);
  const symbols::Symbol& traced(std::size_t index);
  [[nodiscard]] words::Lettering lettering_of(const Form& word, bool is_underlined) const;

  const PrintedForms* printed_;
  const CardStyle* style_;
  const words::Typeface* face_;
  const Painter* painter_;
  std::set<std::string> words_;
  std::vector<Work> work_;
};

/// The indices of the cards that are to be printed. The result gets a placement for each, without
/// the place.
[[nodiscard]] std::vector<std::uint64_t> wanted_cards(const Project& project,
                                                      const PrintedForms& printed,
                                                      CardsResult& result);

/// The wanted_cards(), laid out. They point into `symbols`.
[[nodiscard]] std::vector<layout::CardFace> card_faces(const Project& project,
                                                       const PrintedForms& printed,
                                                       const std::vector<symbols::Symbol>& symbols,
                                                       CardsResult& result,
                                                       const Execution& execution);

/// Sets up all but the picture on the back, which the caller draws. Throws Error.
[[nodiscard]] sheets::PageSetup page_setup(const Project& project, const PrintedForms& printed,
                                           const words::MeasureText& measure);

struct DeckPages {
  std::vector<sheets::Page> pages;
  /// The pages of the box, if it needs a file of its own.
  std::vector<sheets::Page> box{};
};

/// The cards, the legend, the rules and the box. Fills in where each card is.
[[nodiscard]] DeckPages deck_pages(const Project& project, const sheets::PageSetup& setup,
                                   const PrintedForms& printed,
                                   const std::vector<symbols::Symbol>& symbols,
                                   std::span<const layout::CardFace> faces,
                                   const words::MeasureText& measure, CardsResult& result);

}  // namespace fano::detail::cards
