#include "contracts/lengths/bounds.h"

#include <algorithm>

#include "contracts/lengths/counts.h"
#include "contracts/words/guess.h"
#include "contracts/words/length_words.h"
#include "model/type_queries.h"

namespace cxxtract {
namespace {

using Words = std::vector<std::string>;

Claim<Extent> countedBy(const Declaration* member, Guess guess) {
  return guessIf(member != nullptr, guess).claims(Extent{.members = {member}});
}

template <class Test>
bool hasMember(const Record& record, Test test) {
  const auto passes = [&](const Declaration* member) { return test(member->name); };
  return std::ranges::any_of(record.functions, passes) ||
         std::ranges::any_of(record.fields, passes);
}

/// Whether a program writes first and states the size afterwards.
bool isSizedLater(const Record& owner) {
  return hasMember(owner, [](const std::string& name) {
    return isOneOf(name, words::kCommits) ||
           (hasWord(name, words::kSetsSizeVerbs) && hasWord(name, words::kSetsSizeNouns));
  });
}

/// A tensor's size() is in elements, whatever its data() points at.
bool countsBytes(const Record& owner) {
  return !hasMember(owner,
                    [](const std::string& name) { return hasWord(name, words::kOfTensors); });
}

/// `mNumVertices` and `vertex_count` count `mVertices`, and a bare `size` counts `data`.
bool counts(const Field& count, const Field& pointer) {
  const Words all = wordsWithout(count.name, words::kMemberPrefixes);
  const Words subject = wordsWithout(count.name, words::kCountFields);
  if (!count.type->is(Type::Kind::Integer) || subject.size() == all.size()) return false;
  const Words named = wordsWithout(pointer.name, words::kPointerPrefixes);
  if (subject.empty()) {
    const auto isPointer = [](const Field* field) { return field->type->is(Type::Kind::Pointer); };
    return isPointer(&pointer) && std::ranges::count_if(pointer.parent->fields, isPointer) == 1 &&
           !named.empty() && (named.back().ends_with('s') || isOneOf(named.back(), words::kData));
  }
  // `itemSize` is that of one of the `items`.
  if (hasWord(count.name, words::kSizes)) return subject == named;
  return std::ranges::equal(subject, named, haveOneStem);
}

Words countsOf(const Field& pointer) {
  Words names;
  for (const Field* field : pointer.parent->fields) {
    if (field->access == Access::Public && counts(*field, pointer)) names.push_back(field->name);
  }
  return names;
}

/// The last field, if that is what is read.
const Field* lastFieldOf(const Signature& signature) {
  const Record* owner = signature.declaration->parent;
  if (owner == nullptr || owner->fields.empty()) return nullptr;
  const Field* last = owner->fields.back();
  const bool isLast = last == signature.declaration && !last->sharesStorage &&
                      (owner->storedTypes.empty() || owner->storedTypes.back() == last->type);
  return isLast ? last : nullptr;
}

/// Before C99, a flexible array member was spelled as an array of one. A size may be in bytes, or
/// that of something else, so it counts only the bytes that come straight after it.
bool countsArrayOfOne(const Declaration* count, const Field& last) {
  const std::vector<const Field*>& fields = last.parent->fields;
  if (std::ranges::count(fields, count) == 0 || hasWord(last.name, words::kPaddings)) return false;
  if (!hasWord(count->name, words::kByteCounts)) return true;
  return last.type->inner->size == 1 && (fields[fields.size() - 2] == count ||
                                         std::ranges::count(countsOf(last), count->name) > 0);
}

Claim<Extent> trailingLengthOf(const Signature& signature, const Counters& counters) {
  const Field* last = lastFieldOf(signature);
  const Declaration* count = last == nullptr ? nullptr : counters.among(signature, countsOf(*last));
  if (count == nullptr) count = counters.among(signature, words::kTrailingArrayCounts);
  const bool isFlexible = signature.result->length.value_or(0) == 0 ||
                          (last != nullptr && countsArrayOfOne(count, *last));
  return countedBy(isFlexible ? count : nullptr, "trailing-array");
}

/// As `data()` and `getBuffer()` do.
bool givesContents(const Signature& signature) {
  const Words said = wordsWithout(signature.name, words::kContentsFillers);
  return signature.receiver != nullptr && signature.parameters.empty() && said.size() == 1 &&
         isOneOf(said[0], words::kContents);
}

bool isPlural(const std::string& name) {
  return name.ends_with('s') &&
         std::ranges::none_of(words::kSingularEndings,
                              [&](std::string_view ending) { return name.ends_with(ending); });
}

}  // namespace

Claim<Extent> declaredLengthOf(const Signature& signature, const Counters& counters) {
  const Type& result = *signature.result;
  if (result.is(Type::Kind::Array) && result.length.value_or(0) <= 1) {
    return trailingLengthOf(signature, counters);
  }
  const bool isText = result.is(Type::Kind::Pointer) && textCharacterOf(result) != nullptr;
  if (!isText || !givesContents(signature)) return {};
  // The size of a buffer is as a rule its capacity.
  const bool isBuffer = hasWord(signature.name, words::kWholeBuffers);
  return countedBy(
      counters.among(signature, isBuffer ? words::kTextBufferSizes : words::kSizeMethods),
      "text-contents");
}

Claim<Extent> bufferLengthOf(const Signature& signature, const Counters& counters) {
  if (!signature.result->is(Type::Kind::Pointer)) return {};
  if (const Field* field = signature.arrayField) {
    return countedBy(counters.among(signature, countsOf(*field)), "counted-field");
  }
  if (!givesContents(signature)) return outSizeOf(signature);
  const Declaration* size = counters.among(signature, words::kSizeMethods);
  const Type& element = *signature.result->inner;
  const bool fits = isScalar(element) || (element.is(Type::Kind::Void) && size != nullptr &&
                                          countsBytes(*signature.receiver->inner->record));
  return countedBy(fits ? size : nullptr, "contents");
}

Claim<Extent> indexBoundOf(const Signature& signature, const Parameter& parameter,
                           const Counters& counters) {
  if (!parameter.isRawIndex || !isScalar(*parameter.type)) return {};
  if (parameter.indexLimit) return {{parameter.indexLimit}, Evidence::Source};
  if (signature.function == nullptr || !signature.function->isSubscript()) return {};
  const Declaration* capacity = counters.among(signature, words::kCapacityMethods);
  if (capacity != nullptr && isSizedLater(*signature.receiver->inner->record)) {
    return countedBy(capacity, "capacity-bounds-index");
  }
  return countedBy(counters.among(signature, words::kSizeMethods), "size-bounds-index");
}

Claim<bool> pointsAtMany(const Field& field) {
  if (!field.type->is(Type::Kind::Pointer) || textCharacterOf(*field.type) != nullptr) return {};
  const Type& element = *field.type->inner;
  const bool isObject = element.is(Type::Kind::Record);
  if (element.is(Type::Kind::Void) || element.is(Type::Kind::Function)) return {};
  if (isObject && (!element.record->isComplete || element.record->isPolymorphic ||
                   element.record->origin == Origin::Standard || element.record->smartPointer)) {
    return {};
  }
  const bool isOfStructs = isObject && isPlain(*element.record);
  return guessIf(!countsOf(field).empty(), "counted-field")
      .orElse(guessIf(isOfStructs && isPlural(field.name), "plural-field"))
      .claims(true);
}

}  // namespace cxxtract
