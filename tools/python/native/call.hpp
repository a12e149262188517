// A call of a verb, with nothing of Python in it, so that it runs without the GIL. There is no code
// here for any one verb: keywords are looked up in its table of fields.
#pragma once

#include <map>
#include <memory>
#include <variant>

#include "fano/jobs/verbs/verbs.hpp"

namespace fano::python {

using namespace detail::fields;
using namespace detail::verbs;

/// The package names its points and blocks after it is made, so it is not constant.
using Handle = std::shared_ptr<LabelledDesign>;

/// Whole numbers of 4 or 8 bytes, with a row for each block. The caller keeps them alive.
struct Array {
  const void* numbers;
  std::size_t rows, columns, item_size;
};

/// The arguments of a call, by their keywords. A bool sets a flag, or stands for "yes" or "no".
using Given = std::map<std::string, std::variant<bool, std::vector<std::string>, Source>>;

struct Request {
  std::string verb;
  std::vector<Source> inputs;
  Given given;
};

struct Answer {
  Status status = Status::yes;
  /// `written` is what the output "-" was given.
  std::string json{}, text{}, written{};
  std::vector<std::string> warnings{};
  std::vector<Handle> designs{};
};

/// A keyword that the verb does not take.
struct UnknownKeyword : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

/// `on_class` is for a search, and is called from any thread. A number of threads in `execution`
/// overrides the request's.
[[nodiscard]] Answer answer_to(const Request& request, const Execution& execution,
                               const std::function<void(Handle)>& on_class = {});

/// The keyword for a flag: "--time-limit" gives "time_limit". A word that Python reserves, such as
/// "lambda", gets an underscore at its end.
[[nodiscard]] std::string keyword_of(std::string key);

/// The design whose points are the array's numbers from the least to the greatest. Returns null if
/// the array is empty, or unless those are from 0 to 2^31 - 1 and all occur.
[[nodiscard]] Handle design_from(const Array& array, const Execution& execution);

/// Tells the library to name keywords in its messages.
void name_keywords_in_messages();

inline Handle handle_of(LabelledDesign design) {
  return std::make_shared<LabelledDesign>(std::move(design));
}

}  // namespace fano::python
