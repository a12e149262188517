// fano._native: a job for each call of a verb, and the library's errors as Python's.
#include <atomic>

#include "fano/core/messages/messages.hpp"
#include "fano/core/numbers/numbers.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/core/version.hpp"

#include "bindings.hpp"

namespace fano::python {
namespace {

// Work that one thread runs without the GIL, and that another can stop.
class Job {
 public:
  Job(std::string verb, std::vector<Source> inputs, Given given)
      : request_{std::move(verb), std::move(inputs), std::move(given)} {
    for (std::size_t i = 0; i < request_.inputs.size(); ++i) request_.inputs[i].index = i + 1;
  }

  // Makes a design of an array.
  explicit Job(const py::buffer& array) : array_(array.request()) {
    if (array_.ndim != 2 || (array_.itemsize != 4 && array_.itemsize != 8) ||
        PyBuffer_IsContiguous(array_.view(), 'C') == 0)
      throw py::type_error("expected a contiguous table of integers");
  }

  Answer run(const py::object& listener) {
    const Execution execution{.should_stop = [this] { return is_stopped_.load(); }};
    std::function<void(Handle)> on_class;
    if (!listener.is_none()) {
      on_class = [&](const Handle& design) {
        const py::gil_scoped_acquire held;
        listener(design);
      };
    }
    const py::gil_scoped_release released;
    if (array_.ndim == 0) return answer_to(request_, execution, on_class);
    const Array array{array_.ptr, static_cast<std::size_t>(array_.shape[0]),
                      static_cast<std::size_t>(array_.shape[1]),
                      static_cast<std::size_t>(array_.itemsize)};
    return {.designs = {design_from(array, execution)}};
  }

  // Runs the job on this thread and with the GIL, which spares a small job the cost of starting a
  // thread. Returns nothing if the answer is undecided, as when `seconds` have passed.
  std::optional<Answer> run_briefly(double seconds) {
    const auto is_late = [end = detail::deadline_in(seconds)] {
      return std::chrono::steady_clock::now() > end;
    };
    Answer answer = answer_to(request_, {.threads = 1, .should_stop = is_late});
    return answer.status == Status::undecided ? std::nullopt : std::optional(std::move(answer));
  }

  void stop() { is_stopped_ = true; }

 private:
  Request request_;
  py::buffer_info array_;
  std::atomic<bool> is_stopped_ = false;
};

// For each verb, a row for each of its keywords.
py::dict tables() {
  // These are indexed by Slot::Role.
  constexpr std::array roles{"value", "input", "output", "output"};
  py::dict all;
  for (const auto& [name, verb] : verbs_by_name()) {
    Call call(*verb);
    py::list rows;
    for (const Option& field : call.fields()) {
      rows.append(py::make_tuple(keyword_of(field.keys()[0]),
                                 roles.at(static_cast<std::size_t>(field.slot.role)),
                                 field.is_argument(), field.value.starts_with('['), field.repeats(),
                                 field.group == layout_heading, field.help));
    }
    all[py::str(name)] = py::make_tuple(verb->summary, rows);
  }
  return all;
}

PyObject* exception_for(Error::Cause cause) {
  switch (cause) {
    case Error::Cause::write:
      return PyExc_OSError;
    case Error::Cause::closed_pipe:
      return PyExc_BrokenPipeError;
    case Error::Cause::stopped:
      return PyExc_TimeoutError;
    case Error::Cause::internal:
      return PyExc_RuntimeError;
    default:
      return PyExc_ValueError;
  }
}

void translate(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const Error& error) {
    PyErr_SetObject(exception_for(error.cause()), text_of(error.what()).ptr());
  }
}

}  // namespace

void bind_jobs(py::module_& module) {
  py::register_local_exception_translator(translate);
  py::register_local_exception<UnknownKeyword>(
      module, "BadArgument",
      py::make_tuple(py::handle(PyExc_TypeError), py::handle(PyExc_ValueError)));
  // Python's own conversions are quadratic, and refuse long numbers.
  module.def("rebased", [](const std::string& digits, int from, int to) {
    return detail::Big(digits, from).get_str(to);
  });
  py::class_<Answer>(module, "Answer").def("parts", [](const Answer& self) {
    return py::make_tuple(static_cast<int>(self.status), text_of(self.json), text_of(self.text),
                          text_of(self.written), texts_of(self.warnings), self.designs);
  });
  module.def("tables", tables);
  py::class_<Source>(module, "Source")
      .def(py::init<std::string>())
      .def(py::init<std::string, std::string>())
      .def(py::init([](const Handle& design) { return Source(design); }));
  py::class_<Job>(module, "Job")
      .def(py::init<std::string, std::vector<Source>, Given>())
      .def(py::init<const py::buffer&>())
      .def("run", &Job::run)
      .def("run_briefly", &Job::run_briefly)
      .def("stop", &Job::stop);
}

}  // namespace fano::python

PYBIND11_MODULE(_native, module) {
  fano::python::name_keywords_in_messages();
  module.attr("version") = fano::version();
  fano::python::bind_designs(module);
  fano::python::bind_jobs(module);
}
