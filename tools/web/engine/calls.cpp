// The boundary between WebAssembly and JavaScript.
#include "fano/core/messages/messages.hpp"

#include "engine.hpp"

extern "C" {
int browser_ask(const char* text, std::size_t size);
std::size_t browser_size(int handle);
void browser_copy(int handle, void* target);
/// The answer ends in a zero byte, and lasts until the next call.
const char* fano_call(int handle);
}

namespace fano::web {
namespace {

std::string control_for(std::string_view member, std::string_view value) {
  // The page has a choice where the command has two flags, and names a separator by its word.
  if (member == "transpose") value = "yes";
  if (member == "no_transpose") std::tie(member, value) = std::pair("transpose", "no");
  if (member == "separator" && value == ",") value = "comma";
  return ask_browser("option", object({{"member", member}, {"value", value}}));
}

// The page has no commands, so advice to run one is left out.
std::string no_command(std::string_view /*words*/, std::string_view /*arguments*/) { return ""; }

// Nothing is kept, since the language can change between calls.
std::string pattern_for(std::string_view key) {
  return ask_browser("translate", object({{"key", key}}));
}

Json refusal(const Message& message) { return object({{"error", to_text(message)}}); }

Json answer_to(const Json& message) {
  static const std::map<std::string, Json (*)(const Json&)> calls{
      {"built_in", call::built_in},
      {"plan", call::plan},
      {"add_list", call::add_list},
      {"named_deck", call::named_deck},
      {"read_project", call::read_project},
      {"write_project", call::write_project},
      {"content", call::content},
      {"cutout", call::cutout},
      {"faces", call::faces},
      {"stored_pixels", call::stored_pixels},
      {"stored_form", call::stored_form},
      {"bare_svg", call::bare_svg},
      {"resolution_chunk", call::resolution_chunk},
      {"open", call::open},
      {"lay_out", call::lay_out},
      {"back", call::back},
      {"pages", call::pages},
      {"test_pages", call::test_pages},
      {"add_photo", call::add_photo},
      {"read_photos", call::read_photos},
      {"cut_outs", call::cut_outs},
      {"text_of", call::text_of},
      {"cards_of", call::cards_of},
      {"cards_as_text", call::cards_as_text},
      {"check", call::check},
      {"lost_cards", call::lost_cards},
      {"groups", call::groups},
      {"group_pages", call::group_pages}};
  set_front_end({control_for, no_command, pattern_for});
  try {
    return object({{"answer", calls.at(message.at("call"))(message.at("request"))}});
  } catch (const std::bad_alloc&) {
    return refusal("there is not enough memory for this in a browser; the command has more");
  } catch (const Error& error) {
    return refusal(error.message());
  } catch (const std::exception& error) {
    return refusal(
        {"{what}; this is a bug in fano, so please report it", std::string(error.what())});
  }
}

}  // namespace

Json ask_browser(std::string_view question, Json details) {
  details["question"] = question;
  const std::string text = json_line(details);
  return Json::parse(bytes_at(browser_ask(text.data(), text.size())));
}

std::string bytes_at(const Json& handle) {
  std::string bytes(browser_size(handle), '\0');
  browser_copy(handle, bytes.data());
  return bytes;
}

void copy_pixels(const Json& handle, const symbols::Image& image) {
  if (browser_size(handle) != image.all().size_bytes()) fail_own_check("an image has another size");
  browser_copy(handle, image.all().data());
  for (std::uint32_t& pixel : image.all()) {
    const std::uint32_t alpha = pixel >> 24;
    const auto dimmed = [&](int shift) { return ((pixel >> shift & 255) * alpha + 127) / 255; };
    pixel = alpha << 24 | dimmed(0) << 16 | dimmed(8) << 8 | dimmed(16);
  }
}

}  // namespace fano::web

const char* fano_call(int handle) {
  using namespace fano::web;
  static std::string answer;
  answer = json_line(answer_to(Json::parse(bytes_at(handle), nullptr, false)));
  return answer.c_str();
}
