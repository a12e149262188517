// Stored lines are read as they stream past, since a run may have millions and wants few of their
// values.
#include "fano/jobs/batch/detail/folder.hpp"
#include "fano/jobs/batch/detail/plan.hpp"
#include "fano/jobs/json/json.hpp"

namespace fano::detail::batch {
namespace {

// Keeps the dotted path of the current value. `starts_` has, for each open object, the place in the
// path where its key begins. The members are those that Json::sax_parse calls, and false from one
// of them ends the parse.
class FieldVisitor {
 public:
  FieldVisitor(const FieldVisit& visit, const std::string& file) : visit_(&visit), file_(&file) {}

  static bool null() { return true; }
  bool boolean(bool value) { return take(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return take(std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return take(std::to_string(value)); }
  bool number_float(double /*value*/, const std::string& text) { return take(text); }
  bool string(std::string& value) { return take(value); }
  static bool binary(Json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) {
    if (!starts_.empty()) path_ += '.';
    starts_.push_back(path_.size());
    return true;
  }
  bool key(const std::string& name) {
    path_.replace(starts_.back(), path_.npos, name);
    return true;
  }
  bool end_object() {
    starts_.pop_back();
    return true;
  }
  bool start_array(std::size_t /*size*/) { return ++arrays_ > 0 && !starts_.empty(); }
  bool end_array() { return arrays_-- > 0; }
  static bool parse_error(std::size_t /*place*/, const std::string& /*token*/,
                          const std::exception& /*error*/) {
    return false;
  }

 private:
  bool take(std::string value) {
    if (arrays_ == 0 && path_ == "format" && text::as_number(value) > format_version)
      refuse_input(*file_, 0,
                   fmt::format("is of format {}, from a later fano; this one reads format {}",
                               value, format_version));
    if (arrays_ == 0 && !starts_.empty()) (*visit_)(path_, value);
    return !starts_.empty();
  }

  const FieldVisit* visit_;
  const std::string* file_;
  std::string path_;
  std::vector<std::size_t> starts_;
  std::size_t arrays_ = 0;
};

}  // namespace

bool visit_json(std::string_view text, const FieldVisit& visit, const std::string& file) {
  FieldVisitor walker(visit, file);
  return Json::sax_parse(text, &walker);
}

}  // namespace fano::detail::batch
