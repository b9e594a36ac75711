#include "contracts/lengths/counts.h"

#include <algorithm>

#include "contracts/words/guess.h"
#include "contracts/words/length_words.h"
#include "model/text.h"
#include "model/type_queries.h"

namespace cxxtract {
namespace {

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
  return parameter.type->target().is(Type::Kind::Void) && hasWord(parameter.name, words::kContexts);
}

bool isLengthWord(const std::string& word) {
  return isOneOf(word, words::kLengths) ||
         std::ranges::any_of(words::kLengthSuffixes,
                             [&](std::string_view suffix) { return word.ends_with(suffix); });
}

/// What a length's name says besides that it is one: `numPoints` gives `points`.
std::vector<std::string> subjectOf(const Parameter& length) {
  std::vector<std::string> subject = wordsWithout(length.name, words::kLengthFillers);
  std::erase_if(subject, isLengthWord);
  return subject;
}

bool namesLength(const Parameter& parameter) {
  const std::vector<std::string> all = wordsOf(parameter.name);
  // `numLines` counts, but `lineNum` does not.
  const bool isOrdinal = all.size() > 1 && isOneOf(all.back(), words::kOrdinals) &&
                         !hasWord(parameter.name, words::kLimits);
  return isCount(*parameter.type) && !isOrdinal && std::ranges::any_of(all, isLengthWord);
}

/// `vertexCount` speaks of `vertices`, and `srcLen` of `src`.
bool speaksOf(const Parameter& length, const Parameter& array) {
  return namesLength(length) && std::ranges::any_of(subjectOf(length), [&](const auto& subject) {
           return std::ranges::any_of(wordsOf(array.name),
                                      [&](const auto& word) { return haveOneStem(subject, word); });
         });
}

bool isBareCount(const Parameter& length) {
  const std::vector<std::string> said = wordsOf(length.name);
  return said.size() == 1 && isOneOf(said[0], words::kBareCounts);
}

/// As `p`, `__s` and `s1` are, or one with no name.
bool isTerse(const Parameter& pointer) {
  return std::ranges::count_if(lowerCase(pointer.name), isLowerCase) <= 1;
}

/// A bare `n` counts `points` or a `Range* range`, but beside any other struct it may be an index.
bool mayBeManyStructs(const Parameter& length, const Parameter& array) {
  if (array.name.ends_with('s') || hasWord(array.name, words::kStructArrays)) return true;
  const Type& element = *array.type->inner;
  return element.isConst &&
         (!isBareCount(length) || isTerse(array) || hasWord(array.name, words::kOperandArrays) ||
          hasWord(array.name, words::kData) ||
          hasWord(element.record->name, {lowerCase(array.name)}));
}

/// Text often stands beside a number that is not its length, as in `Font(name, size)`.
bool measuresText(const Parameter& length, const Parameter& text, std::string_view function) {
  const bool isSizeT = length.type->size == sizeof(size_t) && !length.type->isSigned;
  if (length.name.empty()) return isSizeT || hasWord(function, words::kTakesSizedText);
  if (!subjectOf(length).empty()) return false;
  if (hasWord(length.name, words::kTextLengths)) return true;
  // A bare `n` counts anything, such as the things that a message is about.
  if (isBareCount(length)) return isTerse(text) || hasWord(text.name, words::kSizedTexts);
  if (hasWord(text.name, words::kTerminatedTexts)) return false;
  return isSizeT ? !hasWord(text.name, words::kNames)
                 : text.name.empty() || hasWord(text.name, words::kSizedTexts);
}

/// Whether the number next to a pointer is its length.
Guess measures(const Parameter& length, const Parameter& array, std::string_view function) {
  if (!isArray(*array.type) || !isCount(*length.type)) return {};
  if (speaksOf(length, array)) return "count-names-pointer";
  if (isBareCount(length) && hasWord(function, words::kCountsPlaces)) return {};
  const Type& element = *array.type->inner;
  if (isOneOf(length.name, words::kSampleCounts)) {
    return guessIf(element.isNumber() && hasWord(array.name, words::kData), "count-of-samples");
  }
  if (!length.name.empty() && !namesLength(length)) return {};
  const bool isBare = !length.name.empty() && subjectOf(length).empty();
  // As in read(buffer, &size).
  if (length.type->isIndirect()) {
    return guessIf(isBare && isByteBuffer(*array.type), "size-in-and-out");
  }
  if (textCharacterOf(*array.type) != nullptr) {
    return guessIf(measuresText(length, array, function), "length-of-text");
  }
  if (isContext(array) || hasWord(function, words::kReallocates)) return {};
  if (element.is(Type::Kind::Record)) {
    // Most often it is the object that a C function works on.
    return guessIf(
        isBare && mayBeManyStructs(length, array) && hasWord(length.name, words::kStructCounts),
        "count-of-structs");
  }
  // A size that speaks of something else, such as `pageSize`, is not this array's.
  const bool fits = length.name.empty()
                        ? !length.type->isSigned || element.size <= 1
                        : isBare || (element.isNumber() && !hasWord(length.name, words::kSizes));
  return guessIf(fits, "count-beside-pointer");
}

/// In `add(a, b, out, n)` one length serves them all; in `sum(result, values, n)` it does not.
bool sharesLength(const Parameter& array, const Parameter& measured) {
  return array.type->is(Type::Kind::Pointer) && textCharacterOf(*array.type) == nullptr &&
         array.type->inner->unqualified == measured.type->inner->unqualified &&
         (array.type->inner->isNumber() || array.type->inner->is(Type::Kind::Void)) &&
         (array.name.size() == 1 || hasWord(array.name, words::kOperandArrays));
}

/// Adds the arrays that stand in a row beside a length, going left or right by `step`.
Guess addRun(const Signature& signature, const DeclaredContract& found, int step,
             LengthLink& link) {
  const std::span<const Parameter> parameters = signature.parameters;
  const Parameter& length = parameters[link.length];
  const size_t first = link.length + step;
  if (first >= parameters.size() || found.isCounted(first)) return {};
  const Guess guess = measures(length, parameters[first], signature.name);
  if (!guess) return {};
  link.arrays.push_back(first);
  for (size_t i = first + step;
       i < parameters.size() && subjectOf(length).empty() && !found.isCounted(i) &&
       sharesLength(parameters[i], parameters[first]);
       i += step) {
    link.arrays.push_back(i);
  }
  return link.arrays.size() > 1 ? "shared-count" : guess;
}

bool mayPrecedeArrays(std::span<const Parameter> parameters, size_t index) {
  const Parameter& length = parameters[index];
  if (namesLength(length)) return index == 0 || isOneOf(length.name, words::kLeadingCounts);
  return length.name.empty() && index == 0 && parameters.size() > 1 &&
         isByteBuffer(*parameters[1].type) && codeUnitOf(*parameters[1].type->inner);
}

/// As in fread(buffer, size, count).
bool isMultiplied(std::span<const Parameter> parameters, const LengthLink& link) {
  const size_t next = link.length + 1;
  return next < parameters.size() && hasWord(parameters[link.length].name, words::kSizes) &&
         parameters[link.arrays[0]].type->inner->size <= 1 &&
         !parameters[next].type->isIndirect() && namesLength(parameters[next]) &&
         hasWord(parameters[next].name, words::kMultipliers);
}

Claim<LengthLink> linkFor(const Signature& signature, size_t length,
                          const DeclaredContract& found) {
  const std::span<const Parameter> parameters = signature.parameters;
  LengthLink link{length};
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (i != length && isArray(*parameters[i].type) &&
        speaksOf(parameters[length], parameters[i]) && !namesLength(parameters[i])) {
      link.arrays.push_back(i);
    }
  }
  Guess guess = link.arrays.empty() ? addRun(signature, found, -1, link) : "count-names-pointer";
  if (!guess && mayPrecedeArrays(parameters, length) && addRun(signature, found, 1, link)) {
    guess = "count-before-pointer";
  }
  if (guess && isMultiplied(parameters, link)) {
    link.times = length + 1;
    guess = "size-times-count";
  }
  return guess.claims(link);
}

bool isRange(const Parameter& begin, const Parameter& end) {
  return begin.type == end.type && begin.type->is(Type::Kind::Pointer) &&
         (isOneOf(end.name, words::kBareEnds) || hasWord(end.name, words::kRangeEnds)) &&
         (isOneOf(begin.name, words::kBareBegins) || hasWord(begin.name, words::kRangeBegins) ||
          isOneOf(end.name, words::kEndsOfAnything) ||
          hasWord(end.name, {lowerCase(begin.name)})) &&
         !hasWord(end.name, words::kNoRangeEnds);
}

/// What works on a range of text has a pointer into it, gives one, or has a size of its own.
bool mayBeTwoTexts(const Signature& signature, const Parameter& end) {
  if (textCharacterOf(*end.type) == nullptr || !isOneOf(end.name, words::kAlsoNames) ||
      signature.result->is(Type::Kind::Pointer)) {
    return false;
  }
  const Record* owner = signature.declaration->parent;
  const auto isSize = [](const Function* method) {
    return isOneOf(method->name, words::kSizeMethods);
  };
  return owner == nullptr || (std::ranges::count(owner->storedTypes, end.type) == 0 &&
                              std::ranges::none_of(owner->functions, isSize));
}

}  // namespace

bool isCount(const Type& type) {
  const Type& value = type.target();
  return value.is(Type::Kind::Integer) && value.size > 1 && isScalar(value) && !codeUnitOf(value);
}

Claim<bool> namesTerminatedLength(const Api& api) {
  const bool fires = std::ranges::any_of(api.variables, [](const Variable& variable) {
    return variable.constant == Constant(std::int64_t{-1}) && variable.origin == Origin::Own &&
           hasWord(variable.name, words::kTerminatedLengths);
  });
  return guessIf(fires, "terminated-length").claims(true);
}

void guessCounts(const Signature& signature, DeclaredContract& contract) {
  const std::span<const Parameter> parameters = signature.parameters;
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (i > 0 && isRange(parameters[i - 1], parameters[i])) {
      contract.rangeEnds.push_back(Guess("range").claims(i));
      if (mayBeTwoTexts(signature, parameters[i]))
        contract.mayBeNoRange = Guess("two-texts").claims(true);
    } else if (isCount(*parameters[i].type)) {
      Claim<LengthLink> link = linkFor(signature, i, contract);
      if (!link.value.arrays.empty()) contract.lengths.push_back(std::move(link));
    }
  }
}

Claim<Extent> outLengthOf(const Signature& signature) {
  const Type& result = *signature.result;
  if (!result.is(Type::Kind::Pointer) || textCharacterOf(result) == nullptr) return {};
  Extent found;
  for (size_t i = 0; i < signature.parameters.size(); ++i) {
    const Parameter& parameter = signature.parameters[i];
    const Type& target = parameter.type->target();
    if (!parameter.type->isIndirect() || target.is(Type::Kind::Record)) continue;
    if (found.isKnown() || target.isConst || !isCount(target) || !subjectOf(parameter).empty() ||
        !hasWord(parameter.name, words::kOutLengths)) {
      return {};
    }
    found.parameters = {i};
  }
  return guessIf(found.isKnown(), "out-length").claims(found);
}

Claim<Extent> outSizeOf(const Signature& signature) {
  const Type& element = *signature.result->inner;
  if (!element.is(Type::Kind::Void) && !(isScalar(element) && element.size == 1)) return {};
  const auto isOfResult = [](const std::string& word) { return isOneOf(word, words::kOfResults); };
  Extent found;
  for (size_t i = 0; i < signature.parameters.size(); ++i) {
    const Parameter& parameter = signature.parameters[i];
    const Type& target = parameter.type->target();
    // The size may be that of a buffer which the caller gives.
    if (i + 1 < signature.parameters.size() && isByteBuffer(*parameter.type) &&
        measures(signature.parameters[i + 1], parameter, signature.name)) {
      return {};
    }
    if (parameter.type->isIndirect() && !target.isConst && namesLength(parameter) &&
        std::ranges::all_of(subjectOf(parameter), isOfResult)) {
      found.parameters.push_back(i);
    }
  }
  return guessIf(found.factors() == 1, "out-size").claims(found);
}

}  // namespace cxxtract
