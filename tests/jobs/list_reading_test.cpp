// Lists of words, pairs and names, as teachers type and save them.
#include <gmock/gmock.h>

#include "fano/core/error.hpp"
#include "fano/jobs/cards/cards.hpp"

#include "support/front_end.hpp"

namespace fano::detail::cards {
namespace {

using testing::HasSubstr;

struct ListCase {
  std::string text;
  /// The cells, with a slash between those of a row of pairs; or a part of the refusal.
  std::string expected;
  ReadOptions layout{};
  /// A part of the warnings. If it is empty, there must be none.
  std::string warning{};
};

void expect_readings(ListKind kind, const std::vector<ListCase>& cases) {
  for (const ListCase& one : cases) {
    SCOPED_TRACE(one.text);
    std::vector<Message> warnings;
    std::string read;
    try {
      for (const ListRow& row : read_list({"list", one.text, one.layout}, kind, warnings).rows) {
        for (const std::string& cell : row.cells)
          read += cell + (kind == ListKind::words || &cell == &row.cells.back() ? "¦" : "/");
      }
    } catch (const Error& error) {
      read = error.what();
    }
    EXPECT_EQ(read, one.expected + "¦");
    const std::string said = to_text(Message::joined(warnings, "\n"));
    if (one.warning.empty()) {
      EXPECT_EQ(said, "");
    } else {
      EXPECT_THAT(said, HasSubstr(one.warning));
    }
  }
}

void expect_refusals(ListKind kind, const std::vector<ListCase>& cases) {
  for (const ListCase& one : cases) {
    std::vector<Message> warnings;
    EXPECT_THAT(
        [&] { static_cast<void>(read_list({"list", one.text, one.layout}, kind, warnings)); },
        testing::ThrowsMessage<Error>(HasSubstr(one.expected)))
        << one.text;
  }
}

TEST(ListReading, WordsComeOutAsFromACleanList) {
  const std::string clean = "jug¦tea pot¦oven";
  expect_readings(
      ListKind::words,
      {{"jug\r\n\r\n tea pot \r\n\r\noven", clean},
       {"\"jug\"\n\"tea pot\"\n\"oven\"\n", clean},
       {"“jug”\n“tea pot”\n“oven”\n", clean},
       {"jug,,\ntea pot,,\n,,\noven,,\n", clean},
       {";jug\n;tea pot\n;oven\n", clean},
       {"jug,\ntea pot,\noven\n", clean},
       {"\tjug\t\n\ttea pot\noven\n", clean},
       {"jug, tea pot, oven\n", clean},
       {"jug, tea pot, oven.\n", clean},
       {"jug, tea pot,\noven\n", clean},
       {"'jug', 'tea pot', 'oven'\n", clean},
       {"jug、tea pot、oven\n", clean},
       {"- jug\n* **tea pot**\n  - _oven_\n", clean},
       {"•\tjug\n•tea pot\n• `oven`\n", clean},
       {"- [ ] jug\n- [x] tea pot\n- [ ] oven\n", clean},
       {"a) jug\nb) tea pot\nc) oven\n", clean},
       {"# Kitchen\n\n- jug\n- tea pot\n\n## Hot\n- oven\n",
        clean,
        {},
        "\"## Hot\" is taken for a title"},
       {"# A\n- jug\n# B\n- tea pot\n# C\n- oven\n", clean, {}, "\"# C\" is taken for a title"},
       {"Words for Monday:\n1. jug\n2) tea pot\n3.oven\n", clean, {}, "numbers are not printed"},
       {"1,jug\n2,tea pot\n3,oven\n", clean, {}, "numbers are not printed"},
       {"No.;Word\n4;jug\n7;tea pot\n9;oven\n", clean, {}, "numbers of the rows"},
       {"| Thing |\n|---|\n| jug |\n| tea pot |\n| oven |\n", clean, {}, "headings"},
       {"Word,Notes\njug,\ntea pot,new\noven,\n", clean, {}, "remarks"},
       {"Word\njug\ntea pot\noven\n", clean, {.header_lines = 1}},
       {"x,jug\ny,tea pot\nz,oven\n", clean, {.columns = "2"}},
       {"jug \"tea pot\" oven\n", clean, {.separator = "space"}},
       {"jug, tea pot, and oven.\n", clean, {}, "\"and\""},
       {"English,French\njug,a\ntea pot,b\noven,c\n", clean, {.columns = "1"}, "headings"},
       {"a, b, c\nd, e, f\ng\n", "a¦b¦c¦d¦e¦f¦g"},
       {"a, b, c, d,\ne, f, g,\nh, i\n", "a¦b¦c¦d¦e¦f¦g¦h¦i"},
       {"🍎🚲 👨‍👩‍👧🌵\n", "🍎¦🚲¦👨‍👩‍👧¦🌵"}});
}

TEST(ListReading, WordsKeepWhatOnlyLooksLikeLayout) {
  expect_readings(
      ListKind::words,
      {{"\"Adler, Mia\"\n\"Fox, \"\"Kit\"\"\"\n", "Adler, Mia¦Fox, \"Kit\""},
       {"Adler, Mia\nFox, Kit\nEze, Ada\n", "Adler, Mia¦Fox, Kit¦Eze, Ada", {.strict = true}},
       {"yes, please\nhello\ngoodbye\n", "yes, please¦hello¦goodbye"},
       {"0,5\n1,5 kg\n1,000,000\n", "0,5¦1,5 kg¦1,000,000"},
       {"+ 1\n- 1\n+ 2\n", "+ 1¦- 1¦+ 2"},
       {"3. Mai\n9. Juni\n24. Juli\n", "3. Mai¦9. Juni¦24. Juli"},
       {"1. Mai\n2. Mai\n", "1. Mai¦2. Mai", {.label_column = false}},
       {"#1\n#tag\n#\nC#\n", "#1¦#tag¦#¦C#"},
       {"# of legs\nb\nc\n", "# of legs¦b¦c", {.header_lines = 0}},
       {"?\n,\n;\n!\n-\n.\n\"\n", "?¦,¦;¦!¦-¦.¦\""},
       {"-ing\n2*3*4\n_a_\n<b>\n<br>\nR&D\n", "-ing¦2*3*4¦_a_¦<b>¦<br>¦R&D"},
       {"left\nright\nup\n", "left¦right¦up"},
       {"🍎\n🍎🍎\n🍎🍎🍎\n", "🍎¦🍎🍎¦🍎🍎🍎"},
       {"1 + 1 = 2\n2 + 2 = 4\n", "1 + 1 = 2¦2 + 2 = 4", {}, "two columns"}});
}

TEST(ListReading, WordsThatCanBeReadInTwoWaysAreRefused) {
  expect_refusals(ListKind::words,
                  {{"Word\njug\noven\n", "list:1: \"Word\" may be a heading"},
                   {"- jug\n- oven\n\nHave fun!\n", "list:4: \"Have fun!\" may be a comment"},
                   {"Kitchen: jug, oven, bowl\n", "may start with a title"},
                   {"Adler, Mia, 5a\nFox, Kit, 5b\nEze, Ada, 5a\n", "this row has 3 cells"},
                   {"Class 5a\n\nMia\nTom\n", "may be a heading"},
                   {"Kitchen\n- jug\n- oven\n", "may be a heading"},
                   {"jug\n# hot\noven\n", "list:2: \"# hot\" may be a comment"},
                   {"Adler, Mia\nFox, Kit\nEze, Ada\n", "line 1: \"Adler\" and \"Mia\"; line 2"},
                   {"jug,\noven,check this\nbowl,\n", "list:2: this row has 2 cells"},
                   {"jug\noven\tnew\nbowl\n", "list:2: this row has 2 cells"},
                   {"jug oven bowl sink fork cup pan\n", "with spaces between"},
                   {"jug\noven\n", "picks none of its 1 column", {.columns = "3"}}});
}

TEST(ListReading, PairsComeOutAsFromACleanList) {
  const std::string clean = "jug/la cruche¦oven/le four¦bowl/le bol";
  expect_readings(
      ListKind::pairs,
      {{"jug\tla cruche\noven\tle four\nbowl\tle bol", clean},
       {"jug,la cruche;oven,le four;bowl,le bol;", clean},
       {"jug\tla cruche;oven\tle four;bowl\tle bol", clean},
       {"sep=;\n;jug;;la cruche;\n;oven;;le four;\n;bowl;;le bol;\n", clean},
       {"- **jug** - la cruche\n- **oven** - le four\n- **bowl** - *le bol*\n", clean},
       {"- **jug:** la cruche\n- **oven:** le four\n- **bowl**: le bol\n", clean},
       {"jug - la cruche\noven – le four\nbowl — le bol\n", clean},
       {"jug => la cruche\noven => le four\nbowl => le bol\n", clean},
       {"1. jug: la cruche\n2. oven: le four\n3. bowl: le bol\n", clean, {}, "numbered"},
       {"Here it is.\n\n| A | B |\n|:--|--|\n| jug | la cruche |\n|oven|le four|\n| bowl | le bol "
        "|\n",
        clean,
        {},
        "title"},
       {"# one\njug;la cruche\n# two\noven;le four\nbowl;le bol\n",
        clean,
        {},
        "\"# two\" is taken"},
       {"#,English,French,Notes\n1,jug,la cruche,\n2,oven,le four,new\n3,bowl,le bol,\n",
        clean,
        {},
        "remarks"},
       {"Kitchen\nWeek 3\n\njug;la cruche\noven;le four\nbowl;le bol\n",
        clean,
        {},
        "\"Week 3\" is taken"},
       {"Unit,Term,Answer\n1,jug,la cruche\n1,oven,le four\n2,bowl,le bol\n",
        clean,
        {.columns = "2-"},
        "headings"},
       {"la cruche,1,jug\nle four,2,oven\nle bol,3,bowl\n", clean, {.columns = "3,1"}},
       {"1;jug;la cruche\n2;oven;le four\n3;bowl;le bol\n", clean, {.label_column = true}},
       {"#separator:Pipe\n#guid column:1\n#tags column:4\n\"#a|<\"|jug|la cruche|\nb|oven|le "
        "four|x y\nc|bowl|le bol|\n",
        clean,
        {},
        "Anki's tags column"},
       {"#separator:tab\n#html:true\njug\t\"<span style=\"\"color: "
        "red\"\">la&nbsp;cruche</span>\"\noven\t<div>le "
        "four</div>[sound:a.mp3]\n{{c1::bowl::dish}}\tle&#32;bol<br>\n",
        clean,
        {},
        "[sound:a.mp3]"},
       {"jug\t<b>la cruche</b>\noven\tle four<br>\nbowl\tle bol\n", clean}});
}

TEST(ListReading, PairsKeepWhatOnlyLooksLikeLayout) {
  expect_readings(
      ListKind::pairs,
      {{"3×4; 2×6; 12\ncat.png; Katze\nowl; Eule\n", "3×4/2×6/12¦cat.png/Katze¦owl/Eule"},
       {"a;1\n# of legs;8\n#1: best;first\n", "a/1¦# of legs/8¦#1: best/first"},
       {"no;nein\nnote;Notiz\n", "no/nein¦note/Notiz"},
       {"#html:false\nword\tWort\njug\tKrug\n", "word/Wort¦jug/Krug"},
       {"1;one\n2;two\n3;three\n", "1/one¦2/two¦3/three"},
       {"+ ; plus\n- ; minus\n* ; times\n", "+/plus¦-/minus¦*/times"},
       {"- 3;minus three\n4;four\n5;five\n", "- 3/minus three¦4/four¦5/five"},
       {"\"5 - 3\",2\n\"7 - 1\",6\n", "5 - 3/2¦7 - 1/6"},
       {"<b>x</b>;bold\n", "<b>x</b>/bold"},
       {"#html:false\n<b>x</b>\tbold\n", "<b>x</b>/bold"},
       {"#html:true\n<img src=\"cat.png\">\t1 &lt; 2<br>R&amp;D\n", "cat.png/1 < 2\nR&D"},
       {"big;large;huge\ntiny;small\nfast;quick\n",
        "big/large/huge¦tiny/small¦fast/quick",
        {},
        "may be a remark"}});
}

TEST(ListReading, PairsThatCanBeReadInTwoWaysAreRefused) {
  expect_refusals(
      ListKind::pairs,
      {{"jug,la cruche,\noven,le four,new\nbowl,le bol,\n", "list:2: \"new\" may be a remark"},
       {"1;one;eins\n2;two;zwei\n3;three;drei\n", "may count the rows"},
       {"English;Welsh\njug;jwg\noven;popty\n", "may be a heading"},
       {"Zehntel;Komma\n1/10;0,1\n2/10;0,2\n", "may be a heading"},
       {"go - went, gone\nsee - saw, seen\n", "may be separated by"},
       {"#html:true\n&qacute;\tx\n", "list:2: \"&qacute;\" cannot be printed"}});
}

TEST(ListReading, HtmlKeepsItsMeaningOrIsRefused) {
  expect_readings(
      ListKind::pairs,
      {{"#html:true\n10<sup>3</sup>\t1000\nH<sub>2</sub>O\t2<sup>n+1</sup>\n", "10³/1000¦H₂O/2ⁿ⁺¹"},
       {"{{c1::x<sup>-2</sup>::hint}}\ty\n", "x⁻²/y"},
       {"#html:true\ncaf&eacute;\t&Uuml;&szlig;&ccedil;&scaron;\n", "café/Üßçš"},
       {"</table>\tend\n", "</table>/end"}});
  expect_refusals(
      ListKind::pairs,
      {{"a\tb\n<s>alt</s> neu\tnew\n", "list:2: \"<s>\" cannot be printed"},
       {"x<sup>1/2</sup>\troot\n", "\"<sup>\" cannot be printed"},
       {"#html:true\nx<sub>2\ty\n", "\"<sub>\" cannot be printed"},
       {"<ruby>犬<rt>いぬ</rt></ruby>\tdog\n", "\"<ruby>\" cannot be printed"},
       {"<span style='text-decoration: line-through'>a</span> b\tc\n", "cannot be printed"}});
}

TEST(ListReading, ArrowsAndDashesOfAnyLengthSeparateForms) {
  for (const std::string sign :
       {"-->", "--->", "<->", "<-->", "<=>", "==>", "->>", "↔", "--", "---"})
    expect_readings(ListKind::pairs,
                    {{"dog " + sign + " Hund\nun- " + sign + " -los\n", "dog/Hund¦un-/-los"}});
  expect_readings(ListKind::pairs, {{"\"a --> b\" --> c\nd-->e\n", "a --> b/c¦d/e"}});
}

TEST(ListReading, ACommaThatMayBeInANumberIsRefused) {
  expect_refusals(ListKind::pairs, {{"ten,10\nhalf,0,5\nsix,6\n", "list:2: a comma here"},
                                    {"10^2,100\n10^3,1,000\n2^3,8\n", "list:2: a comma here"},
                                    {"1/2,0,5\n5/4,1,25\n", "list:1: a comma here"}});
  expect_refusals(ListKind::words, {{"0,5, 1,25, 7\n", "part of a number"}});
  expect_readings(ListKind::pairs, {{"3×4,2×6,12\n2×8,4×4,16\n", "3×4/2×6/12¦2×8/4×4/16"},
                                    {"a1,0,5\nb,6\n", "a1/0/5¦b/6", {.separator = ","}}});
  expect_readings(ListKind::words, {{"1,2,3,4\n", "1¦2¦3¦4"}});
}

TEST(ListReading, DebrisIsRefused) {
  expect_refusals(ListKind::words,
                  {{"jug\n#REF!\noven\n", "list:2: \"#REF!\" may be a spreadsheet's"},
                   {"[\n\"jug\",\n\"oven\"\n]\n", "list:1: the list is in brackets"},
                   {"[\"jug\", \"oven\", \"bowl\"]\n", "in brackets"}});
  expect_refusals(ListKind::pairs, {{"jug;Krug\ntree;#N/A\n", "list:2: \"#N/A\""},
                                    {"a\tb\n\"house\tHaus\ntree\"\tBaum\nc\td\n", "stray quote"},
                                    {"a;b\nhouse;\"Haus\ntree;Baum\"\nc;d\n", "stray quote"},
                                    {"a\tb\nthe \"x\tHaus\ntree\"\tBaum\nc\td\n", "list:2: "}});
  expect_readings(ListKind::words, {{"[a]\n[e]\n[i]\n", "[a]¦[e]¦[i]"}});
  expect_readings(ListKind::pairs, {{"a;\"b\nc\"\nd;e\n", "a/b\nc¦d/e"},
                                    {"a;b;#N/A\nc;d;e\n", "a/b¦c/d", {.columns = "1,2"}}});
}

TEST(ListReading, TheBulletsOfAWordProcessorAreNoCells) {
  expect_readings(ListKind::words, {{"\uf0b7\tjug\no\toven\n\uf0a7\tbowl\n", "jug¦oven¦bowl"},
                                    {"o\tjug\no\toven\n", "jug¦oven"}});
  expect_readings(ListKind::pairs, {{"n\tnut\no\towl\np\tpig\n", "n/nut¦o/owl¦p/pig"}});
  expect_refusals(ListKind::words, {{"☐\tjug\n☐\toven\n☐\tbowl\n", "2` prints one column"}});
}

TEST(ListReading, EachDoubtCanBeSettledByChangingTheText) {
  const SparseFrontEnd front_end;
  struct Change {
    ListKind kind;
    std::string before, advice, after;
  };
  using enum ListKind;
  for (const Change& change : std::vector<Change>{
           {words, "Word\njug\n", "{word}", "Word {word}\njug\n"},
           {words, "# hot\njug\n", "{word}", "# hot {word}\njug\n"},
           {words, "- jug\n- oven\n\nfun\n", "{word}", "- jug\n- oven\n\nfun {word}\n"},
           {words, "a b c d e f g\n", "{word}", "a b c d e f g {word}\n"},
           {words, "jug\n#REF!\n", "{word}", "jug\n#REF! {word}\n"},
           {words, "[\n+\n]\n", "{word}", "[ {word}\n+\n]\n"},
           {words, "Re: a, b, c\n", "line of its own", "Re: a\nb\nc\n"},
           {words, "A, B\nC, D\nE, F\n", "double quotes", "\"A, B\"\n\"C, D\"\n\"E, F\"\n"},
           {pairs, "English;Welsh\na;b\n", "{word}", "English;Welsh {word}\na;b\n"},
           {pairs, "a;b\nc;d;e f\ng;h\n", "{word}", "a;b\nc;d;e f {word}\ng;h\n"},
           {pairs, "a;b\nc;\"d;\ne\"\n", "{word}", "a;b\nc;\"d;\ne {word}\"\n"},
           {pairs, "1;a;b\n2;c;d\n3;e;f\n", "to the end", "a;b;1\nc;d;2\ne;f;3\n"},
           {pairs, "a - b, c\nd - e, f\n", "semicolon", "a; b, c\nd; e, f\n"},
           {pairs, "a,1\nb,0,5\n", "double quotes", "a,1\nb,\"0,5\"\n"},
           {pairs, "a,1\nb,0,5\n", "space after", "a,1\nb, 0, 5\n"}}) {
    SCOPED_TRACE(change.before);
    std::vector<Message> warnings;
    const auto read = [&](const std::string& text) {
      return read_list({.text = text}, change.kind, warnings);
    };
    // Advice on an option that has no name would start with a second space.
    EXPECT_THAT([&] { read(change.before); },
                testing::ThrowsMessage<Error>(
                    testing::AllOf(HasSubstr(change.advice), testing::Not(HasSubstr(";  ")))));
    EXPECT_NO_THROW(read(change.after));
  }
}

TEST(ListReading, ARefusalKnowsItsLine) {
  for (const char* text :
       {"jug\noven\nbowl {zoom 99}\n", "jug\noven\njug\n", "jug\noven\n#REF!\n"}) {
    std::vector<DeckSymbol> symbols;
    std::vector<Message> warnings;
    const auto read = [&] { add_words({"list", text}, symbols, warnings); };
    EXPECT_THAT(read, testing::Throws<Error>(testing::Property(&Error::line, 3))) << text;
  }
}

TEST(ListReading, ValuesFromAProgramAreExact) {
  std::vector<Message> warnings;
  const TypedList list{.text = "Word\n1. a, b\n- *c*\n# d\n---\n", .is_exact = true};
  std::vector<std::string> words;
  for (const ListRow& row : read_list(list, ListKind::words, warnings).rows)
    words.push_back(row.cells.at(0));
  EXPECT_THAT(words, testing::ElementsAre("Word", "1. a, b", "- *c*", "# d", "---"));
  EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST(ListReading, NamesMayBeForPicturesThatAreNumbered) {
  expect_readings(
      ListKind::names,
      {{"1;Oma;{red}\n2;Opa;{red}\n3;Mia;{red}\n", "1/Oma/{red}¦2/Opa/{red}¦3/Mia/{red}"},
       {"- cat: *die Katze*\n- owl: die Eule\n", "cat/die Katze¦owl/die Eule"},
       {"\"Adler, Mia\",5a,IMG_1\n", "IMG_1/Adler, Mia", {.columns = "3,1"}}});
}

}  // namespace
}  // namespace fano::detail::cards
