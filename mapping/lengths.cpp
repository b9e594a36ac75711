#include "mapping/lengths.h"

#include <fmt/format.h>

#include <algorithm>

#include "mapping/bounds.h"
#include "mapping/forms/object_crossing.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/forms/scalar_types.h"
#include "mapping/forms/text_types.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

bool isCount(const Type& type) {
  const Type& value = type.target();
  return value.is(Type::Kind::Integer) && value.size > 1 && scalarOf(value) && !codeUnitOf(value);
}

bool isArray(const Type& type) {
  const Type& target = type.target();
  // A count beside `char***` is that of the list behind it.
  const bool isListByAddress =
      target.is(Type::Kind::Pointer) && target.inner->is(Type::Kind::Pointer);
  return type.is(Type::Kind::Pointer) && !target.is(Type::Kind::Function) && !isListByAddress &&
         (!target.is(Type::Kind::Record) || isPlain(*target.record));
}

/// One that C++ writes to.
bool isByteBuffer(const Type& type) {
  const Type& element = type.target();
  return type.is(Type::Kind::Pointer) && !element.isConst &&
         (element.is(Type::Kind::Void) || (element.is(Type::Kind::Integer) && element.size == 1));
}

bool isContext(const Parameter& parameter) {
  return parameter.type->target().is(Type::Kind::Void) &&
         hasWord(parameter.name, {"arg", "context", "ctx", "handle", "opaque", "user", "userdata"});
}

bool isLengthWord(const std::string& word) {
  static const std::set<std::string> words{
      "argc",  "bytes",  "cb",     "cch",  "chars", "cnt",    "count",    "elems",   "l",
      "len",   "length", "n",      "nb",   "nbyte", "nbytes", "nchars",   "nelem",   "nitems",
      "nmemb", "num",    "number", "size", "sz",    "byte",   "capacity", "elements"};
  return words.contains(word) || word.ends_with("len") || word.ends_with("size");
}

/// What a length's name says besides that it is one: `numPoints` gives `points`.
std::vector<std::string> subjectOf(const std::string& name) {
  static const std::set<std::string> fillers{"max", "of",     "in",   "the", "p",     "i",    "u",
                                             "buf", "buffer", "data", "str", "array", "total"};
  std::vector<std::string> words = wordsOf(name);
  std::erase_if(words, [](const std::string& w) { return isLengthWord(w) || fillers.contains(w); });
  return words;
}

bool namesLength(const Parameter& parameter) {
  const std::vector<std::string> words = wordsOf(parameter.name);
  // `numLines` counts, but `lineNum` does not.
  const bool isOrdinal = words.size() > 1 && hasWord(words.back(), {"num", "number"}) &&
                         !hasWord(parameter.name, {"max"});
  return isCount(*parameter.type) && !isOrdinal && std::ranges::any_of(words, isLengthWord);
}

/// `vertexCount` speaks of `vertices`, and `srcLen` of `src`.
bool speaksOf(const Parameter& length, const Parameter& array) {
  constexpr size_t kStem = 4;
  return std::ranges::any_of(subjectOf(length.name), [&](const std::string& subject) {
    return std::ranges::any_of(wordsOf(array.name), [&](const std::string& word) {
      return word.substr(0, kStem) == subject.substr(0, kStem) || word == subject + 's';
    });
  });
}

/// Text often stands beside a number that is not its length, as in `Font(name, size)`.
bool measuresText(const Parameter& length, const Parameter& text, const std::string& function) {
  const bool isSizeT = length.type->size == sizeof(size_t) && !length.type->isSigned;
  if (length.name.empty()) {
    return isSizeT || hasWord(function, {"text", "text16", "blob", "bytes", "write", "append"});
  }
  if (!subjectOf(length.name).empty()) return false;
  if (hasWord(length.name, {"len", "length", "nbyte", "nbytes", "byte"})) return true;
  if (length.name == "n" && text.name == "c") return true;
  if (hasWord(text.name, {"path", "file", "filename", "format", "fmt", "label", "title", "url"})) {
    return false;
  }
  return isSizeT
             ? !hasWord(text.name, {"name"})
             : text.name.empty() || hasWord(text.name, {"buf", "buffer", "bytes", "chars", "d",
                                                        "data", "in", "input", "p", "ptr", "s",
                                                        "source", "src", "str", "string", "text"});
}

/// Whether the number next to a pointer is its length.
bool measures(const Parameter& length, const Parameter& array, const std::string& function) {
  if (!isArray(*array.type) || !isCount(*length.type)) return false;
  if (namesLength(length) && speaksOf(length, array)) return true;
  if (length.name == "items" || length.name == "frames" || length.name == "samples") {
    return array.type->inner->isNumber() && hasWord(array.name, {"buf", "buffer", "data", "ptr"});
  }
  if (!length.name.empty() && !namesLength(length)) return false;
  const Type& element = *array.type->inner;
  // As in read(buffer, &size), where the size goes in as well as out.
  if (length.type->isIndirect()) {
    return !length.name.empty() && subjectOf(length.name).empty() && isByteBuffer(*array.type);
  }
  if (textCharacterOf(*array.type) != nullptr) return measuresText(length, array, function);
  if (isContext(array) || hasWord(function, {"realloc", "realloc64", "reallocate"})) return false;
  if (element.is(Type::Kind::Record)) {
    // Most often it is the object that a C function works on.
    return !length.name.empty() && subjectOf(length.name).empty() &&
           hasWord(length.name, {"count", "n", "num"}) &&
           (element.isConst || array.name.ends_with('s') || hasWord(array.name, {"out", "array"}));
  }
  if (length.name.empty()) return !length.type->isSigned || element.size <= 1;
  // A size that speaks of something else, such as `pageSize`, is not this array's.
  return subjectOf(length.name).empty() || (element.isNumber() && !hasWord(length.name, {"size"}));
}

/// In `add(a, b, out, n)` one length serves them all; in `sum(result, values, n)` it does not.
bool sharesLength(const Parameter& array, const Parameter& measured) {
  return array.type->is(Type::Kind::Pointer) && textCharacterOf(*array.type) == nullptr &&
         array.type->inner->unqualified == measured.type->inner->unqualified &&
         (array.type->inner->isNumber() || array.type->inner->is(Type::Kind::Void)) &&
         (array.name.size() == 1 ||
          hasWord(array.name, {"dest", "dst", "from", "in", "input", "left", "lhs", "out", "output",
                               "rhs", "right", "source", "src", "to"}));
}

class Guess {
 public:
  explicit Guess(const Operation& operation)
      : parameters_(&operation.parameters), function_(operation.name) {}

  [[nodiscard]] std::optional<Lengths::Link> linkFor(size_t length, const Lengths& found) const {
    const std::vector<Parameter>& parameters = *parameters_;
    Lengths::Link link{length};
    for (size_t i = 0; i < parameters.size(); ++i) {
      if (i != length && isArray(*parameters[i].type) && namesLength(parameters[length]) &&
          speaksOf(parameters[length], parameters[i]) && !namesLength(parameters[i])) {
        link.arrays.push_back(i);
      }
    }
    if (link.arrays.empty()) addRun(link, -1, found);
    const bool leads = length == 0 || parameters[length].name == "argc";
    const bool precedesBuffer = parameters[length].name.empty() && parameters.size() > 1 &&
                                length == 0 && isByteBuffer(*parameters[1].type) &&
                                codeUnitOf(*parameters[1].type->inner);
    if (link.arrays.empty() && leads && (namesLength(parameters[length]) || precedesBuffer)) {
      addRun(link, 1, found);
    }
    if (link.arrays.empty()) return std::nullopt;
    // As in fread(buffer, size, count).
    const size_t next = length + 1;
    if (next < parameters.size() && hasWord(parameters[length].name, {"size"}) &&
        parameters[link.arrays[0]].type->inner->size <= 1 && !parameters[next].type->isIndirect() &&
        namesLength(parameters[next]) &&
        hasWord(parameters[next].name, {"count", "n", "nitems", "nmemb"})) {
      link.times = next;
    }
    return link;
  }

 private:
  void addRun(Lengths::Link& link, int step, const Lengths& found) const {
    const std::vector<Parameter>& parameters = *parameters_;
    const Parameter& length = parameters[link.length];
    const size_t first = link.length + step;
    if (first >= parameters.size() || found.counts(first) ||
        !measures(length, parameters[first], function_)) {
      return;
    }
    link.arrays.push_back(first);
    for (size_t i = first + step;
         i < parameters.size() && subjectOf(length.name).empty() && !found.counts(i) &&
         sharesLength(parameters[i], parameters[first]);
         i += step) {
      link.arrays.push_back(i);
    }
  }

  const std::vector<Parameter>* parameters_;
  std::string function_;
};

bool isRange(const Parameter& begin, const Parameter& end) {
  return begin.type == end.type && begin.type->is(Type::Kind::Pointer) &&
         (end.name == "e" || hasWord(end.name, {"end", "last", "finish"})) &&
         (begin.name == "b" || hasWord(begin.name, {"begin", "beg", "first", "start"}) ||
          end.name == "end" || hasWord(end.name, {lowerCase(begin.name)})) &&
         !hasWord(end.name, {"name", "tag", "key"});
}

/// The Java name of the class's accessor or field with one of these names.
std::string sizeMember(const Record& record, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    for (const Record* owner : Hierarchy::ancestors(record)) {
      const auto fits = [&](const Declaration* member, const Type* type) {
        return lowerCase(member->name) == lowerCase(name) && member->access == Access::Public &&
               !member->skip && type->is(Type::Kind::Integer);
      };
      for (const Function* method : owner->functions) {
        if (method->parameters.empty() && fits(method, method->result)) return method->name;
      }
      for (const Field* field : owner->fields) {
        if (fits(field, field->type)) return field->name;
      }
    }
  }
  return "";
}

std::string guessedSizeMember(const Operation& operation) {
  if (operation.receiver == nullptr || !operation.parameters.empty()) return "";
  const Record& owner = *operation.receiver->inner->record;
  const Type& result = *operation.result;
  if (result.is(Type::Kind::Array) && result.length.value_or(0) == 0) {
    return sizeMember(owner, {"count", "length", "len", "size", "n", "num"});
  }
  const bool isText = result.is(Type::Kind::Pointer) && textCharacterOf(result) != nullptr;
  if (!isText || !givesContents(operation)) return "";
  // The size of a buffer is as a rule its capacity.
  return hasWord(operation.name, {"buffer"})
             ? sizeMember(owner, {"length", "len"})
             : sizeMember(owner, {"size", "length", "len", "getSize"});
}

/// As in `const char* text(int index, size_t* length)`, where nothing else could be measured.
std::optional<size_t> outLengthOf(const Operation& operation) {
  if (!operation.result->is(Type::Kind::Pointer) || textCharacterOf(*operation.result) == nullptr) {
    return std::nullopt;
  }
  std::optional<size_t> found;
  for (size_t i = 0; i < operation.parameters.size(); ++i) {
    const Parameter& parameter = operation.parameters[i];
    const Type& target = parameter.type->target();
    if (!parameter.type->isIndirect() || target.is(Type::Kind::Record)) continue;
    if (found || target.isConst || !isCount(target) || !subjectOf(parameter.name).empty() ||
        !hasWord(parameter.name, {"l", "len", "length"})) {
      return std::nullopt;
    }
    found = i;
  }
  return found;
}

std::optional<size_t> indexOf(const Operation& operation, const std::string& name) {
  const size_t first = operation.isReceiverAParameter ? 2 : 1;
  for (size_t i = 0; i < operation.parameters.size(); ++i) {
    if (name == operation.parameters[i].name || name == std::to_string(i + first)) return i;
  }
  return std::nullopt;
}

void applyResultRule(const Rule& rule, const std::string& length, const Operation& operation,
                     Lengths& lengths) {
  lengths.ofResult.clear();
  lengths.resultParameter.reset();
  if (length.empty() || operation.kind == Operation::Kind::Write) return;
  const std::string member =
      operation.receiver == nullptr ? "" : sizeMember(*operation.receiver->inner->record, {length});
  if (length.size() < 19 && length.find_first_not_of("0123456789") == std::string::npos) {
    lengths.ofResult = element("value", fmt::format("{}L", std::stoll(length)));
  } else if (const auto parameter = indexOf(operation, length)) {
    lengths.resultParameter = parameter;
  } else if (!member.empty()) {
    lengths.ofResult = textElement("method", member);
  } else {
    throw UserError(fmt::format(
        "{}:{}: the length \"{}\" is not a number, nor an integer parameter or member of {}",
        rule.position.file, rule.position.line, length, operation.declaration->qualifiedName));
  }
}

void applyRule(const Rule& rule, const Operation& operation, Lengths& lengths) {
  for (const auto& [arrayName, length] : rule.lengths) {
    if (arrayName == "result" || arrayName == "this") {
      applyResultRule(rule, length, operation, lengths);
      continue;
    }
    const std::optional<size_t> array = indexOf(operation, arrayName);
    if (!array) continue;
    for (Lengths::Link& link : lengths.links) std::erase(link.arrays, *array);
    lengths.ends.erase(*array + 1);
    if (length.empty()) continue;
    const std::optional<size_t> index = indexOf(operation, length);
    if (!index || !isCount(*operation.parameters[*index].type)) {
      throw UserError(fmt::format("{}:{}: the length \"{}\" is not an integer parameter of {}",
                                  rule.position.file, rule.position.line, length,
                                  operation.declaration->signature));
    }
    auto link = std::ranges::find(lengths.links, *index, &Lengths::Link::length);
    if (link == lengths.links.end()) link = lengths.links.insert(link, {*index});
    link->arrays.push_back(*array);
  }
  std::erase_if(lengths.links, [](const Lengths::Link& link) { return link.arrays.empty(); });
}

}  // namespace

bool Lengths::counts(size_t parameter) const {
  return std::ranges::any_of(links, [&](const Link& link) {
    return std::ranges::find(link.arrays, parameter) != link.arrays.end();
  });
}

Lengths lengthsOf(PlanBuilder& builder, const Operation& operation) {
  Lengths lengths;
  if (operation.declaration == nullptr) return lengths;
  const std::vector<Parameter>& parameters = operation.parameters;
  const Guess guess(operation);
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (i > 0 && isRange(parameters[i - 1], parameters[i])) {
      lengths.ends.insert(i);
    } else if (const auto link =
                   isCount(*parameters[i].type) ? guess.linkFor(i, lengths) : std::nullopt) {
      lengths.links.push_back(*link);
    }
  }
  lengths.ofResult = textElement("method", guessedSizeMember(operation));
  lengths.resultParameter = outLengthOf(operation);
  applyRule(builder.inputs.rules.of(operation.declaration), operation, lengths);
  return lengths;
}

}  // namespace cxxtract
