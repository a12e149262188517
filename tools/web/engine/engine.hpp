// The library as the page's workers call it. Each call takes JSON and returns JSON, whose types are
// in shared/calls.ts, and may ask the browser questions in the same way. Bytes stay on the
// browser's side until they are fetched by their handle.
#pragma once

#include "fano/formats/documents/documents.hpp"
#include "fano/jobs/cards/cards.hpp"

namespace fano::web {

using namespace detail;
using namespace detail::cards;

Json ask_browser(std::string_view question, Json details);
[[nodiscard]] std::string bytes_at(const Json& handle);
/// Fills the image from what a canvas gave.
void copy_pixels(const Json& handle, const symbols::Image& image);

/// A file that was dropped or typed.
struct GivenFile {
  explicit GivenFile(const Json& file)
      : bytes(bytes_at(file.at("bytes"))), input(text::Input::of_text(file.at("name"), bytes)) {}
  GivenFile(const GivenFile&) = delete;
  GivenFile& operator=(const GivenFile&) = delete;

  std::string bytes;
  text::Input input;
};

/// Enumerations come as their numbers.
[[nodiscard]] ReadOptions read_options_of(const Json& reading);
/// Null if there are no rows.
[[nodiscard]] Json table_json(const FirstRows& first);
[[nodiscard]] Json problem_json(const Error& error);

template <typename Value>
void take_if_given(const Json& json, const char* key, std::optional<Value>& target) {
  if (json.contains(key)) target = json[key].get<Value>();
}

// In the page's projects, the "bytes" of a picture are only the path by which the page knows it.

[[nodiscard]] Project project_of(const Json& draft);
[[nodiscard]] Json draft_of(const Project& project);
[[nodiscard]] Json form_json(const Form& form);

/// What stands in for the pictures that have these indices.
using StandIns = std::map<std::size_t, sheets::Marks>;

[[nodiscard]] Json marks_json(const sheets::Marks& marks, const StandIns& stand_ins = {});
[[nodiscard]] Json page_json(const sheets::Page& page, const StandIns& stand_ins = {});
[[nodiscard]] Json pages_json(std::span<const sheets::Page> pages, const StandIns& stand_ins = {});
/// As SVG writes a path.
[[nodiscard]] std::string path_of(std::span<const words::Spot> spots, bool is_closed);
[[nodiscard]] std::string path_of(const words::Rectangle& area, double corner_radius = 0);
[[nodiscard]] words::TextExtent measure_in_browser(std::string_view text,
                                                   const words::TextStyle& style);

/// Each as a box in pixels. `weights` and `manifest` are the network's files.
[[nodiscard]] std::vector<words::Rectangle> find_faces(const symbols::Image& photo,
                                                       std::string_view weights,
                                                       const Json& manifest);

/// The calls, by the files that define them.
namespace call {

// drafts.cpp
Json built_in(const Json& request);
Json plan(const Json& request);
Json add_list(const Json& request);
Json named_deck(const Json& request);
Json read_project(const Json& request);
Json write_project(const Json& request);

// pictures.cpp
Json content(const Json& request);
Json cutout(const Json& request);
Json faces(const Json& request);
Json stored_pixels(const Json& request);
Json stored_form(const Json& request);
Json bare_svg(const Json& request);
Json resolution_chunk(const Json& request);

// open_deck.cpp
Json open(const Json& request);
Json lay_out(const Json& request);
Json back(const Json& request);
Json pages(const Json& request);
Json test_pages(const Json& request);

// photos.cpp
Json add_photo(const Json& request);
Json read_photos(const Json& request);
Json cut_outs(const Json& request);

// checking.cpp
Json text_of(const Json& request);
Json cards_of(const Json& request);
Json cards_as_text(const Json& request);
Json check(const Json& request);
Json lost_cards(const Json& request);

// groups.cpp
Json groups(const Json& request);
Json group_pages(const Json& request);

}  // namespace call
}  // namespace fano::web
