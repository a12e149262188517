#include "fano/core/message.hpp"

#include <gtest/gtest.h>

#include <map>

#include "fano/core/messages/messages.hpp"

#include "support/front_end.hpp"

namespace fano::detail {
namespace {

TEST(Message, FillsItsNamesInTheOrderInWhichTheyFirstOccur) {
  const Message message("{b} and {a}, but {b} first, in {{braces}}", 2, std::string("one"));
  EXPECT_EQ(to_text(message), "2 and one, but 2 first, in {braces}");
  EXPECT_EQ(to_text(message["a"]), "one");
  EXPECT_TRUE(message["c"].empty());
}

TEST(Message, ChoosesFormsByACount) {
  const auto lost = [](int count) { return to_text({"{count|card} {count|is|are} lost", count}); };
  EXPECT_EQ(lost(0), "0 cards are lost");
  EXPECT_EQ(lost(1), "1 card is lost");
  EXPECT_EQ(lost(11), "11 cards are lost");
}

TEST(Message, IsTranslatedButForTheUsersText) {
  const std::map<std::string_view, std::string> french{
      {"{card} lacks {symbols}", "il manque {symbols} sur {card}"},
      {"{items} and {last}", "{items} et {last}"},
      {"this card", "cette carte"}};
  const Message message("{card} lacks {symbols}", "this card",
                        list_of(verbatim({"this card", "{card}", "owl"})));
  EXPECT_EQ(to_text(message), "this card lacks this card, {card} and owl");
  EXPECT_EQ(to_text(message, [&](std::string_view key) { return french.at(key); }),
            "il manque this card, {card} et owl sur cette carte");
}

TEST(Message, AdviceOnWhatIsNotOfferedIsLeftOut) {
  const auto advised = [] {
    return to_text(clauses({"too large", if_offered({"change {option}", option_name("width")}),
                            if_offered({"change {option}", option_name("paper")}),
                            if_offered({"run {command}", verb_name("repair")}, "mend it")}));
  };
  EXPECT_EQ(advised(), "too large; change `width`; change `paper`; run repair()");
  const SparseFrontEnd front_end;
  EXPECT_EQ(advised(), "too large; change Paper; mend it");
}

TEST(Message, AnErrorSpeaksTheFrontEndsLanguage) {
  const auto error = [] { return error_at(Error::Cause::input, "", 3, "is empty"); };
  EXPECT_STREQ(error().what(), "line 3: is empty");
  EXPECT_EQ(error().line(), 3);
  EXPECT_EQ(Error(Error::Cause::usage, "no {pattern}").line(), 0);
  const SparseFrontEnd front_end([](std::string_view key) {
    return std::string(key == "is empty" ? "est vide" : "ligne {line} : {message}");
  });
  EXPECT_STREQ(error().what(), "ligne 3 : est vide");
  EXPECT_EQ(to_text(error().message(), [](std::string_view key) { return std::string(key); }),
            "line 3: is empty");
  EXPECT_STREQ(Error(Error::Cause::usage, "no {pattern}").what(), "no {pattern}");
}

TEST(Message, ListsReadAsThoseOfStringsDo) {
  for (std::vector<std::string> names; names.size() < 5;
       names.push_back(std::to_string(names.size()))) {
    for (const std::size_t total : {0, 9}) {
      EXPECT_EQ(to_text(list_of(verbatim(names), total)), listed(names, "and", total));
      EXPECT_EQ(to_text(choice_of(verbatim(names), total)), listed(names, "or", total));
    }
  }
  EXPECT_EQ(to_text(Message("a") + Message::joined({"b", "c"}, "; ") + Message() + "d"), "ab; cd");
  EXPECT_EQ(to_text(message_at("", 3, "wrong")), "line 3: wrong");
  EXPECT_EQ(to_text(message_at("deck.csv", 3, "wrong")), "deck.csv:3: wrong");
}

}  // namespace
}  // namespace fano::detail
